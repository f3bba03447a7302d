"""The pod screen, the spectators' screen, and what can be printed or taken away."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from tournaments.commander.scene import PodScene
from tournaments.commander.screens import POD_SCREENS
from tournaments.commander.views.visits import visit_pods
from tournaments.history import exports
from tournaments.history.records.writing import write_record
from tournaments.live.lanes import PUBLIC, STAFF, Lane, lane_of
from tournaments.log.history import History
from tournaments.models import Role
from tournaments.views.downloads import attachment, spreadsheet
from tournaments.views.serving import served_in
from tournaments.views.spreadsheets import Cell

EMBLEMS_ON_A_PAGE = 12
ENTRIES_SHOWN = 200


def _by_screen(name: str, **_route: object) -> Lane:
    return lane_of(POD_SCREENS[name].role if name in POD_SCREENS else Role.SPECTATOR)


@served_in(_by_screen)
@require_safe
@never_cache
@ensure_csrf_cookie
def screen(request: HttpRequest, code: str, number: int, name: str) -> HttpResponse:
    at = visit_pods(request, code, number, POD_SCREENS[name].role)
    audience = at.here.audience(POD_SCREENS[name], game_id=at.game.pk)
    live = reverse("pods-live", args=[code, number, name])
    return at.here.page_for(
        audience, f"commander/{name}.html", live, address=at.here.address, first_game=at.game.first_game()
    )


@served_in(_by_screen)
@require_safe
@never_cache
def poll(request: HttpRequest, code: str, number: int, name: str) -> HttpResponse:
    if name not in POD_SCREENS:
        raise Http404
    at = visit_pods(request, code, number, POD_SCREENS[name].role)
    return at.here.poll(at.here.audience(POD_SCREENS[name], game_id=at.game.pk))


@served_in(PUBLIC)
@require_safe
def rules_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    return visit_pods(request, code, number, Role.SPECTATOR).page("rules_sheet")


@served_in(PUBLIC)
@require_safe
def emblems(request: HttpRequest, code: str, number: int) -> HttpResponse:
    return visit_pods(request, code, number, Role.SPECTATOR).page("emblems", emblems=range(EMBLEMS_ON_A_PAGE))


@served_in(STAFF)
@require_safe
def log_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    entries = list(History(at.game).entries()[:ENTRIES_SHOWN])
    return at.page("sheets/log", lines=list(at.scene.log_lines(entries)))


@served_in(STAFF)
@require_safe
def record(request: HttpRequest, code: str, number: int) -> HttpResponse:
    game = visit_pods(request, code, number).game
    return attachment(write_record(game), "application/json; charset=utf-8", game.event, f"-{number}.json")


@served_in(STAFF)
@require_safe
def export(request: HttpRequest, code: str, number: int, what: str, kind: str) -> HttpResponse:
    scene = visit_pods(request, code, number).scene
    if what not in ("standings", "log"):
        raise Http404
    if kind == "txt":
        text = exports.log_text(scene) if what == "log" else _story_text(scene)
        return HttpResponse(text, "text/plain; charset=utf-8")
    rows = exports.log(scene) if what == "log" else _standings(scene)
    return spreadsheet(rows, kind, scene.event, f"-{number}-{what}")


def _standings(scene: PodScene) -> list[list[Cell]]:
    headings: list[Cell] = [_("Place"), _("Player"), _("Emblems"), _("Knockouts"), _("Times out")]
    rows: list[list[Cell]] = [
        [s.place, name, s.emblems, s.knockouts, s.times_out] for name, s in scene.standings
    ]
    return [headings, *rows]


def _story_text(scene: PodScene) -> str:
    line = _("%(place)d. %(name)s: emblems %(emblems)d, knockouts %(knockouts)d")
    places = [line % {"name": name, **vars(standing)} for name, standing in scene.standings]
    return "\n".join([scene.event.name, "", *places, "", *(" ".join(c.lines) for c in scene.story), ""])
