"""The front page: an organizer's events, or the box for a typed code."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tournaments.access import first_organizer_token
from tournaments.actions.events import create_event
from tournaments.addresses import is_loopback
from tournaments.forms.events import NewEventForm
from tournaments.game_settings import for_new_event
from tournaments.live.lanes import DOOR, STAFF
from tournaments.views.serving import served_in
from tournaments.views.side_games import pages_instead_of_the_circles
from tournaments.views.visits import visit


@served_in(DOOR)
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        return events_page(request, request.user)
    context = {
        "needs_account": first_organizer_token() is not None,
        "on_the_laptop": is_loopback(f"http://{request.get_host()}"),
    }
    return render(request, "join.html", context)


@served_in(STAFF)
@require_POST
@login_required(redirect_field_name=None)
def new_event(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = NewEventForm(request.POST)
    if not form.is_valid():
        return events_page(request, request.user, 400, new_form=form)
    data = form.cleaned_data
    event = create_event(request.user, data["name"], for_new_event(data["preset"]), data["time_zone"])
    return redirect("players", event.code)


@served_in(STAFF)
@require_safe
def next_page(request: HttpRequest, code: str) -> HttpResponse:
    """Whatever this event's organizer has to do next."""
    event = visit(request, code).event
    if pages := pages_instead_of_the_circles(event):
        return redirect(pages.organize, code)
    game = event.current_game()
    if game.started_at:
        return redirect("results" if game.ended_at else "console", code)
    return redirect("judges" if game.arranged else "players", code)


def events_page(request: HttpRequest, organizer: User, status: int = 200, **extra: object) -> HttpResponse:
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
        "new_form": NewEventForm(),
    }
    return render(request, "organizer/events.html", context | extra, status=status)
