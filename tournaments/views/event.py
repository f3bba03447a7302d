"""The event itself: its organizers, its privacy, and cloning, archiving or deleting it."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import archive, organizers
from tournaments.actions.events import set_short_names
from tournaments.errors import Refused
from tournaments.forms.events import CloneForm, RowForm
from tournaments.live.lanes import STAFF
from tournaments.names import tidy_name
from tournaments.views.serving import served_in
from tournaments.views.taps import require_valid
from tournaments.views.visits import visit


@served_in(STAFF)
@require_safe
def settings(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    assert isinstance(request.user, User)
    return here.page(
        "organizer/event.html",
        running=here.event.games.exclude(started_at=None).filter(ended_at=None).exists(),
        tab="event",
        clone_form=CloneForm(initial={"name": archive.name_for_a_copy(here.event, request.user)}),
        invitations=here.event.real.invitations.filter(expires_at__gt=timezone.now()),
        address=here.address,
    )


@served_in(STAFF)
@require_POST
def change_organizers(request: HttpRequest, code: str) -> HttpResponse:
    real = visit(request, code).event.real
    require_valid(form := RowForm(request.POST))
    withdrawn, removed = form.cleaned_data["withdraw"], form.cleaned_data["remove"]
    if withdrawn:
        organizers.withdraw_invitation(real.pk, withdrawn)
    elif removed:
        invitations = organizers.remove_organizer(real.pk, removed)
        if removed == request.user.pk:
            return redirect("home")
        messages.success(request, _("Removed. Revoke any judge's or table code that they may have kept."))
        if invitations:
            messages.warning(request, _("The open invitations are withdrawn, since they could see them."))
    else:
        organizers.invite(real.pk)
    return redirect("event", code)


@served_in(STAFF)
@require_POST
def short_names(request: HttpRequest, code: str) -> HttpResponse:
    set_short_names(visit(request, code).event.pk, request.POST.get("short") == "True")
    return redirect("event", code)


@served_in(STAFF)
@require_POST
def clone(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    require_valid(form := CloneForm(request.POST))
    assert isinstance(request.user, User)
    event = archive.clone_event(here.event, request.user, **form.cleaned_data)
    messages.success(request, _("This is the copy."))
    return redirect("players", event.code)


@served_in(STAFF)
@require_POST
def set_archived(request: HttpRequest, code: str) -> HttpResponse:
    archive.set_archived(visit(request, code).event.pk, request.POST.get("archived") == "True")
    return redirect("event", code)


@served_in(STAFF)
@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    event = visit(request, code).event
    if tidy_name(request.POST.get("name", "")).casefold() != event.name.casefold():
        raise Refused(_("That is not the event's name, so nothing was deleted."))
    archive.delete_event(event)
    messages.success(request, _("The event is deleted, with its players, logs and notes."))
    return redirect("home")
