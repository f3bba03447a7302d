"""Players leaving, and the markers that become surplus when they do."""

from collections.abc import Sequence
from dataclasses import replace

from seating.actions import Depart
from seating.circle import Marker
from seating.draft import Draft
from seating.marker_corrections import designate
from seating.outcomes import MarkerStopping
from seating.real_markers import after_departure
from seating.ring import LEFT, RIGHT, PlayerId


def depart(draft: Draft, action: Depart) -> None:
    draft.require_living(action.players)
    if action.by is not None:
        draft.require_seated([action.by])
    neighbours = {draft.ring.neighbour(player, RIGHT) for player in action.players}
    draft.ring.departed.update(action.players)
    if draft.rules.markers:
        draft.gaps.extend(action.players)
    if draft.rules.markers and draft.laps is None:
        if draft.rules.drop == "fair":
            _drop_fairly(draft, action.players, neighbours)
        elif draft.rules.drop == "gap":
            _drop_at_the_gap(draft, action.players, draft.surplus)
        else:
            _drop_promptly(draft, action.players, draft.surplus)
    if draft.ring.living_count <= 1:
        draft.end("last-standing")
    elif draft.real and draft.laps is None:
        after_departure(draft, draft.real, action.players[0])


def _marker_behind(draft: Draft, departed: Sequence[PlayerId]) -> Marker:
    return draft.markers[min(draft.ring.marker_to_right(seat) for seat in departed)]


def _drop_promptly(draft: Draft, departed: Sequence[PlayerId], removals: int) -> None:
    if removals > 0:
        designate(draft, _marker_behind(draft, departed), removals)


def _drop_at_the_gap(draft: Draft, departed: Sequence[PlayerId], removals: int) -> None:
    if removals > 0:
        marker = _marker_behind(draft, departed)
        seat = next((s for s in draft.ring.walk(marker.player, LEFT) if s in departed), marker.player)
        draft.put(replace(marker, stops=(*marker.stops, *[seat] * removals)))
        draft.outcomes.append(MarkerStopping(marker.number, seat))


def _drop_fairly(draft: Draft, departed: Sequence[PlayerId], neighbours: set[PlayerId]) -> None:
    """A marker that drops where the player left costs nobody a turn, so one surplus marker may wait."""
    surplus = draft.surplus
    for marker in draft.by_number():
        at_the_gap = marker.player in departed or (marker.turn is not None and marker.player in neighbours)
        if surplus > 0 and at_the_gap and not marker.retiring:
            designate(draft, marker, 1)
            surplus -= 1
    _drop_promptly(draft, departed, surplus - 1)
