"""After every action the circle settles: markers retire, pass and begin."""

from dataclasses import replace

from seating.circle import Marker
from seating.draft import Draft
from seating.marker_corrections import designate
from seating.outcomes import WaveBegan
from seating.ring import LEFT, PlayerId
from seating.turns import begin_turn


def settle(draft: Draft) -> None:
    """Leaves someone playing, or the game over."""
    while draft.rules.markers and not draft.ending:
        _retire(draft)
        if not draft.markers:
            draft.end("time")
            return
        _pass(draft)
        _begin(draft)
        _reach_stops(draft)
        if draft.anyone_playing:
            return
        if not draft.markers:
            continue
        # Every marker is in another's way, which only a surplus marker can cause.
        if stopping := next((marker for marker in draft.by_number() if marker.stops), None):
            draft.put(replace(stopping, stops=stopping.stops[1:], retiring=stopping.retiring + 1))
        else:
            draft.drop(min(draft.markers))


def _reach_stops(draft: Draft) -> None:
    """A stop turns into a removal once no living player is left for the marker to give a turn before it."""
    ring = draft.ring
    for marker in [marker for marker in draft.markers.values() if marker.stops]:
        if marker.status != "waiting" or not ring.is_living(marker.player):
            ahead = tuple(s for s in marker.stops if any(map(ring.is_living, ring.between(marker.player, s))))
            if reached := len(marker.stops) - len(ahead):
                designate(draft, replace(marker, stops=ahead), reached)


def _retire(draft: Draft) -> None:
    """Passing never makes a marker due to retire, so this need not run again after it."""
    _reach_stops(draft)
    due = sorted((number for number, marker in draft.markers.items() if not marker.turn), reverse=True)
    while due:
        marker = draft.markers.get(due.pop())
        if marker is None or marker.turn or not (marker.retiring or marker.turns_left == 0):
            continue
        heir = draft.markers[draft.ring.marker_to_right(marker.player)]
        draft.drop(marker.number)
        if not marker.retiring:
            draft.spent[marker.number] = marker
        if (marker.retiring > 1 or marker.stops) and heir is not marker:
            retiring = heir.retiring + max(0, marker.retiring - 1)
            draft.put(replace(heir, retiring=retiring, stops=heir.stops + marker.stops))
            _reach_stops(draft)
            due.append(heir.number)


def _pass(draft: Draft) -> None:
    ring = draft.ring
    passing = [
        marker
        for marker in draft.markers.values()
        if marker.status == "done" or (marker.status == "waiting" and not _gives_a_turn(draft, marker))
    ]
    # Leftmost first, so that a queue of markers clears in a sweep or two.
    passing.sort(key=lambda marker: -ring.position[marker.player])
    while passing:
        blocked = []
        for marker in passing:
            seat = next(ring.counting(marker.player, LEFT))
            if seat in ring.holders:
                blocked.append(marker)
            elif draft.is_due(seat):
                _arrive(draft, marker, seat)
            else:
                _pass_over(draft, marker)
        if len(blocked) == len(passing):
            break
        passing = blocked
    for marker in passing:
        if marker.status != "done":
            draft.put(replace(marker, status="done", kept=False))


def _gives_a_turn(draft: Draft, marker: Marker) -> bool:
    return draft.ring.is_living(marker.player) if marker.kept else draft.is_due(marker.player)


def _arrive(draft: Draft, marker: Marker, seat: PlayerId) -> None:
    draft.put(replace(marker, player=seat, status="waiting", kept=False, held_by=None))


def _pass_over(draft: Draft, marker: Marker) -> None:
    """In the last laps: on to the first who is due a turn, unless a marker on the way will give it."""
    for seat in [*draft.ring.counting(marker.player, LEFT), marker.player]:
        if (ahead := draft.marker_at(seat)) and seat != marker.player:
            draft.put(replace(ahead, retiring=0))
            break
        if draft.is_due(seat):
            _arrive(draft, marker, seat)
            return
    draft.drop(marker.number)
    draft.spent[marker.number] = marker


def _begin(draft: Draft) -> None:
    in_waves = draft.rules.pace == "wave"
    for marker in list(draft.markers.values()):
        if marker.catching_up and marker.status == "waiting" and _crowder(draft, marker) is None:
            begin_turn(draft, marker)
    if in_waves and draft.anyone_playing:
        return
    crowders = {marker: _crowder(draft, marker) for marker in draft.by_number() if not marker.turn}
    ready = [marker for marker, crowder in crowders.items() if marker.status == "waiting" and crowder is None]
    if in_waves and ready:
        draft.wave += 1
        draft.outcomes.append(WaveBegan(draft.wave))
        for marker, crowder in crowders.items():
            if crowder is not None:
                draft.put(replace(marker, held_by=crowder, catching_up=False))
    for marker in ready:
        begin_turn(draft, marker)


def _crowder(draft: Draft, marker: Marker) -> PlayerId | None:
    return draft.ring.crowder(marker.player, LEFT, draft.rules.spacing)
