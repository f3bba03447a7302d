"""Putting seats right: a player who never left, a latecomer, two people in each other's chairs."""

from dataclasses import replace

from seating.actions import Reinstate
from seating.draft import Draft
from seating.marker_corrections import cancel_retirements, forget_attacks, restore_markers
from seating.refusals import Reason, Refusal
from seating.ring import PlayerId, Ring
from seating.turns import begin_turn, take_back_turn


def reinstate(draft: Draft, action: Reinstate) -> None:
    """A game that had no players left to go on resumes. One that ended on time stays over."""
    draft.require_seated(action.players)
    for player in action.players:
        if player not in draft.ring.departed:
            raise Refusal(Reason.STILL_IN, player)
    surplus = draft.surplus
    draft.ring.departed.difference_update(action.players)
    draft.gaps = [gap for gap in draft.gaps if gap not in action.players]
    if draft.ending == "last-standing" and draft.ring.living_count > 1:
        draft.ending = None
    _give_back_skipped_turns(draft, set(action.players))
    cancel_retirements(draft, min(surplus - draft.surplus, -draft.surplus))
    if action.markers and draft.final_turns is None and not draft.ending:
        restore_markers(draft, action.players[0], -draft.surplus)


def seat_latecomer(draft: Draft, player: PlayerId, left_of: PlayerId) -> None:
    if player in draft.ring.position:
        raise Refusal(Reason.ALREADY_SEATED, player)
    draft.require_seated([left_of])
    seats = list(draft.ring.seats)
    seats.insert(draft.ring.position[left_of] + 1, player)
    draft.ring = Ring(seats, draft.ring.departed, draft.ring.holders)


def swap_seats(draft: Draft, first: PlayerId, second: PlayerId) -> None:
    draft.require_living([first, second])
    other = {first: second, second: first}
    held = [marker for player in other if (marker := draft.marker_at(player))]
    for marker in held:
        draft.bank_extra_turns(take_back_turn(draft, marker))
    lifted = [draft.lift(marker.number) for marker in held]
    seats = [other.get(seat, seat) for seat in draft.ring.seats]
    draft.ring = Ring(seats, draft.ring.departed, draft.ring.holders)
    draft.ended = {number: ended for number, ended in draft.ended.items() if ended.turn.player not in other}
    forget_attacks(draft)
    for marker in lifted:
        draft.put(replace(marker, player=other[marker.player], kept=False))
    for marker in held:
        if marker.turn:
            begin_turn(draft, draft.markers[marker.number])


def _give_back_skipped_turns(draft: Draft, back: set[PlayerId]) -> None:
    """A marker that passed over a reinstated player, and has not begun since, goes back to them."""
    for marker in draft.by_number():
        ended = draft.ended.get(marker.number)
        if marker.turn or not ended:
            continue
        passed = draft.ring.between(ended.turn.player, marker.player)
        skipped = next((seat for seat in passed if seat in back), None)
        if skipped is not None and not any(seat in draft.ring.holders for seat in passed):
            draft.put(replace(marker, player=skipped, status="waiting"))
