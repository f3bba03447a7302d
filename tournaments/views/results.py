"""What the organizer reads afterwards: results, the log and the record."""

from decimal import Decimal

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from tournaments.log.history import NOT_MOVES, History
from tournaments.records.writing import write_record
from tournaments.views.visits import visit

LOG_PAGE = 100


@require_safe
def results(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    scene = here.started_scene()
    rows = [(row, scene.circle.tally(row.id)) for row in scene.standings]
    totals = {
        "points": sum((row.standing.points for row, _ in rows), Decimal()),
        "boosters": sum(row.standing.boosters for row, _ in rows),
        "taken": sum(tally.taken for _, tally in rows),
        "lost": sum(tally.lost for _, tally in rows),
    }
    return here.page("organizer/results.html", scene, step="results", rows=rows, totals=totals)


@require_safe
def log(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    scene = here.started_scene()
    entries = History(scene.game).entries()
    if "turns" in request.GET:
        entries = entries.exclude(kind="done")
    page = Paginator(entries, LOG_PAGE).get_page(request.GET.get("page"))
    lines = list(scene.log_lines(list(page)))
    return here.page("organizer/log.html", scene, step="log", page=page, lines=lines, not_moves=NOT_MOVES)


@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    scene = visit(request, code).started_scene()
    name = f"{slugify(scene.event.name, allow_unicode=True) or 'grand-melee'}.json"
    response = HttpResponse(write_record(scene.game), content_type="application/json; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
