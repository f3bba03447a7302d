"""Starting a game of Commander MELEE, and the taps that play it."""

import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import commander
from scoring.commander import HouseRules, Relocation, actions
from seating.pods import POD_SIZE, Pod, pod_of
from tournaments.access import Actor
from tournaments.actions.changing import changing, write_lock
from tournaments.actions.players import register
from tournaments.actions.seats import write_seats
from tournaments.actions.series import next_number
from tournaments.actions.taps import Decision, Receipt, Tap, once, write
from tournaments.commander.format import PODS
from tournaments.commander.kinds import KINDS
from tournaments.commander.snapshot import COMMANDER_MELEE, PodAction, PodStart, state_of
from tournaments.errors import Refused
from tournaments.log.history import History
from tournaments.models import Event, Game, Player, Role
from tournaments.models.reading import existing
from tournaments.stored import codec
from tournaments.stored.entries import Rename

SENT_TWICE_WITHIN = timedelta(seconds=10)

dice = secrets.SystemRandom()


def add_game(event: Event, players: Sequence[int], rules: HouseRules) -> Game:
    """Call it inside `changing`. The game has yet to be started."""
    game = event.games.create(
        number=next_number(event, COMMANDER_MELEE),
        format=COMMANDER_MELEE,
        settings_data=codec.dump(rules),
    )
    event.passes.create(role=Role.SIDE_TABLE, game=game)
    event.players.filter(pk__in=players).update(played=True)
    write_seats(game, players)
    return game


def start_pods(event_id: int, actor: Actor, names: Sequence[str], rules: HouseRules, draw: bool) -> Game:
    """A name that screens show for a registered player is that player. Any other is someone new."""
    with changing(event_id) as event:
        if twin := _just_started(event.side_games(COMMANDER_MELEE), names):
            return twin
        known = {shown.casefold(): player for player, shown in event.player_names().items()}
        new = register(
            event, [Player(name=name, side_games_only=True) for name in names if name.casefold() not in known]
        )
        known.update((player.name.casefold(), player.pk) for player in new)
        return _start(event, actor, [known[name.casefold()] for name in names], rules, draw)


def games_among_friends() -> QuerySet[Game]:
    """Those in events that nobody organizes."""
    return Game.objects.filter(format=COMMANDER_MELEE, event__organizers=None, event__rehearsal_of=None)


def start_among_friends(names: Sequence[str], rules: HouseRules, draw: bool, time_zone: str) -> Game:
    """In an event of its own, which has no organizer."""
    with write_lock, transaction.atomic():
        if twin := _just_started(games_among_friends(), names):
            return twin
        event = Event.objects.create(name="Commander MELEE", time_zone=time_zone, check_skipped=True)
        return start_pods(event.pk, Actor(Role.SIDE_TABLE), names, rules, draw)


def rematch(tap: Tap) -> Game:
    """The same six in newly drawn pods. Whoever asks second joins the same game."""
    with changing(tap.event_id) as event:
        last = existing(event.games.filter(pk=tap.game_id))
        if following := event.games.filter(follows=last).first():
            return following
        if not last.ended_at:
            raise Refused(_("Finish this game first."))
        game = _start(event, tap.actor, last.seat_order(), state_of(last).rules, draw=True)
        game.follows = last
        game.save(update_fields=["follows"])
        return game


def play(tap: Tap, decide: Callable[[Game], Decision[PodAction]]) -> Receipt:
    return once(tap, PODS, decide)


def pause_fingerprint(state: commander.Game, pod: int | None = None) -> str:
    """Of what a knockout depends on: the pods, the emblems, and one pod's report or both."""
    reports = [state.reports.get(index) for index in (0, 1) if pod in (None, index)]
    named = len(state.relocations), [sorted(p.order) for p in state.pods], sorted(state.emblems.items())
    return sha256(repr((named, reports)).encode()).hexdigest()[:16]


def count(tap: Tap, action: actions.Count, relocations: int) -> Receipt:
    """`relocations` is how many the screen had seen. Taps from several phones add up."""

    def decide(game: Game) -> Decision[PodAction]:
        if action.counter != "tax" and state_of(game).reset_since(action.player, relocations):
            name = game.event.player_names()[action.player]
            raise Refused(_("%(player)s has been reset since, so that tap did not count.") % {"player": name})
        return Decision(action)

    return play(tap, decide)


def turn_id(state: commander.Game, pod: int) -> str:
    return f"{len(state.relocations)}-{pod}-{state.pods[pod].turns}"


def next_turn(tap: Tap, turn: str) -> Receipt:
    """`turn` is the one that the screen showed, so that two phones end it once."""

    def decide(game: Game) -> Decision[PodAction]:
        state = state_of(game)
        for index, pod in enumerate(state.pods):
            if turn_id(state, index) == turn and not state.reports:
                return Decision(actions.GiveTurn(pod.upcoming[1]))
        raise Refused(
            _("Play is pausing for a knockout.") if state.reports else _("That turn was over already.")
        )

    return play(tap, decide)


def report(tap: Tap, action: actions.Report, fingerprint: str) -> Receipt:
    def decide(game: Game) -> Decision[PodAction]:
        state = state_of(game)
        if not state.over and fingerprint != pause_fingerprint(state, pod_of(state.pods, action.turn)):
            raise _overtaken()
        return Decision(action)

    return play(tap, decide)


def relocate(tap: Tap, turn: int | None, rolled: Sequence[int], fingerprint: str) -> Receipt:
    """`turn` is whose it was in a pod with nobody out. `rolled` is who real dice chose, if any did."""

    def decide(game: Game) -> Decision[PodAction]:
        state = state_of(game)
        if not state.reports or fingerprint != pause_fingerprint(state):
            raise _overtaken()
        reports = [each for _pod, each in sorted(state.reports.items())]
        out = tuple(knockout for each in reports for knockout in each.out)
        turns = [each.turn for each in reports] + ([turn] if turn and len(reports) == 1 else [])
        losers = {each.player for each in out}
        combos = [
            player
            for index, each in state.reports.items()
            for player in state.pods[index].order
            if each.combo and player not in losers
        ]
        drawn = rolled or [_draw(game, state, pod) for pod in commander.pods_to_draw_from(state, out)]
        turns.sort(key=lambda player: pod_of(state.pods, player))
        return Decision(
            actions.Relocate(tuple(turns), out, tuple(drawn), combos=tuple(combos), by_die=bool(rolled))
        )

    return play(tap, decide)


def rename(tap: Tap, player: int, name: str) -> Receipt:
    def decide(game: Game) -> Decision[PodAction]:
        row = game.event.players.get(pk=player)
        game.event.players.filter(pk=player).update(name=name)
        return Decision(Rename(player, row.name, name))

    return play(tap, decide)


def _overtaken() -> Refused:
    return Refused(_("Another phone got there first, so yours changed nothing. Check the screen."))


def _draw(game: Game, state: commander.Game, pod: Pod) -> int:
    """A relocation that was undone keeps its draw, so that undoing is no way to draw again."""
    for entry in History(game).entries().filter(kind="relocate"):
        for earlier in KINDS.outcomes_of(entry):
            if isinstance(earlier, Relocation) and earlier.number == len(state.relocations) + 1:
                same_pod = any(set(each.order) == set(pod.order) for each in earlier.before.pods)
                if same_pod and (drawn := set(earlier.action.drawn) & set(pod.order)):
                    return drawn.pop()
    return dice.choice(pod.order)


def _just_started(games: QuerySet[Game], names: Sequence[str]) -> Game | None:
    """The game that the same form made a moment ago, if it has been sent twice."""
    for game in games.filter(started_at__gt=timezone.now() - SENT_TWICE_WITHIN, version=1):
        shown = game.event.player_names()
        if {shown[player].casefold() for player in game.seat_order()} == set(map(str.casefold, names)):
            return game
    return None


def _start(event: Event, actor: Actor, players: Sequence[int], rules: HouseRules, draw: bool) -> Game:
    order = tuple(dice.sample(players, len(players)) if draw else players)
    game = add_game(event, order, rules)
    write(PODS, game, Decision(PodStart(rules, (order[:POD_SIZE], order[POD_SIZE:]))), actor)
    return game
