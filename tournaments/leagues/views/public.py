"""The table and each player's page, for anyone who has the address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tournaments.leagues import exports
from tournaments.leagues.nights import Night
from tournaments.leagues.season import Season
from tournaments.leagues.views.visits import page, regular_or_404
from tournaments.live.lanes import PUBLIC
from tournaments.models import League
from tournaments.views.downloads import spreadsheet
from tournaments.views.serving import served_in
from tournaments.views.side_games import pages_instead_of_the_circles


@served_in(PUBLIC)
@require_safe
def table(request: HttpRequest, league_code: str) -> HttpResponse:
    season = _season(league_code)
    return page(request, "table", season, nights=[(night, _route(night, season)) for night in season.nights])


@served_in(PUBLIC)
@require_safe
def player(request: HttpRequest, league_code: str, player_id: int) -> HttpResponse:
    season = _season(league_code)
    return page(request, "player", season, row=season.row(regular_or_404(season, player_id)))


@served_in(PUBLIC)
@require_safe
def download(request: HttpRequest, league_code: str, kind: str) -> HttpResponse:
    season = _season(league_code)
    return spreadsheet(exports.table(season), kind, season.league, "-table")


def _season(code: str) -> Season:
    return Season(get_object_or_404(League, code=code), public=True)


def _route(night: Night, season: Season) -> str | None:
    """To its results, or beforehand to its public page once that has a day."""
    if night.event.short_names != season.short_names:
        return None  # Its own pages would give away the names that are shortened here.
    if night.results:
        return pages.games if (pages := pages_instead_of_the_circles(night.event)) else "watch"
    return "about" if night.event.starts_at and not night.started_at else None
