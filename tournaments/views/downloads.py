"""Files to take away: the game record, and lists as spreadsheets or text."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.backups import files as backups
from tournaments.exports import lists
from tournaments.exports.spreadsheets import Rows, as_csv, as_xlsx
from tournaments.live.lanes import STAFF
from tournaments.models import Event
from tournaments.records.writing import write_record
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.visits import visit

TABLES = {"roster": lists.roster, "standings": lists.standings, "log": lists.log}
TEXTS = {"standings": lists.standings_text, "log": lists.log_text}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@served_in(STAFF)
@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    scene = visit(request, code).played_scene()
    return attachment(write_record(scene.game), "application/json; charset=utf-8", scene.event, ".json")


@served_in(STAFF)
@require_safe
def export(request: HttpRequest, code: str, what: str, kind: str) -> HttpResponse:
    here = visit(request, code)
    if not ((kind in ("csv", "xlsx") and what in TABLES) or (kind == "txt" and what in TEXTS)):
        raise Http404
    scene = Scene(here.event) if what == "roster" else here.played_scene()
    if kind == "txt":
        public = Scene(here.event, scene.game, public=True)
        return HttpResponse(
            TEXTS[what](public if what == "standings" else scene), "text/plain; charset=utf-8"
        )
    return spreadsheet(TABLES[what](scene), kind, here.event, f"-{what}")


def spreadsheet(rows: Rows, kind: str, event: Event, ending: str) -> HttpResponse:
    if kind == "csv":
        return attachment(as_csv(rows), "text/csv; charset=utf-8", event, f"{ending}.csv")
    if kind != "xlsx":
        raise Http404
    return attachment(as_xlsx(rows), XLSX, event, f"{ending}.xlsx")


def attachment(content: str | bytes, content_type: str, event: Event, ending: str) -> HttpResponse:
    name = (slugify(event.name, allow_unicode=True) or "grand-melee") + ending
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@served_in(STAFF)
@require_safe
@never_cache
def backup(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    with TemporaryDirectory() as folder:
        backups.back_up_event(
            path := Path(folder) / "event.sqlite3",
            here.event.rehearsal_of_id or here.event.pk,
            here.actor.user_id,
        )
        ending = f"-{timezone.now().astimezone(here.event.zone):%Y-%m-%d-%H%M}.sqlite3"
        return attachment(path.read_bytes(), "application/vnd.sqlite3", here.event, ending)
