"""Pauses, and calling time: as final turns for each marker, or as last laps."""

from dataclasses import replace

from seating.circle import Marker, RealMarkers
from seating.draft import Draft
from seating.marker_corrections import designate, restore_markers
from seating.outcomes import MarkerAdded
from seating.real_markers import after_departure
from seating.refusals import Reason, Refusal
from seating.ring import LEFT


def set_paused(draft: Draft, paused: bool) -> None:
    if draft.paused == paused:
        raise Refusal(Reason.PAUSED if paused else Reason.NOT_PAUSED)
    draft.paused = paused


def call_time(draft: Draft, turns: int) -> None:
    """A marker that has played its last turn drops, so that it holds nobody up. The last ends the game."""
    draft.require_markers()
    if turns < 0:
        raise Refusal(Reason.NEGATIVE_TURNS)
    _refuse_second_call(draft)
    _set_final_turns(draft, turns)


def call_last_laps(draft: Draft, laps: int) -> None:
    """Every marker stays until it has nobody left to give a turn."""
    if laps < 1:
        raise Refusal(Reason.TOO_FEW_LAPS)
    _refuse_second_call(draft)
    draft.laps = laps
    for marker in draft.by_number():
        draft.put(replace(marker, retiring=0, stops=()))
        draft.count_lap_turn(marker.player, marker.turn is not None and marker.turn.kind == "normal")
    if draft.real:
        draft.real = RealMarkers(draft.real.count)


def call_off_time(draft: Draft, entirely: bool) -> None:
    """Markers go on from where they stopped. A stopped game resumes as it was, unless `entirely`."""
    if draft.ring.living_count <= 1:
        raise Refusal(Reason.GAME_OVER)
    called = draft.final_turns is not None or draft.laps is not None
    if not called and draft.ending is None:
        raise Refusal(Reason.TIME_NOT_CALLED)
    stopped_early = draft.ending is not None and bool(draft.markers or (draft.real and draft.laps))
    draft.ending = None
    if called and (entirely or not stopped_early):
        for number, marker in sorted(draft.spent.items()):
            if draft.surplus < 0 and marker.player not in draft.ring.holders:
                draft.put(replace(marker, kept=False, held_by=None))
                draft.outcomes.append(MarkerAdded(number, marker.player))
        draft.spent = {}
        _set_final_turns(draft, None)
        restore_markers(draft, draft.ring.seats[0], -draft.surplus)
        if draft.laps is not None:
            _call_off_laps(draft)


def _call_off_laps(draft: Draft) -> None:
    """The markers that became surplus meanwhile go: those with the least room ahead."""

    def room_ahead(marker: Marker) -> int:
        seats = enumerate(draft.ring.counting(marker.player, LEFT))
        return next((count for count, seat in seats if seat in draft.ring.holders), 0)

    draft.laps = None
    draft.tallies = {player: replace(tally, in_last_laps=0) for player, tally in draft.tallies.items()}
    for marker in sorted(draft.by_number(), key=room_ahead)[: max(0, draft.surplus)]:
        designate(draft, marker, 1)
    if (
        draft.real
        and draft.ring.departed
        and draft.real.count > draft.rules.markers_for(draft.ring.living_count)
    ):
        after_departure(draft, draft.real, min(draft.ring.departed))


def _refuse_second_call(draft: Draft) -> None:
    if draft.final_turns is not None or draft.laps is not None:
        raise Refusal(Reason.TIME_ALREADY_CALLED)


def _set_final_turns(draft: Draft, turns: int | None) -> None:
    draft.final_turns = turns
    for marker in draft.by_number():
        draft.put(replace(marker, turns_left=turns))
    draft.ended = {number: replace(ended, turns_left=turns) for number, ended in draft.ended.items()}
