"""The organizer's pages for judges and codes, and the start."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from seating.draw import flaws
from tournaments.actions import events
from tournaments.actions import judges as staffing
from tournaments.actions.play import start_game
from tournaments.actions.seats import wishes_for
from tournaments.addresses import phone_origins
from tournaments.errors import Refused
from tournaments.forms.hall import StaffingForm
from tournaments.forms.pasted import read_names
from tournaments.live.lanes import STAFF, TAPS
from tournaments.models import Role
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.side_games import SIDE_PAGES
from tournaments.views.taps import plain_answer, require_valid, tap_of
from tournaments.views.tracking import tracker_context
from tournaments.views.visits import visit
from tournaments.words.phrases import named


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def judges(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    scene, error = Scene.read(here.event), ""
    wanted = len(scene.circle.in_play) if scene.started else scene.settings.rules.target(len(scene.seats))
    if request.method == "POST":
        try:
            if "fill" in request.POST:
                staffing.fill_judges(here.event.pk, wanted)
            else:
                staffing.add_judges(here.event.pk, read_names(request.POST.get("names", "")))
        except Refused as refused:
            error = str(refused)
        else:
            return redirect("judges", code)
    context = {"tab": "judges", "error": error, "missing": max(0, wanted - len(scene.judges))}
    context["staffing"] = StaffingForm(initial={"zones": scene.game.zones, "own_turns": scene.game.own_turns})
    return here.live_page(
        "organizer/judges.html", "codes", typed=request.POST, **context, **tracker_context(scene)
    )


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def code_card(request: HttpRequest, code: str, pass_id: int) -> HttpResponse:
    """One code, large enough to scan from the laptop, and the ways to revoke it."""
    here = visit(request, code)
    held = get_object_or_404(here.event.passes, pk=pass_id)
    if request.method == "GET":
        return here.page("sheets/pass.html", held=held, address=here.address)
    if "resting" in request.POST and held.judge:
        staffing.set_resting(here.event.pk, [held.judge.pk], request.POST["resting"] == "True")
    elif "remove" in request.POST and held.judge:
        staffing.remove_judge(here.event.pk, held.judge.pk)
        messages.success(
            request, _("%(judge)s is removed, and their code no longer works.") % {"judge": held.judge}
        )
    else:
        staffing.replace_pass(here.event.pk, held.pk)
        messages.success(request, _("The old code no longer works. There is a new one."))
    if held.role == Role.SIDE_TABLE and held.game:
        return redirect(SIDE_PAGES[held.game.format].organize, code)
    if held.role == Role.DESK:
        return redirect(reverse("players", args=[code]) + "?desk")
    return redirect("players" if held.role == Role.PLAYER else "judges", code)


@served_in(STAFF)
@require_POST
def set_staffing(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    require_valid(form := StaffingForm(request.POST))
    staffing.set_staffing(here.event.pk, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("judges", code)


@served_in(STAFF)
@require_POST
def address(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if "skip" in request.POST:
        events.skip_phone_check(here.event.pk, "" if here.address.no_network else here.address.origin)
    elif (origin := request.POST.get("origin", "")) in phone_origins(here.origin):
        events.choose_address(here.event.pk, origin)
    else:
        raise Refused(_("This computer no longer has that address."))
    return HttpResponse(status=204)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if here.event.current_game().started_at:
        return redirect("console", code)
    if request.method == "GET":
        scene = Scene.read(here.event)
        friends = named(flaws(scene.seats, wishes_for(scene.game)).friends_in_range, scene.names, 8)
        context = {"friends_in_range": friends, **tracker_context(scene)}
        return here.live_page("organizer/start.html", "codes", tab="start", **context)
    start_game(here.event.pk, here.actor)
    return redirect("console", code)


@served_in(STAFF)
@require_safe
def absent_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role, only=[Role.ORGANIZER])
    scene = here.started_scene(game_id)
    return here.page(
        "sheets/absent_judges.html", scene, judges=[j for j in scene.judges if j.pk not in scene.connected]
    )


@served_in(TAPS)
@require_POST
def hand_over(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    """Sends one judge who is offline on a break, or all of them."""
    here = visit(request, code, role, only=[Role.ORGANIZER])
    scene, only = here.started_scene(tap_of(here, game_id).game_id), request.POST.get("judge")
    absent = [j.pk for j in scene.judges if j.pk not in scene.connected and only in (None, str(j.pk))]
    staffing.set_resting(here.event.pk, absent, True)
    return plain_answer(here, _("They are on a break, and the others have their turns."))
