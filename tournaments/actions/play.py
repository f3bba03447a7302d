"""Starting the circle's game, and the taps that play it."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from seating.actions import EndTurns, Pause, Resume
from seating.chart import Chart
from seating.outcomes import TurnEnded
from tournaments.access import Actor
from tournaments.actions.changing import changing, refuse_archived
from tournaments.actions.circle_format import CIRCLE
from tournaments.actions.taps import Decision, Receipt, Tap, once, paused_since, write
from tournaments.errors import Moot, NotYet, Refused, Unsure
from tournaments.log.circle import KINDS
from tournaments.log.history import History
from tournaments.models import Event, Game, LogEntry, Role
from tournaments.stored import codec
from tournaments.stored.entries import Logged, Start
from tournaments.words.log import who_and_when

SEARCHED_FOR_A_TURN = 400
SHORTEST_TURN_SECONDS = 5


def start_game(event_id: int, actor: Actor) -> None:
    """With those who are checked in. Does nothing if the game has started already."""
    with changing(event_id) as event:
        game = event.current_game()
        if game.started_at:
            return
        refuse_archived(event)
        Event.objects.filter(pk=event_id).update(sign_up_open=False)
        seats = tuple(game.seats.filter(player__checked_in=True).values_list("player", flat=True))
        floor = game.starting_floor(seats)
        if game.uses_tables and floor is None:
            raise Refused(_("The room has too few chairs for %(count)d players.") % {"count": len(seats)})
        chart = None if game.uses_tables else game.chart
        game.chart_data = chart and codec.dump(Chart(1, {player: chart.places[player] for player in seats}))
        game.earlier_rooms = []
        if game.planned_minutes and game.stop_time is None:
            game.stop_set_at = timezone.now()
            stop = (game.stop_set_at + timedelta(minutes=game.planned_minutes)).astimezone(event.zone)
            game.stop_time = stop.time().replace(second=0, microsecond=0)
        write(CIRCLE, game, Decision(Start(game.settings, seats, game.seed, floor)), actor)
        for rehearsal in Event.objects.filter(rehearsal_of=event):
            with changing(rehearsal.pk):
                pass  # Its screens then say that the real game has begun.


def perform(tap: Tap, decide: Callable[[Game], Decision[Logged]]) -> Receipt:
    return once(tap, CIRCLE, decide)


def end_turns(tap: Tap, turns: Sequence[int], *, sure: bool = True) -> Receipt:
    """End those of the turns that are still running. A turn that has begun since is never touched."""

    def decide(game: Game) -> Decision[Logged]:
        refuse_judges_work(game, tap.actor)
        players = turns_named(game, tap.actor, turns)
        if not players and not game.ended_at:
            raise Moot(
                _("Your turn was already over.") if tap.actor.role == Role.PLAYER else _too_late(game, turns)
            )
        if game.paused_at:
            raise NotYet(_("The game is paused. This tap counts when it resumes."))
        if not sure:
            _ask_if_only_just_begun(game, turns, tap.at or timezone.now(), tap.actor)
        return Decision(EndTurns(players))

    return perform(tap, decide)


def refuse_judges_work(game: Game, actor: Actor) -> None:
    if actor.role == Role.PLAYER and not game.own_turns:
        raise Refused(_("In this event a judge ends your turn."))


def _ask_if_only_just_begun(game: Game, turns: Sequence[int], at: datetime, actor: Actor) -> None:
    """It may be a second tap for the turn before, unless this is its marker's first."""
    circle = game.snapshot.melee.circle
    running = [m.turn for m in circle.in_play if m.turn and m.turn.id in turns and m.number in circle.ended]
    clocks = [clock for turn in running if not (clock := game.snapshot.clocks[turn.id]).inferred]
    if not clocks or game.game_time(at) - max(clock.began for clock in clocks) >= SHORTEST_TURN_SECONDS:
        return
    if paused_since(game.pk, at):
        return
    if len(running) > 1:
        raise Unsure(_("This wave has only just begun. Is it really over?"))
    if actor.role == Role.PLAYER:
        raise Unsure(_("Your turn has only just begun. Is it really over?"))
    name = game.event.player_names()[running[0].player]
    raise Unsure(_("%(player)s's turn has only just begun. Is it really over?") % {"player": name})


def turns_named(game: Game, actor: Actor, turns: Sequence[int]) -> tuple[int, ...]:
    """The players of those turns that are still running. A player can name only their own."""
    named = set(turns)
    players = tuple(turn.player for turn in game.snapshot.melee.circle.running if turn.id in named)
    if actor.role == Role.PLAYER and set(players) - {actor.player_id}:
        raise Refused(_("That is not your turn."))
    return players


def set_paused(tap: Tap, paused: bool) -> Receipt:
    return perform(tap, lambda game: Decision(Pause() if paused else Resume()))


def _too_late(game: Game, turns: Sequence[int]) -> str:
    ending = _ending_of(game, turns[0]) if turns else None
    if ending is None:
        return _("That turn is no longer running. Your tap ended no turn.")
    entry, ended = ending
    words = {"player": game.event.player_names()[ended.player], "by": who_and_when(entry, game.event.zone)}
    if len(turns) > 1:
        return _("That wave was already over (%(by)s). Your tap ended no turn.") % words
    return _("%(player)s's turn was already over (%(by)s). Your tap ended no turn.") % words


def _ending_of(game: Game, turn: int) -> tuple[LogEntry, TurnEnded] | None:
    """The entry that ended a turn, if that was recently."""
    for entry in History(game).standing(SEARCHED_FOR_A_TURN, Q(kind__in=["done", "seen"])):
        for outcome in KINDS.outcomes_of(entry):
            if isinstance(outcome, TurnEnded) and outcome.turn == turn:
                return entry, outcome
    return None
