"""The one helper that fetches an event and checks who is asking."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from tournaments.access import Actor, admit
from tournaments.errors import Refused
from tournaments.models import Event, Role
from tournaments.screens.regions import SCREENS, Audience, render_regions
from tournaments.screens.scene import Scene
from tournaments.views.errors import NotAdmitted


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    event: Event
    actor: Actor

    @property
    def origin(self) -> str:
        return f"{self.request.scheme}://{self.request.get_host()}"

    def check_game(self, game_id: int) -> None:
        get_object_or_404(self.event.games.only("pk", "event"), pk=game_id)
        if self.actor.game_id not in (None, game_id):
            raise NotAdmitted(self.actor.role)

    def started_scene(self, game_id: int | None = None) -> Scene:
        if game_id is not None:
            self.check_game(game_id)
        scene = Scene(self.event, None if game_id is None else self.event.games.get(pk=game_id))
        if not scene.started:
            raise Refused(_("The game has not started yet."))
        return scene

    def played_scene(self) -> Scene:
        """The game whose number is asked for, or else the latest that has started."""
        games = self.event.series().exclude(started_at=None)
        asked = self.request.GET.get("game", "")
        game = (games.filter(number=asked) if asked.isdecimal() and len(asked) < 9 else games).last()
        if game is None:
            raise Refused(_("The game has not started yet."))
        return Scene(self.event, game)

    def page(
        self, template: str, scene: Scene | None = None, status: int = 200, **context: object
    ) -> HttpResponse:
        common = {"event": self.event, "scene": scene or Scene(self.event), "role": self.actor.role.value}
        return render(self.request, template, {**common, **context}, status=status)

    def live_page(self, template: str, screen: str, **context: object) -> HttpResponse:
        """A page with its regions as they are now. Its socket then keeps them so."""
        scene = Scene(self.event)
        regions = render_regions(scene, Audience.of(screen, self.actor, self.origin, screen == "projector"))
        return self.page(template, scene, 200, regions=regions, screen=screen, **context)


def visit(request: HttpRequest, code: str, role: str = Role.ORGANIZER, only: Sequence[Role] = ()) -> Visit:
    """`only` narrows a route that several roles share."""
    if only and role not in only:
        raise NotAdmitted(only[0])
    event = get_object_or_404(Event, code=code)
    actor = admit(event, Role(role), request.user, request.COOKIES)
    if actor is None:
        raise NotAdmitted(Role(role))
    return Visit(request, event, actor)


def visit_screen(request: HttpRequest, code: str, screen: str) -> Visit:
    return visit(request, code, SCREENS[screen].role)
