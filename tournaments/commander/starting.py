"""Starting a game of Commander MELEE, or its rematch."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.commander import HouseRules
from seating.pods import FEWEST_PLAYERS, deal
from tournaments.access import Actor
from tournaments.actions.changing import changing, write_lock
from tournaments.actions.players import register
from tournaments.actions.seats import write_seats
from tournaments.actions.series import next_number
from tournaments.actions.taps import Decision, Tap, write
from tournaments.commander.attendance import playing_elsewhere
from tournaments.commander.format import PODS
from tournaments.commander.snapshot import COMMANDER_MELEE, PodStart, state_of
from tournaments.errors import Refused, Unsure
from tournaments.models import Event, Game, Player, Role
from tournaments.models.reading import existing
from tournaments.stored import codec

SENT_TWICE_WITHIN = timedelta(seconds=10)
DRAWS = 2**30

dice = secrets.SystemRandom()


def add_game(event: Event, players: Sequence[int], rules: HouseRules) -> Game:
    """Call it inside `changing`. The game has yet to be started, and shares any clock that is running."""
    timed = event.side_games(COMMANDER_MELEE).exclude(stop_time=None).last()
    clock = timed if timed and timed.stop_at and timed.stop_at > timezone.now() else Game()
    game = event.games.create(
        number=next_number(event, COMMANDER_MELEE),
        format=COMMANDER_MELEE,
        settings_data=codec.dump(rules),
        seed=dice.randrange(DRAWS),
        stop_time=clock.stop_time,
        stop_set_at=clock.stop_set_at,
    )
    event.passes.create(role=Role.SIDE_TABLE, game=game)
    event.players.filter(pk__in=players).update(played=True)
    write_seats(game, players)
    return game


def start(event: Event, actor: Actor, players: Sequence[int], rules: HouseRules, draw: bool) -> Game:
    """Call it inside `changing`."""
    order = dice.sample(players, len(players)) if draw else players
    game = add_game(event, order, rules)
    game.arranged = draw
    write(PODS, game, Decision(PodStart(rules, deal(order))), actor)
    return game


def players_called(event: Event, names: Sequence[str]) -> list[int]:
    """A name that screens show for a registered player is that player. Any other is someone new."""
    known = {shown.casefold(): player for player, shown in event.player_names().items()}
    new = [Player(name=name, side_games_only=True) for name in names if name.casefold() not in known]
    known.update((player.name.casefold(), player.pk) for player in register(event, new))
    return [known[name.casefold()] for name in names]


def start_pods(
    event_id: int, actor: Actor, names: Sequence[str], rules: HouseRules, draw: bool, sure: bool = False
) -> Game:
    """Raises `Unsure` if one of them is in a running game, unless it is `sure`."""
    with changing(event_id) as event:
        if twin := _just_started(event.side_games(COMMANDER_MELEE), names, rules, draw):
            return twin
        players = players_called(event, names)
        if not sure and (busy := playing_elsewhere(event, players)):
            raise Unsure(busy)
        return start(event, actor, players, rules, draw)


def games_among_friends() -> QuerySet[Game]:
    """Those in events that nobody organizes."""
    return Game.objects.filter(format=COMMANDER_MELEE, event__organizers=None, event__rehearsal_of=None)


def start_among_friends(names: Sequence[str], rules: HouseRules, draw: bool, time_zone: str) -> Game:
    """In an event of its own, which has no organizer."""
    with write_lock, transaction.atomic():
        if twin := _just_started(games_among_friends(), names, rules, draw):
            return twin
        event = Event.objects.create(name="Commander MELEE", time_zone=time_zone, check_skipped=True)
        return start_pods(event.pk, Actor(Role.SIDE_TABLE), names, rules, draw)


def rematch(tap: Tap) -> Game:
    """Those who stayed to the end, in newly drawn pods. Whoever asks second joins the same game."""
    with changing(tap.event_id) as event:
        last = existing(event.games.filter(pk=tap.game_id))
        if following := event.games.filter(follows=last).first():
            return following
        if not last.ended_at:
            raise Refused(_("Finish this game first."))
        state = state_of(last)
        beside_it = event.side_games(COMMANDER_MELEE).exclude(ended_at__lt=last.ended_at)
        if any(state_of(game).time_called for game in beside_it):
            raise Refused(_("Time has been called. Ask the organizer for a new game."))
        if len(state.emblems) < FEWEST_PLAYERS:
            raise Refused(_("Fewer than six are left, which is too few for a game."))
        if busy := playing_elsewhere(event, state.emblems):
            raise Refused(_("%(busy)s Ask the organizer for a new game.") % {"busy": busy})
        game = start(event, tap.actor, list(state.emblems), state.rules, draw=True)
        game.follows = last
        game.save(update_fields=["follows"])
        return game


def _just_started(games: QuerySet[Game], names: Sequence[str], rules: HouseRules, draw: bool) -> Game | None:
    """The game that the same form, filled in the same way, made a moment ago."""
    typed = [name.casefold() for name in names]
    for game in games.filter(started_at__gt=timezone.now() - SENT_TWICE_WITHIN, version=1, arranged=draw):
        shown = game.event.player_names()
        seated = [shown[player].casefold() for player in game.seat_order()]
        if (set(seated) == set(typed) if draw else seated == typed) and state_of(game).rules == rules:
            return game
    return None
