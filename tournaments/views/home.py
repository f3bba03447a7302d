"""The front page: an organizer's events, or the box for a typed code."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tournaments.access import first_organizer_token
from tournaments.actions.events import create_event
from tournaments.actions.records import load_record
from tournaments.forms.events import LoadRecordForm, NewEventForm
from tournaments.game_settings import for_new_event
from tournaments.records.formats import read_record
from tournaments.records.reading import BadRecord
from tournaments.views.visits import visit


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        return _events(request, request.user)
    return render(request, "join.html", {"needs_account": first_organizer_token() is not None})


@require_POST
@login_required(redirect_field_name=None)
def new_event(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = NewEventForm(request.POST)
    if not form.is_valid():
        return _events(request, request.user, new_form=form)
    data = form.cleaned_data
    event = create_event(request.user, data["name"], for_new_event(data["preset"]), data["time_zone"])
    return redirect("players", event.code)


@require_POST
@login_required(redirect_field_name=None)
def load(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = LoadRecordForm(request.POST, request.FILES, auto_id="load-%s")
    if form.is_valid():
        upload = form.cleaned_data["record"]
        try:
            event = load_record(
                request.user, read_record(upload), upload.name, form.cleaned_data["time_zone"]
            )
        except BadRecord as error:
            form.add_error("record", f"{upload.name}: {error}")
        else:
            return redirect("pods-organize" if event.pod_games().exists() else "console", event.code)
    return _events(request, request.user, load_form=form)


@require_safe
def next_step(request: HttpRequest, code: str) -> HttpResponse:
    """Whatever this event's organizer has to do next."""
    game = visit(request, code).event.current_game()
    if game.started_at:
        return redirect("results" if game.ended_at else "console", code)
    return redirect("judges" if game.arranged else "players", code)


def _events(
    request: HttpRequest,
    organizer: User,
    new_form: NewEventForm | None = None,
    load_form: LoadRecordForm | None = None,
) -> HttpResponse:
    events = (
        organizer.events.filter(rehearsal_of=None)
        .annotate(head_count=Count("players"))
        .order_by("-created_at")
    )
    context = {
        "has_archive": any(event.archived for event in events),
        "events": [
            (event, event.series().only("event", "started_at", "ended_at").latest("number"))
            for event in events
        ],
        "new_form": new_form or NewEventForm(),
        "load_form": load_form or LoadRecordForm(auto_id="load-%s"),
    }
    return render(request, "organizer/events.html", context, status=400 if new_form or load_form else 200)
