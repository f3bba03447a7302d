"""The results, and the way on to the next game."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import series
from tournaments.live.lanes import STAFF
from tournaments.views.serving import served_in
from tournaments.views.visits import visit
from tournaments.words.rules import ranking_words


@served_in(STAFF)
@require_safe
def results(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    scene = here.played_scene()
    rows = [(row, scene.circle.tally(row.id)) for row in scene.standings]
    totals = {
        "points": sum((row.standing.points for row, _ in rows), Decimal()),
        "boosters": sum(row.standing.boosters for row, _ in rows),
        "taken": sum(tally.taken for _, tally in rows),
        "lost": sum(tally.lost for _, tally in rows),
    }
    summed = scene.series.is_series and "game" not in request.GET
    context = {"rows": rows, "totals": totals, "summed": summed, "ranking": ranking_words(scene.settings)}
    return here.page("organizer/results.html", scene, 200, tab="results", **context)


@served_in(STAFF)
@require_POST
def next_game(request: HttpRequest, code: str) -> HttpResponse:
    event = visit(request, code).event
    if "cancel" in request.POST:
        series.cancel_next_game(event.pk)
        return redirect("results", code)
    series.next_game(event.pk)
    return redirect("players", code)
