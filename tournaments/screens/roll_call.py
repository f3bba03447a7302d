"""The roll call, table by table. A game without tables is called in runs of seats."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from seating import Floor
from seating.chart import Chart, Place

SEATS_IN_A_RUN = 8


@dataclass(frozen=True)
class CalledChair:
    number: int
    player: int
    name: str
    here: bool
    """As far as the app knows."""
    called: bool


@dataclass(frozen=True)
class CalledTable:
    number: int
    name: str
    chairs: list[CalledChair]

    @property
    def ready(self) -> bool:
        return all(chair.called for chair in self.chairs)

    @property
    def empty(self) -> int:
        return sum(chair.called and not chair.here for chair in self.chairs)


def roll_call(
    chart: Chart, room: Floor, names: Mapping[int, str], checked_in: Collection[int]
) -> list[CalledTable]:
    """A no-show is listed while their chair is empty, so that a slip can be put right."""
    labels = {table.label for table in room.tables[: chart.tables]}
    sitters = {
        at: p for p, at in chart.vacated.items() if p in chart.no_shows and p in names and at.table in labels
    }
    sitters |= {place: player for player, place in chart.places.items()}
    numbers, tables = {table.label: table.number for table in room.tables}, dict[int, list[CalledChair]]()

    def group(place: Place) -> int:
        return numbers[place.table] if place.table else 1 + (place.chair - 1) // SEATS_IN_A_RUN

    for place in sorted(sitters, key=lambda place: (group(place), place.chair)):
        here = (player := sitters[place]) in checked_in
        called = player not in chart.places or (here and chart.called.get(player) == place)
        tables.setdefault(group(place), []).append(
            CalledChair(place.chair, player, names[player], here, called)
        )
    return [CalledTable(number, _name(room, number, chairs), chairs) for number, chairs in tables.items()]


def _name(room: Floor, number: int, chairs: list[CalledChair]) -> str:
    if room.tables[0].label:
        return _("Table %(table)s") % {"table": room.table(number).label}
    first, last = chairs[0].number, chairs[-1].number
    words = _("Seat %(first)d") if first == last else _("Seats %(first)d to %(last)d")
    return words % {"first": first, "last": last}
