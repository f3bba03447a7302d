"""The live screens, and what they ask for besides their sockets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from tournaments.live.lanes import PUBLIC, STAFF, Lane, lane_of
from tournaments.models import Role
from tournaments.screens.circle_screens import SCREENS
from tournaments.screens.current import current_scene
from tournaments.screens.outlook import Outlook
from tournaments.screens.scene import Scene
from tournaments.views.passes import mark_as_judges
from tournaments.views.serving import served_in
from tournaments.views.visits import visit, visit_screen


def _by_screen(screen: str, **_route: object) -> Lane:
    return lane_of(SCREENS[screen].role if screen in SCREENS else Role.SPECTATOR)


@served_in(_by_screen)
@require_safe
@never_cache
@ensure_csrf_cookie
def live_screen(request: HttpRequest, code: str, screen: str) -> HttpResponse:
    here = visit_screen(request, code, screen)
    if screen == "console" and not here.event.current_game().started_at:
        return redirect("start", code)
    page = here.live_page(
        f"screens/{screen}.html", screen, tab=screen, address=SimpleLazyObject(lambda: here.address)
    )
    if screen == "judge":
        mark_as_judges(here, page)
    return page


@served_in(_by_screen)
@require_safe
@never_cache
def poll(request: HttpRequest, code: str, screen: str) -> HttpResponse:
    if screen not in SCREENS:
        raise Http404
    here = visit_screen(request, code, screen)
    return here.poll(here.audience(SCREENS[screen]))


@served_in(PUBLIC)
@require_safe
@never_cache
def player_range(request: HttpRequest, code: str, player: int) -> HttpResponse:
    here = visit(request, code, Role.SPECTATOR)
    scene = current_scene(here.event, here.audience(SCREENS["watch"])).for_the_public
    assert isinstance(scene, Scene)
    me = Outlook(scene, player)
    return here.page("parts/range.html", me.scene, me=me) if me.seated else HttpResponse()


@served_in(STAFF)
@require_safe
def more(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    """The rarer things that this role can do."""
    here = visit(request, code, role)
    return here.page("sheets/more.html", here.started_scene(game_id))


@served_in(STAFF)
@require_safe
def needs_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    """All that a phone's strip has no space for."""
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    needs = scene.needs_of(here.actor.role, scene.judges_by_id.get(here.actor.judge_id or 0))
    return here.page("sheets/needs.html", scene, needs=needs)
