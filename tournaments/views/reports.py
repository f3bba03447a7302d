"""Players' reports of departures, and the answers to any report."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import reports
from tournaments.errors import Refused
from tournaments.forms.taps import ReportForm, SeenForm
from tournaments.limits import REPORTS
from tournaments.live.lanes import PUBLIC, TAPS
from tournaments.screens.outlook import Outlook
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, keyed_tap, plain_answer, require_valid
from tournaments.views.visits import visit


@served_in(PUBLIC)
@require_safe
def report_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    me = Outlook(scene, here.actor.player_id or 0)
    if not me.is_in:
        raise Refused(_("You are not in a running game."))
    in_range = [(player, scene.names[player]) for player in (me.player, *me.reach.in_range)]
    return here.page(
        "sheets/report.html", scene, me=me, neighbour=scene.names[me.left_neighbour], in_range=in_range
    )


@served_in(TAPS)
@require_POST
def report(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    REPORTS.spend(request, here.actor.player_id)
    require_valid(form := ReportForm(request.POST))
    receipt = reports.report_out(keyed_tap(here, game_id), **form.cleaned_data)
    return answer(receipt) if receipt else plain_answer(here, _("Reported. It counts once someone agrees."))


@served_in(TAPS)
@require_POST
def accept(request: HttpRequest, code: str, role: str, game_id: int, report_id: int) -> HttpResponse:
    tap = keyed_tap(visit(request, code, role), game_id)
    require_valid(form := SeenForm(request.POST))
    return answer(reports.accept(tap, report_id, form.cleaned_data["sure"]))


@served_in(TAPS)
@require_POST
def reject(request: HttpRequest, code: str, role: str, game_id: int, report_id: int) -> HttpResponse:
    here = visit(request, code, role)
    closed = reports.reject(keyed_tap(here, game_id), report_id)
    return plain_answer(here, _("The report is dropped.") if closed else _("A judge will settle it."))
