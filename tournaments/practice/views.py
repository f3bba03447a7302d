"""Starting and ending a rehearsal, and the ways into it."""

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments.access import admit
from tournaments.errors import Refused
from tournaments.limits import SIGN_UPS
from tournaments.live.lanes import DOOR, STAFF
from tournaments.models import Event, Pass, Role
from tournaments.practice import actions as rehearsals
from tournaments.views.passes import enter
from tournaments.views.serving import served_in
from tournaments.views.visits import visit


@served_in(STAFF)
@require_POST
def rehearse(request: HttpRequest, code: str) -> HttpResponse:
    event = visit(request, code).event
    assert isinstance(request.user, User)
    real = event.real
    if "end" in request.POST:
        rehearsals.end_rehearsal(real.pk)
        return redirect("next-page", real.code)
    if "keep" in request.POST and (running := Event.objects.filter(rehearsal_of=real).first()):
        return redirect("console", running.code)
    return redirect("console", rehearsals.rehearse(real, request.user).code)


@served_in(STAFF)
@require_safe
def as_myself(request: HttpRequest, code: str) -> HttpResponse:
    """From a judge's screen in the real event."""
    here = visit(request, code, Role.JUDGE)
    twin = Pass.objects.filter(event__rehearsal_of=here.event, judge__name=here.actor.name).first()
    if twin is None:
        raise Refused(_("No rehearsal is waiting for you. Ask the organizer to start a new one."))
    if admit(twin.event, Role.JUDGE, request.user, request.COOKIES):
        return redirect("judge", twin.event.code)
    return enter(request, rehearsals.take_a_post(twin.event) if twin.used_at else twin)


@served_in(DOOR)
@require_http_methods(["GET", "POST"])
def volunteer(request: HttpRequest, code: str) -> HttpResponse:
    """Anyone with a rehearsal's code may judge in it."""
    here = visit(request, code, Role.SPECTATOR)
    if here.event.rehearsal_of_id is None:
        raise Http404
    if admit(here.event, Role.JUDGE, request.user, request.COOKIES):
        return redirect("judge", code)
    if request.method == "GET":
        return here.page("practice/volunteer.html")
    SIGN_UPS.spend(request)
    return enter(request, rehearsals.take_a_post(here.event))
