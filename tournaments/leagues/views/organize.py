"""An organizer's leagues, and running one of them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scoring.league import LeagueScoring
from tournaments.errors import Refused
from tournaments.forms.events import NewEventForm
from tournaments.game_settings import for_new_event
from tournaments.leagues import exports
from tournaments.leagues.actions import leagues
from tournaments.leagues.forms import LeagueForm, ListForm
from tournaments.leagues.season import Season
from tournaments.leagues.views.visits import account, for_its_organizers, page, upcoming
from tournaments.live.lanes import DOOR, STAFF
from tournaments.models import League
from tournaments.names import tidy_name
from tournaments.views.downloads import spreadsheet
from tournaments.views.serving import served_in
from tournaments.views.side_games import pages_instead_of_the_circles
from tournaments.views.taps import require_valid

MOST_QUESTIONS = 10
"""At a time."""


@served_in(DOOR)
@require_http_methods(["GET", "POST"])
@login_required
def own_leagues(request: HttpRequest) -> HttpResponse:
    organizer, posted = account(request), request.method == "POST"
    form = LeagueForm(request.POST) if posted else LeagueForm.showing("", LeagueScoring())
    if form.is_valid():
        league = leagues.create_league(organizer, form.cleaned_data["name"], form.scoring)
        return redirect("organize-league", league.code)
    context = {"form": form, "leagues": organizer.leagues.annotate(nights=Count("events")).order_by("-pk")}
    return render(request, "leagues/leagues.html", context, status=400 if posted else 200)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
@for_its_organizers
def organize(request: HttpRequest, league: League) -> HttpResponse:
    posted = request.method == "POST"
    form = LeagueForm(request.POST) if posted else LeagueForm.showing(league.name, league.scoring)
    if form.is_valid():
        leagues.change_league(league.pk, form.cleaned_data["name"], form.scoring)
        messages.success(request, _("Saved. Every night is scored that way now."))
        return redirect("organize-league", league.code)
    season = Season(league, public=False)
    context = {
        "form": form,
        "first_form": NewEventForm(initial={"name": leagues.night_name(league, 1)}, auto_id="first-%s"),
        "linkable": leagues.linkable(account(request))
        .exclude(leagues=league)
        .annotate(began=Min("games__started_at"), head_count=Count("players", distinct=True)),
        "own_events": set(account(request).events.values_list("pk", flat=True)),
        "nights": [(night, pages_instead_of_the_circles(night.event)) for night in season.nights],
        "upcoming": upcoming(league, account(request)),
        "could_organize": leagues.could_organize(league),
        "questions": [
            [(season.names[each.id], each) for each in pair] for pair in season.questions[:MOST_QUESTIONS]
        ],
    }
    return page(request, "organize", season, 400 if posted else 200, **context)


@served_in(STAFF)
@require_POST
@for_its_organizers
def change_nights(request: HttpRequest, league: League) -> HttpResponse:
    require_valid(form := ListForm(request.POST))
    if going := form.cleaned_data["remove"]:
        names = list(league.events.filter(pk__in=going).values_list("name", flat=True))
        leagues.unlink(league.pk, going)
        done = _("%(night)s no longer counts. “Add events that you have” puts it back.")
        for name in names:
            messages.success(request, done % {"night": name})
    elif coming := form.cleaned_data["add"]:
        leagues.link(league.pk, account(request), coming)
    else:
        raise Refused(_("Tick the events to add."))
    return redirect("organize-league", league.code)


@served_in(STAFF)
@require_POST
@for_its_organizers
def first_night(request: HttpRequest, league: League) -> HttpResponse:
    require_valid(form := NewEventForm(request.POST))
    data = form.cleaned_data
    settings = for_new_event(data["preset"])
    event = leagues.first_night(league.pk, account(request), data["name"], settings, data["time_zone"])
    return redirect("players", event.code)


@served_in(STAFF)
@require_POST
@for_its_organizers
def next_night(request: HttpRequest, league: League) -> HttpResponse:
    event = leagues.next_night(league.pk, account(request))
    messages.success(request, _("This is the next night, with the last one's rules, room and awards."))
    return redirect("players", event.code)


@served_in(STAFF)
@require_POST
@for_its_organizers
def change_organizers(request: HttpRequest, league: League) -> HttpResponse:
    require_valid(form := ListForm(request.POST))
    leagues.change_organizers(league.pk, **form.cleaned_data)
    if request.user.pk in form.cleaned_data["remove"]:
        return redirect("leagues")
    return redirect("organize-league", league.code)


@served_in(STAFF)
@require_safe
@for_its_organizers
def download(request: HttpRequest, league: League, kind: str) -> HttpResponse:
    """With full names."""
    return spreadsheet(exports.table(Season(league, public=False)), kind, league, "-table")


@served_in(STAFF)
@require_POST
@for_its_organizers
def delete(request: HttpRequest, league: League) -> HttpResponse:
    if tidy_name(request.POST.get("name", "")).casefold() != league.name.casefold():
        raise Refused(_("That is not the league's name, so nothing was deleted."))
    leagues.delete_league(league.pk)
    messages.success(request, _("The league is deleted. Its events are as they were."))
    return redirect("leagues")
