"""What the organizer does for all games at once, and removing one."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.commander import HouseRules
from scoring.commander.actions import CallTime
from scoring.commander.play import time_is_called
from seating.actions import CallOffTime
from seating.pods import FEWEST_PLAYERS, small_games
from tournaments.access import Actor
from tournaments.actions import archive
from tournaments.actions.changing import changing, refuse_archived, write_lock
from tournaments.actions.taps import Decision, write
from tournaments.commander import starting
from tournaments.commander.attendance import free_players, running_games
from tournaments.commander.format import PODS
from tournaments.commander.snapshot import COMMANDER_MELEE, state_of
from tournaments.errors import Refused
from tournaments.models import Event, Game, Seat


def deal(event_id: int, actor: Actor, rules: HouseRules, several: bool, minutes: int | None) -> list[Game]:
    """Everyone who is free. If games are running on a clock with time left, the new ones share it."""
    with changing(event_id) as event:
        players = [player.pk for player in free_players(event)]
        if len(players) < FEWEST_PLAYERS:
            raise Refused(_("Fewer than six checked-in players are without a game, so none was dealt."))
        has_clock = any(game.stop_at and game.stop_at > timezone.now() for game in running_games(event))
        starting.dice.shuffle(players)
        count = len(small_games(len(players))) if several else 1
        games = [starting.start(event, actor, players[n::count], rules, draw=True) for n in range(count)]
        if not has_clock:
            _set_clock(event, minutes)
        return games


def set_clock(event_id: int, minutes: int | None) -> None:
    """It runs out that long from now. With none, there is no clock."""
    with changing(event_id) as event:
        _set_clock(event, minutes)


def call_time(event_id: int, actor: Actor, games: Collection[int]) -> None:
    """`games` are those that the organizer was shown, so that a sheet left open spares later ones."""
    with changing(event_id) as event:
        for game in running_games(event).filter(pk__in=games):
            if not state_of(game).time_called:
                write(PODS, game, Decision(CallTime()), actor)


def call_off_time(event_id: int, actor: Actor) -> None:
    with changing(event_id) as event:
        refuse_archived(event)
        for game in stopped_by_the_call(list(event.side_games(COMMANDER_MELEE))):
            write(PODS, game, Decision(CallOffTime()), actor)


def stopped_by_the_call(games: Sequence[Game]) -> list[Game]:
    """Those of the latest call that can go on: none of their players is in a running or a later game."""
    states = {game: state_of(game) for game in games}
    called = [game for game, state in states.items() if state.time_called]
    last_start = max((game.started_at for game in called if game.started_at), default=None)
    playing = {player for state in states.values() if not state.over for player in state.emblems}
    stopped, later = [], set[int]()
    for game, state in reversed(states.items()):
        earlier_call = game.ended_at and last_start and game.ended_at < last_start
        busy = later | playing if state.over else later
        if game in called and time_is_called(state) and not earlier_call and busy.isdisjoint(state.emblems):
            stopped.append(game)
        later.update(state.emblems)
    return stopped


def remove_game(game: Game) -> None:
    """With its rematches. Whoever was in no other game can be removed at the desk again."""
    with write_lock:
        seats = Seat.objects.filter(game__in=game.with_rematches())
        players = list(seats.values_list("player", flat=True))
        archive.delete_game(game)
        with changing(game.event_id) as event:
            # A Grand Melee's log can name someone whose seat was undone.
            beside_it = Q(side_games_only=True) if event.series().exclude(started_at=None) else Q()
            still_seated = Seat.objects.filter(game__event=event, game__started_at__isnull=False)
            unneeded = event.players.filter(beside_it, pk__in=players)
            unneeded.exclude(pk__in=still_seated.values("player")).update(played=False)


def _set_clock(event: Event, minutes: int | None) -> None:
    now = timezone.now()
    stop = (now + timedelta(minutes=minutes)).astimezone(event.zone).time() if minutes else None
    event.side_games(COMMANDER_MELEE).update(stop_time=stop, stop_set_at=now)
