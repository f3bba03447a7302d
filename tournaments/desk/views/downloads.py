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

TABLES = {"roster": exports.roster, "standings": exports.standings, "log": log_exports.log}


TEXTS = {"standings": exports.standings_text, "log": log_exports.log_text}


@served_in(STAFF)
@require_safe
def export(request: HttpRequest, code: str, what: str, kind: str) -> HttpResponse:
    here = visit(request, code)
    if not ((kind in ("csv", "xlsx") and what in TABLES) or (kind == "txt" and what in TEXTS)):
        raise Http404
    scene = Scene.read(here.event) if what == "roster" else here.played_scene()
    if kind == "txt":
        public = Scene.read(here.event, scene.game.pk, public=True)
        return HttpResponse(
            TEXTS[what](public if what == "standings" else scene), "text/plain; charset=utf-8"
        )
    return spreadsheet(TABLES[what](scene), kind, here.event, f"-{what}")
