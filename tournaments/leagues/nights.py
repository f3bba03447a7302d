"""What a league reads from each of its events."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.core.cache import cache
from django.db.models import Min

from scoring.league import Result
from tournaments.models import Event, League
from tournaments.screens.series import Series


def result_rows(event: Event) -> Iterator[Result]:
    """One for each player who turned up, over the games that have ended."""
    series = Series(event, list(event.series().exclude(ended_at=None)), awards=[], names={}, expected=0)
    for total in series.totals:
        if total.player in series.took_part:
            yield Result(total.player, total.place, total.points, total.player not in series.eligible)


def is_running(event: Event) -> bool:
    return event.series().exclude(started_at=None).filter(ended_at=None).exists()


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
            results, running = list(result_rows(self.event)), is_running(self.event)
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
