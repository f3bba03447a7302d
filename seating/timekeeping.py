"""Pauses, and calling time."""

from dataclasses import replace

from seating.draft import Draft
from seating.marker_corrections import restore_markers
from seating.outcomes import MarkerAdded
from seating.refusals import Reason, Refusal


def set_paused(draft: Draft, paused: bool) -> None:
    if draft.paused == paused:
        raise Refusal(Reason.PAUSED if paused else Reason.NOT_PAUSED)
    draft.paused = paused


def call_time(draft: Draft, turns: int) -> None:
    """A marker that has played its last turn drops, so that it holds nobody up. The last ends the game."""
    draft.require_markers()
    if turns < 0:
        raise Refusal(Reason.NEGATIVE_TURNS)
    if draft.final_turns is not None:
        raise Refusal(Reason.TIME_ALREADY_CALLED)
    _set_final_turns(draft, turns)


def call_off_time(draft: Draft, entirely: bool) -> None:
    """Markers go on from where they stopped. A stopped game resumes as it was, unless `entirely`."""
    if draft.ring.living_count <= 1:
        raise Refusal(Reason.GAME_OVER)
    if draft.final_turns is None and draft.ending is None:
        raise Refusal(Reason.TIME_NOT_CALLED)
    stopped_early = draft.ending is not None and bool(draft.markers)
    draft.ending = None
    if draft.final_turns is not None and (entirely or not stopped_early):
        for number, marker in sorted(draft.spent.items()):
            if draft.surplus < 0 and marker.player not in draft.ring.holders:
                draft.put(replace(marker, kept=False, held_by=None))
                draft.outcomes.append(MarkerAdded(number, marker.player))
        draft.spent = {}
        _set_final_turns(draft, None)
        restore_markers(draft, draft.ring.seats[0], -draft.surplus)


def _set_final_turns(draft: Draft, turns: int | None) -> None:
    draft.final_turns = turns
    for marker in draft.by_number():
        draft.put(replace(marker, turns_left=turns))
    draft.ended = {number: replace(ended, turns_left=turns) for number, ended in draft.ended.items()}
