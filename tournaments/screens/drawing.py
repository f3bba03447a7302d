"""The circle's geometry, in a square from -500 to 500. Leftward is clockwise, as seen from above."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, degrees, pi, sin, tau

from tournaments.screens.cards import TurnCard
from tournaments.screens.floor_plan import EDGE
from tournaments.screens.labels import fit, set_in, width
from tournaments.screens.scene import Scene
from tournaments.words.phrases import number

MOST_LEVEL_NAMES = 12
MOST_NAMES_ON_A_PHONE = 48
MOST_NAMES = 110
CLOSED_UP_EVERY = 20
"""Departures, in a circle too large for names. Closing it up moves every seat on every screen."""
NAME_EMS = 7.5
LEVEL_NAME = 225
INTO_A_CORNER = 580
SMALLEST_TYPE = {True: 17, False: 24}
"""On a wide screen, and on a phone."""


@dataclass(frozen=True)
class Label:
    text: str
    transform: str
    anchor: str
    size: int


@dataclass(frozen=True)
class DrawnSeat:
    player: int
    place: int
    at: str
    departed: bool
    points: str
    labels: list[Label]


@dataclass(frozen=True)
class DrawnFlag:
    at: str
    seat_at: str
    attack: str


class Drawing:
    """Seats that count, evenly spaced. The more there are, the less is shown for each."""

    def __init__(self, scene: Scene, wide: bool) -> None:
        self.scene, self.smallest = scene, SMALLEST_TYPE[wide]
        self.players = _counting(scene)
        self.index = {player: index for index, player in enumerate(self.players)}
        count = max(len(self.players), 1)
        self.seat_angle = tau / count
        self.level = count <= MOST_LEVEL_NAMES
        self.named = count <= (MOST_NAMES if wide else MOST_NAMES_ON_A_PHONE)
        if self.level:
            self.font = 42 if count <= 8 else 38
            names = (self._level(scene.names[player]) for player in self.players)
            widest = max((size * width(line) for lines, size in names for line in lines), default=0)
            self.radius = min(340, round(EDGE - 44 - widest))
        elif self.named:
            ems = min(NAME_EMS, 0.3 + max(width(scene.names[player]) for player in self.players))
            # The largest type at which the names both clear each other and end inside the square.
            self.font = min(31, round(0.8 * self.seat_angle * EDGE / (1 + 0.8 * self.seat_angle * ems)))
            self.radius = round((EDGE - ems * self.font - 8) / (1 + min(0.43 * self.seat_angle, 0.1)))
        else:
            self.font, self.radius = 30, 420
        self.dot = round(min(30 if self.level else 26, 0.43 * self.seat_angle * self.radius), 1)
        self.flag = round(
            min(30, max(1.15 * self.dot, 1.2 * self.seat_angle * (self.radius - 60) * (count > 60))), 1
        )
        self.flag_radius = self.radius - self.dot - self.flag - 10
        self.inner = round(self.flag_radius - self.flag - 18)

    @property
    def geometry(self) -> object:
        """In one layout, two drawings with the same have the same flags."""
        return self.radius, self.dot, self.flag

    @property
    def points_font(self) -> int:
        return round(self.dot * 1.25)

    @property
    def flag_scale(self) -> str:
        """Flags are drawn with a radius of 10."""
        return f"{self.flag / 10:.2f}"

    @property
    def centre_scale(self) -> str:
        """The centre is drawn with a radius of 100."""
        return f"{self.inner / 100:.2f}"

    @property
    def halo(self) -> str:
        return f"{self.dot * 1.08:.1f}"

    @property
    def reach(self) -> str:
        """The radius of a seat's tap target."""
        return f"{min(70, self.seat_angle * self.radius / 2):.1f}"

    def seats(self) -> list[DrawnSeat]:
        return [self.seat(index, player) for index, player in enumerate(self.players)]

    def seat(self, index: int, player: int) -> DrawnSeat:
        scene = self.scene
        points = scene.points[player] if scene.started and self.dot > 9 else None
        departed = scene.running and not scene.circle.ring.is_living(player)
        at, labels = self._point(index, self.radius), self._labels(index, player)
        return DrawnSeat(player, index, at, departed, number(points) if points else "", labels)

    def flag_of(self, card: TurnCard) -> DrawnFlag:
        index = self.index[card.flag_at]
        at, seat_at = self._point(index, self.flag_radius), self._point(index, self.radius)
        return DrawnFlag(at, seat_at, attack=f"{degrees(index * self.seat_angle):.1f}")

    def _point(self, index: float, radius: float, drop: float = 0) -> str:
        angle = index * self.seat_angle
        return f"translate({radius * sin(angle):.0f} {drop - radius * cos(angle):.0f})"

    def _level(self, name: str) -> tuple[list[str], int]:
        depth = (2 if len(self.players) <= 8 else 1.5) * self.font
        return set_in(name, LEVEL_NAME, depth, self.font, self.smallest, self.scene.names.values())

    def _labels(self, index: int, player: int) -> list[Label]:
        name, angle = self.scene.names[player], index * self.seat_angle
        outside = self.radius + self.dot + 8
        if self.level:
            across = sin(angle)
            anchor = "middle" if abs(across) < 0.1 else "start" if across > 0 else "end"
            lines, size = self._level(name)
            # The block of lines grows away from the ring.
            first = size * (-cos(angle) * len(lines) / 2 - (len(lines) - 1) / 2)
            return [
                Label(line, self._point(index, outside + 4, first + row * size), anchor, size)
                for row, line in enumerate(lines)
            ]
        if self.named:
            upside_down = angle > pi
            turn = degrees(angle) + (90 if upside_down else -90)
            transform = f"{self._point(index, outside)} rotate({turn:.1f})"
            across, along = sorted([abs(sin(angle)), abs(cos(angle))])
            length = min(INTO_A_CORNER, (EDGE - self.font * across) / along) - outside
            depth = 0.95 * self.seat_angle * outside
            lines, size = set_in(name, length, depth, self.font, self.smallest, self.scene.names.values())
            return [
                Label(
                    line,
                    f"{transform} translate(0 {size * (row - (len(lines) - 1) / 2) * 0.9:.0f})",
                    "end" if upside_down else "start",
                    size,
                )
                for row, line in enumerate(lines)
            ]
        every = -(-len(self.players) // 24)
        if index % every or index > len(self.players) - every:
            return []
        floor = self.scene.floor
        place = floor.table(floor.chairs[player].table).label if floor else self.scene.short_place(player)
        return [Label(fit(place, 2.2), self._point(index, outside + 26), "middle", self.font)]


def _counting(scene: Scene) -> Sequence[int]:
    if not scene.started:
        return [player for player, _, _ in scene.seating]
    ring = scene.circle.ring
    if scene.over:
        return scene.circle.seats
    gone = sorted(ring.departed, key=lambda player: scene.melee.departures[player].order)
    if ring.living_count > MOST_NAMES:
        del gone[len(gone) - len(gone) % CLOSED_UP_EVERY :]
    hidden = set(gone).difference(ring.holders)
    return [player for player in ring.seats if player not in hidden]
