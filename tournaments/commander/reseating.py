"""A latecomer's tap and a leaver's, with the draws that they need."""

from django.utils.translation import gettext as _

from scoring import commander
from scoring.commander.actions import GoHome, Join
from scoring.commander.pauses import stopped_pods
from scoring.commander.reseating import draws_to_go_home, draws_to_join
from tournaments.actions.taps import Decision, Receipt, Tap
from tournaments.commander.actions import play, steady_dice
from tournaments.commander.attendance import in_the_circle, playing_elsewhere
from tournaments.commander.snapshot import PodAction, state_of
from tournaments.commander.starting import players_called
from tournaments.errors import Refused
from tournaments.models import Game


def join(tap: Tap, name: str, beside: int | None) -> Receipt:
    def decide(game: Game) -> Decision[PodAction]:
        state, (player,) = state_of(game), players_called(game.event, [name])
        if busy := playing_elsewhere(game.event, [player], but=game):
            raise Refused(_("%(busy)s Have them go home there first.") % {"busy": busy})
        if player not in state.emblems and player in in_the_circle(game.event):
            sentence = _(
                "%(player)s is still in the Grand Melee. Have a judge record that they left it first."
            )
            raise Refused(sentence % {"player": game.event.player_names()[player]})
        return Decision(Join(player, beside, _draw(game, state, *draws_to_join(state))))

    return play(tap, decide)


def going_home(game: Game, player: int) -> GoHome:
    """The same for the preview as for the tap, and again after an undo. Raises the engine's `Refusal`."""
    state = state_of(game)
    return GoHome(player, _draw(game, state, *draws_to_go_home(state, player)))


def _draw(game: Game, state: commander.Game, among: list[int], count: int) -> tuple[int, ...]:
    """A player from each of that many pods, and from pods that are playing if it can."""
    dice, stopped = steady_dice(game, [sorted(pod.order) for pod in state.pods]), stopped_pods(state)
    pods = sorted(dice.sample(among, len(among)), key=lambda pod: (pod in state.reports, pod in stopped))
    return tuple(dice.choice(state.pods[pod].seated) for pod in pods[:count])
