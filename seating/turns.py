"""One turn: beginning it, ending it, taking it back, and extra ones."""

from dataclasses import replace
from itertools import islice

from seating.circle import Attack, EndedTurn, Marker, Turn, TurnKind
from seating.draft import Draft
from seating.outcomes import ExtraTurnSaved, TurnBegan, TurnEnded, TurnLost, TurnTakenBack
from seating.refusals import Reason, Refusal
from seating.ring import LEFT, RIGHT, PlayerId


def begin_turn(draft: Draft, marker: Marker) -> None:
    player = marker.player
    tally = draft.tally(player)
    kind: TurnKind = "fresh" if marker.kept else "saved" if tally.saved else "normal"
    turn = Turn(draft.next_turn, player, kind, draft.wave, previous=tally.attack)
    draft.next_turn += 1
    draft.outcomes.append(TurnBegan(turn.id, marker.number, player, kind))
    tally = replace(tally, taken=tally.taken + 1, saved=tally.saved - (kind == "saved"))
    if kind == "normal":
        neighbour = draft.ring.neighbour(player, LEFT)
        if draft.laps is None and is_unanswered(tally.attack, neighbour, draft.tally(neighbour).attack):
            turn = replace(turn, lost_by=neighbour)
            _count_lost(draft, neighbour, 1)
            draft.outcomes.append(TurnLost(neighbour))
        tally = replace(tally, attack=Attack(turn.id, neighbour))
    draft.tallies[player] = tally
    draft.count_lap_turn(player, kind == "normal")
    turns_left = None if marker.turns_left is None else max(0, marker.turns_left - 1)
    draft.put(
        replace(
            marker,
            status="playing",
            turn=turn,
            kept=False,
            held_by=None,
            catching_up=False,
            turns_left=turns_left,
        )
    )
    draft.gaps = [gap for gap in draft.gaps if not _reaches(draft, gap, player)]


def is_unanswered(attack: Attack | None, neighbour: PlayerId, answer: Attack | None) -> bool:
    """Whether `attack` was against this neighbour, who has begun no normal turn since."""
    if attack is None or attack.neighbour != neighbour:
        return False
    return answer is None or answer.turn < attack.turn


def end_turn(draft: Draft, marker: Marker, turn: Turn) -> None:
    player = marker.player
    fresh = draft.tally(player).fresh
    draft.ended[marker.number] = EndedTurn(turn, fresh, marker.turns_left)
    draft.outcomes.append(TurnEnded(turn.id, marker.number, player))
    marker = replace(marker, status="done", turn=None)
    if draft.ring.is_living(player) and not marker.retiring:
        if turn.kind == "saved":
            marker = replace(marker, status="waiting")
        elif fresh and draft.ring.crowder(player, RIGHT, draft.rules.spacing) is None:
            draft.owe(player, fresh=-1)
            draft.put(replace(marker, status="waiting", kept=True))
            return
    draft.bank_extra_turns(marker)
    draft.put(marker)


def take_back_turn(draft: Draft, marker: Marker) -> Marker:
    """Make the marker's running turn, if it has one, never have begun. Returns the marker, waiting."""
    turn = marker.turn
    if turn is None:
        return marker
    tally = draft.tally(turn.player)
    saved = tally.saved + (turn.kind == "saved")
    draft.tallies[turn.player] = replace(tally, taken=tally.taken - 1, saved=saved, attack=turn.previous)
    draft.count_lap_turn(turn.player, -(turn.kind == "normal"))
    if turn.lost_by is not None:
        _count_lost(draft, turn.lost_by, -1)
    draft.outcomes.append(TurnTakenBack(turn.id, marker.number, turn.player))
    turns_left = None if marker.turns_left is None else marker.turns_left + 1
    marker = replace(marker, status="waiting", turn=None, kept=turn.kind == "fresh", turns_left=turns_left)
    draft.put(marker)
    return marker


def gain_extra_turn(draft: Draft, player: PlayerId) -> None:
    draft.require_markers()
    draft.require_living([player])
    marker = draft.marker_at(player)
    if marker and marker.turn:
        draft.owe(player, fresh=1)
    else:
        draft.owe(player, saved=1)
        if draft.is_due(player):
            draft.outcomes.append(ExtraTurnSaved(player))


def take_back_extra_turn(draft: Draft, player: PlayerId) -> None:
    """Remove one that is still to come, or else the one that is running."""
    draft.require_living([player])
    tally, marker = draft.tally(player), draft.marker_at(player)
    if marker and marker.turn and marker.turn.kind != "normal" and not tally.fresh + tally.saved:
        draft.put(replace(take_back_turn(draft, marker), catching_up=True))
    tally, marker = draft.tally(player), draft.marker_at(player)
    if tally.fresh:
        draft.owe(player, fresh=-1)
    elif tally.saved:
        draft.owe(player, saved=-1)
    elif marker and marker.kept:
        draft.put(replace(marker, status="done", kept=False, held_by=None))
    else:
        raise Refusal(Reason.NO_EXTRA_TURN, player)


def _count_lost(draft: Draft, player: PlayerId, turns: int) -> None:
    tally = draft.tally(player)
    draft.tallies[player] = replace(tally, lost=tally.lost + turns)


def _reaches(draft: Draft, gap: PlayerId, player: PlayerId) -> bool:
    return any(player in islice(draft.ring.living(gap, side), draft.rules.range) for side in (LEFT, RIGHT))
