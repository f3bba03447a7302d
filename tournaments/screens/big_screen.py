"""What the projector makes huge, and its lists for a circle too large for names."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from typing import Literal

from django.utils.translation import gettext as _

from scoring import Total
from tournaments.screens.cards import TurnCard
from tournaments.screens.hold_ups import LAST_OF_A_WAVE, hold_ups
from tournaments.screens.scene import Scene
from tournaments.screens.series import Prize
from tournaments.words.phrases import named

Moment = Literal["countdown", "gathering", "finale", "paused", "moves", "hold-up", "time", "playing"]
MOST_ON_THE_RING = 60
MOST_IN_A_SECTION = 8
PODIUM = 3


@dataclass(frozen=True)
class Section:
    title: str
    seats: list[tuple[int, int, str]]
    """Each player, the number of their chair or seat, and their name."""


@dataclass(frozen=True)
class Step:
    """Of the podium."""

    title: str
    who: str
    total: Total
    goods: str


@dataclass(frozen=True)
class BigScreen:
    scene: Scene

    @property
    def moment(self) -> Moment:
        scene = self.scene
        if not scene.started:
            return "countdown" if scene.building_until else "gathering"
        if scene.over:
            return "finale"
        if scene.checklist:
            return "moves"
        if scene.circle.paused:
            return "paused"
        if self.holding_up:
            return "hold-up"
        return "time" if scene.circle.time_called else "playing"

    @cached_property
    def holding_up(self) -> list[TurnCard]:
        scene = self.scene
        if scene.in_waves and len(scene.playing) <= min(LAST_OF_A_WAVE, len(scene.cards) / 2):
            return scene.playing
        return [each.card for each in hold_ups(scene, scene.cards)[:LAST_OF_A_WAVE]]

    @property
    def in_sections(self) -> bool:
        return self.scene.running and self.scene.circle.ring.living_count > MOST_ON_THE_RING

    @property
    def sections(self) -> list[Section]:
        """By table, or without tables, in runs of seats."""
        scene, floor, sections = self.scene, self.scene.floor, []
        seats = sorted(
            (floor.chairs[p].table, floor.chairs[p].number, p) if floor else (0, scene.seat_numbers[p], p)
            for p in scene.circle.living
        )
        for table, at_the_table in groupby(seats, lambda seat: seat[0]):
            rows = [(player, number, scene.names[player]) for _table, number, player in at_the_table]
            for run in (rows[n : n + MOST_IN_A_SECTION] for n in range(0, len(rows), MOST_IN_A_SECTION)):
                title = _("From seat %(seat)d") % {"seat": run[0][1]}
                if floor:
                    title = _("Table %(table)s") % {"table": floor.table(table).label}
                sections.append(Section(title, run))
        return sections

    @property
    def podium(self) -> list[Step]:
        """A crowd that ties on no points is not on it."""
        series, steps = self.scene.series, []
        won = {prize.total.place: prize for prize in series.prizes if prize.total}
        for rows in takewhile(
            lambda tied: tied[0].place <= PODIUM and not series.is_a_crowd(tied), series.ties
        ):
            prize = won.get(place := rows[0].place)
            title = prize.title if prize else _("Place %(number)d") % {"number": place}
            who = named((row.player for row in rows), series.names, 6)
            steps.append(Step(title, who, rows[0], prize.goods if prize else ""))
        return steps

    @property
    def other_prizes(self) -> list[Prize]:
        shown = {step.total.place for step in self.podium}
        return [prize for prize in self.scene.prizes if not (prize.total and prize.total.place in shown)]
