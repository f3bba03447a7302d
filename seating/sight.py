"""Which chairs are in sight of each other, and the fewest moves that bring all neighbours into sight."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from seating.floor import Chair, Floor

MOST_EMPTY_CHAIRS = 2
"""With more between them, neighbours are out of each other's sight."""
FIRST_REACH = 8
"""How many players on each side of a gap may be asked to move, unless it takes more."""
A_MOVE = 10_000
"""Against the squares of the distances between neighbours, which only break ties: even ones last longest."""

Seated = tuple[int, "Seated | None"]
"""A place, and those before it."""


class Sight:
    """A place is an index into the floor's order. One that is past its end has gone round again."""

    def __init__(self, floor: Floor) -> None:
        self.floor, self.size = floor, len(floor.order)

    @cached_property
    def along(self) -> list[tuple[int, int, int]]:
        """Each place's line, its side, and how far along the line it is. Facing chairs are equally far."""
        found = {}
        for line, tables in enumerate(self.floor.lines):
            start = 0
            for table in tables:
                for side, numbers in enumerate(table.sides):
                    for step, number in enumerate(numbers[::-1] if side else numbers):
                        found[Chair(table.number, number)] = line, side, start + step
                start += max(map(len, table.sides))
        return [found[chair] for chair in self.floor.order]

    def empty_between(self, right: int, left: int) -> int:
        """Round the end of a row, neighbours look across the table, so only the way along it counts."""
        steps = (left - right - 1) % self.size
        right, left = right % self.size, left % self.size
        (line, side, here), (other_line, other_side, there) = self.along[right], self.along[left]
        round_an_end = side != other_side if right < left else len(self.floor.lines) == 1
        if self.floor.shape == "ring" or line != other_line or not round_an_end:
            return steps
        return min(steps, max(0, abs(here - there) - 1))

    def gaps(self, places: Sequence[int]) -> list[int]:
        """Indexes of those of the sorted places whose left neighbour is out of sight."""
        pairs = zip(places, [*places[1:], *places[:1]], strict=True)
        return [index for index, pair in enumerate(pairs) if self.empty_between(*pair) > MOST_EMPTY_CHAIRS]

    def closed(self, places: Sequence[int]) -> list[int] | None:
        """New places for the same players with no gap, or None if there are too many chairs for that."""
        count, gaps, reach = len(places), self.gaps(places), FIRST_REACH
        while True:
            free = {(gap + step) % count for gap in gaps for step in range(1 - reach, reach + 1)}
            if len(free) == count:
                anchors = range(0, count, 1 + count // (4 * FIRST_REACH) * FIRST_REACH)
                found = [best for anchor in anchors if (best := self._cheapest(places, anchor, free))]
                return min(found)[1] if found else None
            if best := self._cheapest(places, next(n for n in range(count) if n not in free), free):
                return best[1]
            reach *= 2

    def _cheapest(self, places: Sequence[int], anchor: int, free: set[int]) -> tuple[int, list[int]] | None:
        """Going round once from a player who stays, with the cheapest way so far to each place."""
        count, end = len(places), places[anchor] + self.size
        ways: dict[int, tuple[int, Seated | None]] = {places[anchor]: (0, None)}
        for index in range(anchor + 1, anchor + count + 1):
            own = places[index % count] + self.size * (index // count)
            stays = index % count not in free or index == anchor + count
            onward: dict[int, tuple[int, Seated | None]] = {}
            for last, (cost, seated) in ways.items():
                for place in [own] if stays else self._ahead(last):
                    empty = self.empty_between(last, place)
                    total = cost + A_MOVE * (place != own) + empty**2
                    if (
                        last < place <= end
                        and empty <= MOST_EMPTY_CHAIRS
                        and (place not in onward or total < onward[place][0])
                    ):
                        onward[place] = total, (place, seated)
            ways = onward
        if end not in ways:
            return None
        (cost, seated), new = ways[end], list(places)
        for index in range(anchor + count, anchor, -1):
            assert seated
            new[index % count], seated = seated[0] % self.size, seated[1]
        return cost, new

    def _ahead(self, place: int) -> Iterator[int]:
        """Those that may be in sight: the next few, and across a row the few that face it."""
        near = MOST_EMPTY_CHAIRS + 1
        yield from range(place + 1, place + near + 1)
        line, _side, along = self.along[place % self.size]
        for other in () if self.floor.shape == "ring" else range(along - near, along + near + 1):
            yield from (place + (each - place) % self.size for each in self._at.get((line, other), ()))

    @cached_property
    def _at(self) -> dict[tuple[int, int], list[int]]:
        places: dict[tuple[int, int], list[int]] = {}
        for place, (line, _side, along) in enumerate(self.along):
            places.setdefault((line, along), []).append(place)
        return places
