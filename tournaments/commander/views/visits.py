"""Fetching a game of Commander MELEE, and checking who is asking."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scoring import commander
from tournaments.actions.taps import Tap
from tournaments.commander.scene import PodScene
from tournaments.commander.snapshot import COMMANDER_MELEE
from tournaments.errors import Refused
from tournaments.models import Game, Role
from tournaments.views.taps import keyed_tap
from tournaments.views.visits import Visit, visit


@dataclass(frozen=True)
class PodVisit:
    here: Visit
    game: Game

    @cached_property
    def scene(self) -> PodScene:
        return PodScene.read(self.here.event, self.game.pk, public=self.here.actor.role == Role.SPECTATOR)

    @property
    def tap(self) -> Tap:
        return keyed_tap(self.here, self.game.pk)

    @property
    def pod(self) -> int | None:
        """The one that the phone shows, if it has said so."""
        return next((i for i in self.scene.state.in_play if str(i) == self.here.request.GET.get("pod")), None)

    def running_state(self) -> commander.Game:
        if self.scene.state.over:
            raise Refused(_("The game is over."))
        return self.scene.state

    def page(self, template: str, **context: object) -> HttpResponse:
        return self.here.page(f"commander/{template}.html", self.scene, 200, **context)


def visit_pods(request: HttpRequest, code: str, number: int, role: Role = Role.SIDE_TABLE) -> PodVisit:
    here = visit(request, code, role)
    game = get_object_or_404(here.event.side_games(COMMANDER_MELEE), number=number)
    here.check_pass(game.pk)
    return PodVisit(here, game)
