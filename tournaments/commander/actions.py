"""Starting a game of Commander MELEE, and the taps that play it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256
from random import Random

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import commander
from scoring.commander import HouseRules, Relocation, actions
from scoring.commander.pauses import open_pauses, stopped_pods
from scoring.commander.relocation import may_cross
from seating.pods import FEWEST_PLAYERS, deal, pod_of
from tournaments.access import Actor
from tournaments.actions.changing import changing, write_lock
from tournaments.actions.players import register
from tournaments.actions.seats import write_seats
from tournaments.actions.series import next_number
from tournaments.actions.taps import Decision, Receipt, Tap, once, write
from tournaments.commander.attendance import playing_elsewhere
from tournaments.commander.format import PODS
from tournaments.commander.kinds import KINDS
from tournaments.commander.resets import Resets
from tournaments.commander.snapshot import COMMANDER_MELEE, PodAction, PodStart, state_of
from tournaments.errors import Refused, Unsure
from tournaments.log.history import History
from tournaments.models import Event, Game, Player, Role, Seat
from tournaments.models.reading import existing
from tournaments.stored import codec
from tournaments.stored.entries import Rename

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
        if len(state.emblems) < FEWEST_PLAYERS:
            raise Refused(_("Fewer than six are left, which is too few for a game."))
        if busy := playing_elsewhere(event, state.emblems):
            raise Refused(_("%(busy)s Ask the organizer for a new game.") % {"busy": busy})
        game = start(event, tap.actor, list(state.emblems), state.rules, draw=True)
        game.follows = last
        game.save(update_fields=["follows"])
        return game


def play(tap: Tap, decide: Callable[[Game], Decision[PodAction]]) -> Receipt:
    return once(tap, PODS, decide)


def steady_dice(game: Game, question: object) -> Random:
    """They give one game the same answer to the same question, so that undoing is no way to draw again."""
    return Random(repr((game.seed, question)))


def pause_fingerprint(state: commander.Game, *pods: int) -> str:
    """Of what a knockout in those pods depends on: their players, emblems and reports."""
    return _digest(
        [
            (
                _chapter(state, i),
                sorted((p, state.emblems[p]) for p in state.pods[i].order),
                state.reports.get(i),
            )
            for i in pods
        ]
    )


def seating_fingerprint(state: commander.Game) -> str:
    return _digest([[sorted(pod.order) for pod in state.pods], sorted(stopped_pods(state))])


def count(tap: Tap, action: actions.Count, relocations: int) -> Receipt:
    """`relocations` is the number of the latest that the screen had seen. Taps from several phones add up."""

    def decide(game: Game) -> Decision[PodAction]:
        state, problem = state_of(game), ""
        if state.reset_since(action.player, relocations):
            problem = _("%(player)s has been reset since, so that tap did not count.")
        elif relocations > state.latest_number and Resets(game).undone_for(action.player, relocations):
            problem = _("%(player)s's reset has been undone since, so that tap did not count.")
        if problem and action.counter != "tax":
            raise Refused(problem % {"player": game.event.player_names()[action.player]})
        return Decision(action)

    return play(tap, decide)


def turn_id(state: commander.Game, pod: int) -> str:
    return f"{_chapter(state, pod)}-{pod}-{state.pods[pod].turns}"


def next_turn(tap: Tap, turn: str) -> Receipt:
    """`turn` is the one that the screen showed, so that two phones end it once."""

    def decide(game: Game) -> Decision[PodAction]:
        state = state_of(game)
        index = next((index for index in state.in_play if turn_id(state, index) == turn), None)
        if index is None:
            raise Refused(_("That turn was over already."))
        if index in stopped_pods(state):
            raise Refused(_("Play is pausing for a knockout."))
        return Decision(actions.GiveTurn(state.pods[index].upcoming[1]))

    return play(tap, decide)


def report(tap: Tap, action: actions.Report, fingerprint: str) -> Receipt:
    def decide(game: Game) -> Decision[PodAction]:
        state = state_of(game)
        index = pod_of(state.pods, action.turn)
        if not state.over and fingerprint != pause_fingerprint(state, index):
            raise _overtaken()
        is_won = len(action.out) == len(state.pods[index].order) - 1
        draw = steady_dice(game, (index, _chapter(state, index))).randrange(DRAWS)
        return Decision(replace(action, combo=action.combo and is_won, draw=draw))

    return play(tap, decide)


def relocate(tap: Tap, turn: int | None, rolled: Sequence[int], fingerprint: str) -> Receipt:
    """Of the pause with that fingerprint.

    `turn` is whose it was in a pod with nobody out. `rolled` is who real dice chose, if any did.
    """

    def decide(game: Game) -> Decision[PodAction]:
        state = state_of(game)
        pause = next((p for p in open_pauses(state) if pause_fingerprint(state, *p) == fingerprint), None)
        if pause is None:
            raise _overtaken()
        reports = {index: state.reports[index] for index in pause if index in state.reports}
        out = tuple(knockout for each in reports.values() for knockout in each.out)
        turns = [
            player
            for index in pause
            for player in state.pods[index].order
            if player == (reports[index].turn if index in reports else turn)
        ]
        combos = [
            p for index, each in reports.items() if each.combo for p in may_cross(state.pods[index], out)
        ]
        drawing = commander.pods_to_draw_from(state, out, pause)
        drawn = rolled or [_draw(game, state, may_cross(pod, out)) for pod in drawing]
        return Decision(
            actions.Relocate(tuple(turns), out, tuple(drawn), combos=tuple(combos), by_die=bool(rolled))
        )

    return play(tap, decide)


def may_rename(game: Game) -> list[int]:
    """Friends own their names. In an organizer's event, a table owns those typed for this game alone."""
    players = game.event.players.filter(pk__in=list(state_of(game).emblems))
    if game.event.real.organizers.exists():
        elsewhere = Seat.objects.filter(game__event=game.event).exclude(game=game).values("player")
        players = players.none() if game.ended_at else players.filter(side_games_only=True)
        players = players.exclude(pk__in=elsewhere)
    return list(players.order_by("pk").values_list("pk", flat=True))


def rename(tap: Tap, player: int, name: str) -> Receipt:
    def decide(game: Game) -> Decision[PodAction]:
        row = game.event.players.get(pk=player)
        if player not in may_rename(game):
            sentence = _("%(player)s is on the event's list, so only the organizer can change that name.")
            raise Refused(sentence % {"player": row.name})
        game.event.players.filter(pk=player).update(name=name)
        return Decision(Rename(player, row.name, name))

    return play(tap, decide)


def _chapter(state: commander.Game, pod: int) -> int:
    """The number of the latest relocation that concerned the pod. Those elsewhere change nothing for it."""
    return latest.number if (latest := state.latest_in(pod)) else 0


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def _overtaken() -> Refused:
    return Refused(_("Another phone got there first, so yours changed nothing. Check the screen."))


def _draw(game: Game, state: commander.Game, among: Sequence[int]) -> int:
    """A relocation that was undone keeps its draw, so that undoing is no way to draw again."""
    index = pod_of(state.pods, among[0])
    undone = (
        History(game).entries().filter(kind="relocate", outcome_data__0__number__gt=_chapter(state, index))
    )
    for earlier in (outcome for entry in undone for outcome in KINDS.outcomes_of(entry)):
        if isinstance(earlier, Relocation) and index in earlier.pause:
            same_pod = set(earlier.before.pods[index].order) == set(state.pods[index].order)
            if same_pod and (drawn := set(earlier.action.drawn) & set(among)):
                return drawn.pop()
    return dice.choice(among)


def _just_started(games: QuerySet[Game], names: Sequence[str], rules: HouseRules, draw: bool) -> Game | None:
    """The game that the same form, filled in the same way, made a moment ago."""
    typed = [name.casefold() for name in names]
    for game in games.filter(started_at__gt=timezone.now() - SENT_TWICE_WITHIN, version=1, arranged=draw):
        shown = game.event.player_names()
        seated = [shown[player].casefold() for player in game.seat_order()]
        if (set(seated) == set(typed) if draw else seated == typed) and state_of(game).rules == rules:
            return game
    return None
