"""The floor map's geometry, in the same square as the circle."""

from dataclasses import dataclass
from itertools import groupby
from math import cos, degrees, pi, sin, tau

from seating import Floor
from seating.floor import Chair, Table
from tournaments.screens.cards import TurnCard
from tournaments.screens.drawing import EDGE, MOST_NAMES, MOST_NAMES_ON_A_PHONE, Label
from tournaments.screens.labels import fit, width
from tournaments.screens.scene import Scene

# Rows are measured in chairs' widths.
TABLE_GAP = 0.3
ROW_DEPTH = 3.9
NAME_LENGTH = 3.8
NAME_SIZE = 0.66
WIDEST_CHAIR = 84


@dataclass(frozen=True)
class DrawnTable:
    outline: str
    label: str
    at: str
    font: int


@dataclass(frozen=True)
class DrawnChair:
    at: str
    player: int | None
    moving: bool
    label: Label | None


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    outward: float
    """The direction away from the table, clockwise from straight up."""

    def at(self, further: float = 0) -> str:
        x, y = self.x + further * sin(self.outward), self.y - further * cos(self.outward)
        return f"translate({x:.0f} {y:.0f})"


class FloorMap:
    def __init__(self, scene: Scene, floor: Floor, wide: bool) -> None:
        self.scene, self.floor = scene, floor
        self.spots: dict[Chair, Spot] = {}
        self.tables: list[DrawnTable] = []
        self.pitch = self.font = self.name_length = 0.0
        if floor.shape == "ring":
            self._lay_ring(len(floor.order) <= (MOST_NAMES if wide else MOST_NAMES_ON_A_PHONE))
        else:
            self._lay_rows(smallest_font=17 if wide else 26)

    @property
    def geometry(self) -> object:
        """In one layout, two maps with the same have the same flags."""
        return self.pitch, self.font

    @property
    def dot(self) -> str:
        return f"{self.pitch * 0.42:.1f}"

    @property
    def flag_scale(self) -> str:
        return f"{self.pitch * 0.047:.2f}"

    def chairs(self) -> list[DrawnChair]:
        scene, floor = self.scene, self.floor
        seated = {
            floor.chairs[player]: player for player in (scene.circle.living if scene.started else scene.seats)
        }
        moving = {moved.player for moved in scene.checklist.moving} if scene.checklist else set()
        return [
            DrawnChair(spot.at(), player, player in moving, self._label(spot, player))
            for chair, spot in self.spots.items()
            for player in [seated.get(chair)]
        ]

    def flag_of(self, card: TurnCard) -> str:
        """Where it stands. Nowhere, for a departed player whose table has gone.

        If someone has taken a departed player's chair, it stands on the table in front of it.
        """
        chairs, ring = self.floor.chairs, self.scene.circle.ring
        if (spot := self.spots.get(chair := chairs[card.flag_at])) is None:
            return ""
        taken = not ring.is_living(card.flag_at) and any(chairs[p] == chair for p in self.scene.circle.living)
        return spot.at(-self.pitch if taken else 0)

    def _label(self, spot: Spot, player: int | None) -> Label | None:
        if player is None or not self.font:
            return None
        flipped = spot.outward >= pi
        transform = (
            f"{spot.at(self.pitch * 0.6)} rotate({degrees(spot.outward) + (90 if flipped else -90):.1f})"
        )
        return Label(
            fit(self.scene.names[player], self.name_length / self.font),
            transform,
            "end" if flipped else "start",
        )

    def _add_table(self, table: Table, outline: str, centre: Spot, length: float, depth: float) -> None:
        font = min(depth * 0.8, length * 0.9 / width(table.label), 60)
        self.tables.append(DrawnTable(outline, table.label, centre.at(), round(font)))

    def _lay_rows(self, smallest_font: int) -> None:
        """Every other row runs back the way that the one before came."""
        rows = [list(tables) for _, tables in groupby(self.floor.standing, key=lambda table: table.row)]
        longest = max(sum(_length(table) + TABLE_GAP for table in row) for row in rows)
        for depth in (ROW_DEPTH + 2 * NAME_LENGTH, ROW_DEPTH + 0.6):
            self.pitch = pitch = min(2 * EDGE / longest, 2 * EDGE / (depth * len(rows)), WIDEST_CHAIR)
            if depth > ROW_DEPTH + 1 and pitch * NAME_SIZE >= smallest_font:
                self.font, self.name_length = min(pitch * NAME_SIZE, 40), pitch * NAME_LENGTH
                break
        for index, row in enumerate(rows):
            way, y = (-1 if index % 2 else 1), (index - (len(rows) - 1) / 2) * depth * pitch
            along = (TABLE_GAP - longest) / 2
            for table in row:
                length = _length(table)
                start, end = way * along * pitch, way * (along + length) * pitch
                outline = f"M{start:.0f} {y - 0.7 * pitch:.0f}H{end:.0f}v{1.4 * pitch:.0f}H{start:.0f}z"
                self._add_table(table, outline, Spot((start + end) / 2, y, 0), length * pitch, 1.4 * pitch)
                for side, numbers in enumerate(table.sides):
                    up = way * (-1 if side else 1)
                    for place, number in enumerate(reversed(numbers) if side else numbers):
                        x = start + (end - start) * (place + 0.5) / len(numbers)
                        self.spots[Chair(table.number, number)] = Spot(
                            x, y - up * 1.3 * pitch, 0 if up > 0 else pi
                        )
                along += length + TABLE_GAP

    def _lay_ring(self, named: bool) -> None:
        tables = self.floor.standing
        chair_angle = tau / (len(self.floor.order) + TABLE_GAP * len(tables))
        radius = 290 if named else 465
        self.pitch = min(chair_angle * radius, 60)
        if named:
            self.font, self.name_length = min(31, self.pitch * 0.85), EDGE - radius - self.pitch * 0.6
        outer = radius - self.pitch * 0.6
        inner, along = outer - 56, 0.0

        def corner(angle: float, distance: float) -> str:
            return f"{distance * sin(angle):.0f} {-distance * cos(angle):.0f}"

        for table in tables:
            start, end = along, along + table.seats * chair_angle
            middle, long_way = (start + end) / 2, int(end - start > pi)
            outline = (
                f"M{corner(start, outer)}A{outer:.0f} {outer:.0f} 0 {long_way} 1 {corner(end, outer)}"
                f"L{corner(end, inner)}A{inner:.0f} {inner:.0f} 0 {long_way} 0 {corner(start, inner)}z"
            )
            centre = Spot((inner + 28) * sin(middle), -(inner + 28) * cos(middle), 0)
            self._add_table(table, outline, centre, min((end - start) * inner, 56), 44)
            for place, number in enumerate(table.sides[0]):
                angle = start + (place + 0.5) * chair_angle
                self.spots[Chair(table.number, number)] = Spot(
                    radius * sin(angle), -radius * cos(angle), angle
                )
            along = end + TABLE_GAP * chair_angle


def _length(table: Table) -> int:
    return max(map(len, table.sides))
