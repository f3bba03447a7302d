"""Added time, and the organizer's clocks and announcements."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments.actions import clocks
from tournaments.actions.events import announce_to_all
from tournaments.forms.hall import AnnouncementForm, ClocksForm, CountdownForm
from tournaments.forms.taps import AddTimeForm
from tournaments.live.lanes import STAFF, TAPS
from tournaments.models import Role
from tournaments.screens.post import post_of
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, plain_answer, require_valid, tap_of
from tournaments.views.visits import visit


@served_in(STAFF)
@require_safe
def time_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    own = post_of(scene, here.actor.judge_id).cards
    return here.page(
        "sheets/add_time.html", scene, cards=sorted(scene.playing, key=lambda card: card not in own)
    )


@served_in(TAPS)
@require_POST
def add_time(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    tap = tap_of(here, game_id)
    require_valid(form := AddTimeForm(request.POST))
    seconds = None if role == Role.PLAYER else form.cleaned_data["seconds"]
    return answer(clocks.add_time(tap, form.cleaned_data["turn"], seconds))


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def set_clocks(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "GET":
        game = here.event.current_game()
        initial = {"turn_limit": game.settings.turn_limit, "stop_time": game.stop_time}
        form = ClocksForm(initial={**initial, "planned_minutes": game.planned_minutes}, auto_id="sheet-%s")
        if game.started_at:
            del form.fields["planned_minutes"]
        return here.page("sheets/clocks.html", form=form)
    require_valid(form := ClocksForm(request.POST))
    game = clocks.set_clocks(here.event.pk, **form.cleaned_data)
    if (stop_at := game.stop_at) is None:
        return plain_answer(here, _("Saved."))
    if stop_at <= (now := timezone.now()):
        later = _("Saved. That time has passed already today, which will not do for a game today.")
        come = _("Saved. That time has passed already, so the hard stop has come.")
        return plain_answer(here, come if game.started_at else later)
    to_the_minute = timeuntil(stop_at + timedelta(seconds=59), now)
    return plain_answer(here, _("Saved. The hard stop is in %(time)s.") % {"time": to_the_minute})


@served_in(STAFF)
@require_POST
def countdown(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    form = CountdownForm(request.POST)
    if "stop" not in request.POST:
        require_valid(form)
    clocks.count_down(here.event.pk, None if "stop" in request.POST else form.cleaned_data["minutes"])
    return redirect("start", code)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def announcement(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "GET":
        form = AnnouncementForm(initial={"text": here.event.announcement}, auto_id="sheet-%s")
        return here.page("sheets/announcement.html", form=form)
    require_valid(form := AnnouncementForm(request.POST))
    announce_to_all(here.event.pk, text := form.cleaned_data["text"])
    return plain_answer(here, _("It is on every screen.") if text else _("The announcement is gone."))
