"""The live screens, and what they ask for besides their sockets."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from seating import LEFT, RIGHT, reach, turns_at_risk
from tournaments.live.viewer import frame
from tournaments.models import Role
from tournaments.screens.regions import SCREENS, Audience, render_regions
from tournaments.screens.scene import Scene
from tournaments.views.visits import visit, visit_screen
from tournaments.words.phrases import named


@require_safe
@never_cache
@ensure_csrf_cookie
def live_screen(request: HttpRequest, code: str, screen: str) -> HttpResponse:
    here = visit_screen(request, code, screen)
    if screen == "console" and not here.event.current_game().started_at:
        return redirect("start", code)
    return here.live_page(f"screens/{screen}.html", screen, step=screen)


@require_safe
@never_cache
def poll(request: HttpRequest, code: str, screen: str) -> HttpResponse:
    """Every region of a screen, for one whose socket is down."""
    if screen not in SCREENS:
        raise Http404
    here = visit_screen(request, code, screen)
    audience = Audience.of(screen, here.actor, here.origin, "wide" in request.GET)
    return JsonResponse(frame(here.event.version, render_regions(Scene(here.event), audience)))


@require_safe
@never_cache
def player_range(request: HttpRequest, code: str, player: int) -> HttpResponse:
    here = visit(request, code, Role.SPECTATOR)
    scene = Scene(here.event)
    if player not in scene.seats:
        return HttpResponse()
    context: dict[str, object] = {"player": player, "name": scene.names[player]}
    context["seat"] = scene.seats.index(player) + 1
    if scene.started:
        context["row"] = next(row for row in scene.standings if row.id == player)
    if scene.running and scene.circle.ring.is_living(player):
        circle, names = scene.circle, scene.names
        seen = reach(circle, player)
        context.update(
            reach=seen,
            attacks=names[circle.ring.neighbour(player, LEFT)],
            attacker=names[circle.ring.neighbour(player, RIGHT)],
            in_range=named(seen.in_range, names),
            entering=named(seen.entering, names),
            next_in=named(seen.next_in, names),
            at_risk=player in turns_at_risk(circle),
        )
    return here.page("parts/range.html", scene, 200, **context)
