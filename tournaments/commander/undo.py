"""Undo: a rewind for the latest move, and otherwise a correction that leaves later taps alone."""

from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.commander import Relocation, actions
from scoring.commander.counters import Counted
from seating.actions import CallOffTime, EndGame
from seating.pods import pod_of
from tournaments.actions.pods import Move
from tournaments.commander.log import Snapshot, Step, action_of, outcomes_of, state_of
from tournaments.errors import Refused
from tournaments.log.entries import Rewind
from tournaments.log.history import History
from tournaments.models import Game, LogEntry

RECENT_MOVES = 12
MOST_OFFERED = 5


def undoable(game: Game) -> list[LogEntry]:
    """Newest first. The latest knockout is among them however many life taps have followed it."""
    history = History(game)
    recent = _possible(game, history.moves(RECENT_MOVES, Q(undoes=None)))
    weighty = _possible(game, history.moves(RECENT_MOVES, Q(undoes=None, kind__in=["report", "relocate"])))
    return list(dict.fromkeys([*recent[:MOST_OFFERED], *weighty[:1]]))


def plan_undo(game: Game, number: int) -> Move:
    history = History(game)
    found = history.moves(1, Q(number=number))
    if not found or history.undone(found):
        raise Refused(_("That has been undone already."))
    if history.moves(1) == found:
        return Move(Rewind(number - 1), number)
    if (opposite := _opposite(game, found[0])) is None:
        raise Refused(_("Play has gone on too far to undo that alone. Undo the later knockouts first."))
    return Move(opposite, number)


def _possible(game: Game, entries: list[LogEntry]) -> list[LogEntry]:
    history = History(game)
    undone, latest = history.undone(entries), history.moves(1)
    return [e for e in entries if e.number not in undone and (e in latest or _opposite(game, e))]


def _opposite(game: Game, entry: LogEntry) -> Step | None:
    state, action = state_of(game), action_of(entry)
    before = History(game).stored_after(Snapshot, entry.number - 1).game
    match action, outcomes_of(entry):
        case actions.Relocate(), [Relocation() as relocation] if not state.reports:
            return actions.TakeBackRelocation() if state.latest == relocation else None
        case EndGame(), _ if state.ending == "time":
            return CallOffTime()
        case actions.Count() as tap, [Counted(was, now)] if not state.over:
            reset = tap.counter != "tax" and state.reset_since(tap.player, len(before.relocations))
            taken_back = tap.counter != "tax" and before.reset_since(tap.player, len(state.relocations))
            return None if reset or taken_back else replace(tap, change=was - now)
        case actions.Report(turn) as report, _ if before.relocations == state.relocations:
            pod = pod_of(state.pods, turn)
            if state.reports.get(pod) == report:
                return before.reports.get(pod, actions.Report(turn, ()))
        case actions.GiveTurn(player), _ if before.relocations == state.relocations and not state.over:
            pod = pod_of(state.pods, player)
            if state.pods[pod].turns == before.pods[pod].turns + 1:
                return actions.GiveTurn(before.pods[pod].playing)
    return None
