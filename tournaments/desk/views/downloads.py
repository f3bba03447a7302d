"""The roster, the standings and the log, as spreadsheets or text."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.desk import exports
from tournaments.history import exports as log_exports
from tournaments.live.lanes import STAFF
from tournaments.screens.scene import Scene
from tournaments.views.downloads import spreadsheet
from tournaments.views.serving import served_in
from tournaments.views.visits import visit

KINDS = {"roster": ("csv", "xlsx"), "standings": ("csv", "xlsx", "txt"), "log": ("csv", "xlsx", "txt")}
TEXT = "text/plain; charset=utf-8"


@served_in(STAFF)
@require_safe
def export(request: HttpRequest, code: str, what: str, kind: str) -> HttpResponse:
    here = visit(request, code)
    if kind not in KINDS.get(what, ()):
        raise Http404
    if what == "roster":
        return spreadsheet(exports.roster(Scene.read(here.event)), kind, here.event, "-roster")
    scene = here.played_scene()
    alone = scene.series.is_series and (what == "log" or request.GET.get("game", "").isdecimal())
    ending = f"-game-{scene.game.number}-{what}" if alone else f"-{what}"
    if what == "log":
        if kind == "txt":
            return HttpResponse(log_exports.log_text(scene), TEXT)
        return spreadsheet(log_exports.log(scene), kind, here.event, ending)
    if kind == "txt":
        scene = Scene.read(here.event, scene.game.pk, public=True)
    series = exports.one_game(scene) if alone else scene.series
    if kind == "txt":
        title = scene.series.in_game(here.event.name, scene.game.number if alone else None)
        return HttpResponse(exports.standings_text(series, title), TEXT)
    return spreadsheet(exports.standings(series), kind, here.event, ending)
