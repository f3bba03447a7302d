"""What a league reads from each of its events."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.core.cache import cache
from django.db.models import Min

from scoring.league import Result
from tournaments.log.formats import format_of
from tournaments.models import GRAND_MELEE, Event, Game, League
from tournaments.screens.series import Series


def counted_games(event: Event) -> list[Game]:
    """Its Grand Melee, or its side games if none has started."""
    started = event.games.exclude(started_at=None).order_by("number")
    return list(started.filter(format=GRAND_MELEE) or started)


def result_rows(event: Event, finished: list[Game]) -> list[Result]:
    """One for each player who turned up."""
    if finished and finished[0].format != GRAND_MELEE:
        totals = format_of(finished[0]).totals(finished)
        return [Result(total.player, total.place, total.points, False) for total in totals]
    series = Series(event, finished, awards=[], names={}, expected=0)
    return [
        Result(total.player, total.place, total.points, total.player not in series.eligible)
        for total in series.totals
        if total.player in series.took_part
    ]


@dataclass(frozen=True)
class Night:
    number: int
    event: Event
    started_at: datetime | None

    @property
    def day(self) -> date | None:
        return self.started_at.astimezone(self.event.zone).date() if self.started_at else None

    @cached_property
    def _read(self) -> tuple[list[Result], bool]:
        """Kept until the event changes, since a season's snapshots are slow to read."""
        key = f"night-{self.event.code}"
        version, results, running = cache.get(key, (None, [], False))
        if version != self.event.version:
            games = counted_games(self.event)
            finished = [game for game in games if game.ended_at]
            results, running = result_rows(self.event, finished), len(finished) < len(games)
            cache.set(key, (self.event.version, results, running), timeout=None)
        return results, running

    @property
    def results(self) -> list[Result]:
        return self._read[0]

    @property
    def running(self) -> bool:
        return self._read[1]


def nights_of(league: League) -> list[Night]:
    """In the order of play, and then those yet to start."""
    events = list(league.events.annotate(began=Min("games__started_at")))
    events.sort(key=lambda event: (event.began is None, event.began or event.created_at, event.pk))
    return [Night(number, event, event.began) for number, event in enumerate(events, start=1)]
