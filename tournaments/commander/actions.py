"""The taps that play a game of Commander MELEE."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import sha256
from random import Random

from django.utils.translation import gettext as _

from scoring import commander
from scoring.commander import Relocation, actions
from scoring.commander.pauses import open_pauses, stopped_pods
from scoring.commander.relocation import may_cross
from seating.pods import pod_of
from tournaments.actions.taps import Decision, Receipt, Tap, once
from tournaments.commander import starting
from tournaments.commander.format import PODS
from tournaments.commander.kinds import KINDS
from tournaments.commander.resets import Resets
from tournaments.commander.snapshot import PodAction, state_of
from tournaments.errors import Refused
from tournaments.log.history import History
from tournaments.models import Game, Seat
from tournaments.stored.entries import Rename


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
        draw = steady_dice(game, (index, _chapter(state, index))).randrange(starting.DRAWS)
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
    return starting.dice.choice(among)
