"""Fetching a game of Commander MELEE, and checking who is asking."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tournaments.actions.taps import Tap
from tournaments.commander.scene import PodScene
from tournaments.commander.snapshot import COMMANDER_MELEE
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

    def page(self, template: str, **context: object) -> HttpResponse:
        return self.here.page(f"commander/{template}.html", self.scene, 200, **context)


def visit_pods(request: HttpRequest, code: str, number: int, role: Role = Role.SIDE_TABLE) -> PodVisit:
    here = visit(request, code, role)
    game = get_object_or_404(here.event.side_games(COMMANDER_MELEE), number=number)
    here.check_pass(game.pk)
    return PodVisit(here, game)
