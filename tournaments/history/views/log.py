"""The organizer's page of the log."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.actions.undo import undoable_rewind
from tournaments.live.lanes import STAFF
from tournaments.log.history import History
from tournaments.views.serving import served_in
from tournaments.views.visits import visit

LOG_PAGE = 100


@served_in(STAFF)
@require_safe
def log(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    scene = here.played_scene()
    history = History(scene.game)
    entries = history.entries()
    if "turns" in request.GET:
        entries = entries.exclude(kind="done")
    page = Paginator(entries, LOG_PAGE).get_page(request.GET.get("page"))
    lines = list(scene.log_lines(list(page)))
    return here.page(
        "history/log.html",
        scene,
        tab="log",
        page=page,
        lines=lines,
        asides=history.asides,
        rewind=undoable_rewind(scene.game),
    )
