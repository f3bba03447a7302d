"""Downloading a game's record, and loading one as a new event."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.history.forms import LoadRecordForm
from tournaments.history.loading import load_record
from tournaments.history.records.reading import BadRecord
from tournaments.history.records.record import read_record
from tournaments.history.records.shapes import LARGEST_FILE
from tournaments.history.records.writing import write_record
from tournaments.live.lanes import LOADS, STAFF
from tournaments.views.downloads import attachment
from tournaments.views.home import events_page
from tournaments.views.serving import served_in
from tournaments.views.side_games import SIDE_PAGES
from tournaments.views.visits import visit


@served_in(STAFF)
@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    scene = visit(request, code).played_scene()
    return attachment(write_record(scene.game), "application/json; charset=utf-8", scene.event, ".json")


@served_in(LOADS, largest_upload=LARGEST_FILE)
@require_POST
@login_required(redirect_field_name=None)
def load(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = LoadRecordForm(request.POST, request.FILES)
    if not form.is_valid():
        return events_page(request, request.user, 400, load_error=form.first_error())
    upload = form.cleaned_data["record"]
    try:
        game = load_record(request.user, read_record(upload), upload.name, form.cleaned_data["time_zone"])
    except BadRecord as error:
        return events_page(request, request.user, 400, load_error=f"{upload.name}: {error}")
    if game.event.short_names:
        messages.success(request, _("Its public pages shorten names, as the record's event did."))
    else:
        messages.warning(request, _("Its public pages show full names. You can shorten them under Event."))
    return redirect(
        SIDE_PAGES[game.format].organize if game.format in SIDE_PAGES else "console", game.event.code
    )
