"""Undo is one button and two mechanisms: a rewind for the latest move, and otherwise a correction."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import AdjustPoints, AmendDeparture
from seating import actions
from seating.floor import Move as ChairMove
from seating.floor import Moved
from seating.moves import MovePlayers
from seating.outcomes import MarkerAdded, TurnEnded
from tournaments.access import Actor
from tournaments.actions.taps import Move
from tournaments.errors import Refused
from tournaments.log.entries import AddTime, Logged, Rewind, TakeMinute
from tournaments.log.history import NOT_MOVES, History
from tournaments.models import Game, LogEntry, Role

RECENT = timedelta(minutes=10)


def undoable(game: Game, actor: Actor, most: int) -> list[LogEntry]:
    """The latest moves that this actor may undo: their own first, then others', each newest first."""
    history = History(game)
    entries = history.moves(most * 3, _open_to(actor) & Q(undoes=None))
    undone = history.undone(entries)
    entries = [entry for entry in entries if entry.number not in undone]
    if actor.role != Role.ORGANIZER:
        entries.sort(key=lambda entry: not is_own(entry, actor))
    return entries[:most]


def is_own(entry: LogEntry, actor: Actor) -> bool:
    return (entry.role, entry.judge_id) == (actor.role, actor.judge_id)


def plan_undo(game: Game, actor: Actor, number: int) -> Move:
    history = History(game)
    entry = history.entries().filter(_open_to(actor), number=number).first()
    if entry is None:
        raise Refused(_("Only the organizer can undo that."))
    if isinstance(entry.action, Rewind):
        if history.entries().exclude(kind__in=NOT_MOVES).filter(number__gt=number).exists():
            raise Refused(
                _("Play has gone on since. Rewind to the entry before it, if you want to lose that.")
            )
        return plan_rewind(game, number - 1)
    if entry.kind in NOT_MOVES:
        raise Refused(_("That is not a move that can be undone."))
    if history.undone([entry]):
        raise Refused(_("That has been undone already."))
    if history.moves(1) == [entry]:
        return Move(Rewind(number - 1), number)
    return Move(_opposite(game, entry), number)


def plan_rewind(game: Game, to: int) -> Move:
    if not 1 <= to < game.version:
        raise Refused(_("The log has no earlier point with that number."))
    return Move(Rewind(to))


def _open_to(actor: Actor) -> Q:
    """Other staff may undo recent taps of their own and of players, and anyone's departures and moves."""
    if actor.role == Role.ORGANIZER:
        return Q()
    own = Q(role=actor.role, judge=actor.judge_id, undoes=None)
    return (own | Q(kind__in=["out", "move"]) | Q(role=Role.PLAYER)) & Q(at__gte=timezone.now() - RECENT)


def _opposite(game: Game, entry: LogEntry) -> Logged:
    snapshot = game.snapshot
    match entry.action:
        case actions.EndTurns(players):
            latest = {
                e.turn.player: e.turn.id
                for e in sorted(snapshot.melee.circle.ended.values(), key=lambda e: e.turn.id)
            }
            if all(latest.get(o.player) == o.turn for o in entry.outcomes if isinstance(o, TurnEnded)):
                return actions.ReopenTurns(players)
        case actions.RemoveMarker(number):
            return actions.RestoreMarker(number)
        case AmendDeparture(player):
            was = History(game).after_entry(entry.number - 1).melee.departures[player]
            return AmendDeparture(player, was.by, was.cause, was.scores)
        case actions.Depart(players):
            if still_out := tuple(p for p in players if snapshot.left_in.get(p) == entry.number):
                return actions.Reinstate(still_out, markers=True, rescore=True)
            raise Refused(_("That has been undone already."))
        case actions.GainExtraTurn(player):
            return actions.TakeBackExtraTurn(player)
        case actions.CallTime() | actions.EndGame():
            return actions.CallOffTime()
        case actions.SwapSeats() as swap:
            return swap
        case actions.SeatLatecomer(player):
            return actions.Depart((player,), cause="no-show", scores=False)
        case actions.AddMarker():
            return actions.RemoveMarker(next(o.marker for o in entry.outcomes if isinstance(o, MarkerAdded)))
        case MovePlayers() as plan:
            moved = [outcome for outcome in reversed(entry.outcomes) if isinstance(outcome, Moved)]
            back = (
                ChairMove(m.player, m.was) for m in moved if snapshot.melee.circle.ring.is_living(m.player)
            )
            return MovePlayers(tuple(back), drop=plan.restore, restore=plan.drop)
        case AddTime(player) | TakeMinute(player) as added:
            then, now = (
                each.melee.circle.marker_at(player)
                for each in (History(game).after_entry(entry.number), snapshot)
            )
            if then and now and then.turn == now.turn:
                return AddTime(player, -added.seconds if isinstance(added, AddTime) else -60)
        case AdjustPoints() as adjustment:
            return replace(adjustment, points=-adjustment.points)
    raise Refused(
        _("Play has gone on too far to undo that alone. The organizer can rewind, or set the flags.")
    )
