"""The real tables, and who sits in which chair."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from seating.ring import PlayerId

Shape = Literal["row", "ring"]


@dataclass(frozen=True)
class Chair:
    table: int
    number: int


@dataclass(frozen=True)
class Table:
    number: int
    """From 1, in the order in which the circle first reaches the tables."""
    label: str
    sides: tuple[tuple[int, ...], ...]
    """The chairs' numbers along each side, leftward. A table in a ring has one side."""
    row: int = 1

    @classmethod
    def of(cls, shape: Shape, number: int, label: str, chairs: int, row: int = 1) -> Table:
        """With that many chairs on each side."""
        firsts = (1, chairs + 1) if shape == "row" else (1,)
        return cls(number, label, tuple(tuple(range(first, first + chairs)) for first in firsts), row)

    @property
    def seats(self) -> int:
        return sum(map(len, self.sides))


@dataclass(frozen=True)
class Move:
    player: PlayerId
    to: Chair


@dataclass(frozen=True)
class Moved:
    player: PlayerId
    was: Chair
    to: Chair


@dataclass(frozen=True)
class Floor:
    """Several rows are one long row, folded: the circle runs out along one side and back along the other."""

    shape: Shape
    tables: tuple[Table, ...]
    slide: bool = False
    gone: tuple[int, ...] = ()
    chairs: Mapping[PlayerId, Chair] = field(default_factory=dict)
    """A departed player's is only where they last sat."""
    moving: tuple[Moved, ...] = ()
    """The confirmed moves that nobody has ticked off, in an order in which they can be made."""
    clearing: tuple[int, ...] = ()
    """Tables that are `gone`, and have yet to be carried away."""

    def table(self, number: int) -> Table:
        return self.tables[number - 1]

    @cached_property
    def standing(self) -> list[Table]:
        gone = set(self.gone)
        return [table for table in self.tables if table.number not in gone]

    @cached_property
    def order(self) -> list[Chair]:
        """The chairs of the standing tables, leftward."""
        out = [Chair(table.number, number) for table in self.standing for number in table.sides[0]]
        back = [Chair(t.number, n) for t in reversed(self.standing) for side in t.sides[1:] for n in side]
        return out + back

    @cached_property
    def position(self) -> dict[Chair, int]:
        return {chair: index for index, chair in enumerate(self.order)}

    def side(self, chair: Chair) -> int:
        return int(chair.number not in self.table(chair.table).sides[0])

    def between(self, right: Chair, left: Chair) -> list[Chair]:
        """The chairs passed on the way leftward. From a chair to itself, that is all the others."""
        start, size = self.position[right], len(self.order)
        steps = (self.position[left] - start - 1) % size
        return [self.order[(start + step) % size] for step in range(1, steps + 1)]

    def seats_in_order(self, players: Sequence[PlayerId]) -> bool:
        """Whether they have a standing chair each, and going round the floor meets them in this order."""
        places = [self.position.get(self.chairs[player], -1) for player in players]
        wraps = sum(after <= before for before, after in zip(places, places[1:] + places[:1], strict=True))
        return -1 not in places and wraps <= 1


def set_out(room: Floor, players: Sequence[PlayerId]) -> Floor | None:
    """Spread the players evenly over as few of the tables as will do. None if they do not fit."""
    needed, seats = 0, 0
    while seats < max(len(players), 1):
        if needed == len(room.tables):
            return None
        seats += room.tables[needed].seats
        needed += 1
    floor = replace(room, tables=room.tables[:needed])
    return replace(floor, chairs={p: floor.order[i * seats // len(players)] for i, p in enumerate(players)})
