"""The one helper that fetches an event and checks who is asking."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.access import Actor, admit
from tournaments.errors import Refused
from tournaments.live.frames import Frame, digests_of, unknown
from tournaments.models import Event, Game, Role
from tournaments.presence import heard_from
from tournaments.screens.circle_screens import SCREENS
from tournaments.screens.current import current_scene
from tournaments.screens.event_scene import EventScene
from tournaments.screens.phones import PhoneAddress, phone_address
from tournaments.screens.regions import Audience, Screen, render_regions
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

    @property
    def address(self) -> PhoneAddress:
        return phone_address(self.event, self.origin)

    def check_game(self, game_id: int) -> None:
        get_object_or_404(self.event.series().only("pk", "event"), pk=game_id)
        self.check_pass(game_id)

    def check_pass(self, game_id: int) -> None:
        if self.actor.game_id not in (None, game_id):
            raise NotAdmitted(self.actor.role)

    def started_scene(self, game_id: int | None = None) -> Scene:
        if game_id is not None:
            self.check_game(game_id)
        scene = Scene.read(self.event, game_id)
        if not scene.started:
            raise Refused(_("The game has not started yet."))
        return scene

    def asked_for(self, games: QuerySet[Game]) -> QuerySet[Game]:
        asked = self.request.GET.get("game", "")
        return games.filter(number=asked) if asked.isdecimal() and len(asked) < 9 else games

    def played_scene(self) -> Scene:
        """The game whose number is asked for, or else the latest that has started."""
        game = self.asked_for(self.event.series().exclude(started_at=None)).last()
        if game is None:
            raise Refused(_("The game has not started yet."))
        return Scene.read(self.event, game.pk)

    def page(
        self, template: str, scene: EventScene | None = None, status: int = 200, **context: object
    ) -> HttpResponse:
        scene = scene or Scene.read(self.event)
        common = {"event": scene.event, "scene": scene, "role": self.actor.role.value}
        return render(self.request, template, {**common, **context}, status=status)

    def live_page(self, template: str, screen: str, **context: object) -> HttpResponse:
        """A page with its regions as they are now. Its socket then keeps them so."""
        live = reverse("live", args=[self.event.code, screen])
        return self.page_for(self.audience(SCREENS[screen]), template, live, **context)

    def audience(self, screen: Screen, game_id: int | None = None) -> Audience:
        wide = "wide" in self.request.GET or screen.always_wide
        return Audience.of(screen, self.actor, self.origin, wide, game_id)

    def page_for(self, audience: Audience, template: str, live: str, **context: object) -> HttpResponse:
        """A `scene` in the context is the one that the rest of it was worked out from."""
        given = context.pop("scene", None)
        scene = given if isinstance(given, EventScene) else current_scene(self.event, audience)
        regions = render_regions(scene, audience)
        context.update(screen=audience.screen, regions=regions, live=live, digests=digests_of(regions))
        return self.page(template, scene, 200, **context)

    def poll(self, audience: Audience) -> HttpResponse:
        """The regions that a screen lacks, for one whose socket is down."""
        heard_from(self.actor.judge_id)
        regions = render_regions(current_scene(self.event, audience), audience)
        lacking = unknown(regions, self.request.GET.get("have", ""))
        return JsonResponse(Frame(self.event.version, regions, lacking).content())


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
