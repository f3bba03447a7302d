"""What prizes are made of, and how a tie splits them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal

CENT = Decimal("0.01")


@dataclass(frozen=True)
class Goods:
    packs: int = 0
    credit: Decimal = Decimal(0)
    things: tuple[tuple[str, int], ...] = ()
    """Each named thing, and how many of it."""

    def __bool__(self) -> bool:
        return bool(self.packs or self.credit or self.things)

    def __add__(self, other: Goods) -> Goods:
        things = Counter(dict(self.things)) + Counter(dict(other.things))
        return Goods(self.packs + other.packs, self.credit + other.credit, tuple(things.items()))

    def times(self, factor: int | Decimal) -> Goods:
        """Rounded down to whole packs, things and cents."""
        things = tuple((name, whole) for name, count in self.things if (whole := int(count * factor)))
        return Goods(int(self.packs * factor), (self.credit * factor).quantize(CENT, ROUND_DOWN), things)

    def split(self, ways: int) -> tuple[Goods, Goods]:
        """Each one's share, and what cannot be split."""
        credit = (self.credit / ways).quantize(CENT, ROUND_DOWN)
        each = tuple((name, count // ways) for name, count in self.things if count >= ways)
        left = tuple((name, count % ways) for name, count in self.things if count % ways)
        return Goods(self.packs // ways, credit, each), Goods(
            self.packs % ways, self.credit - ways * credit, left
        )
