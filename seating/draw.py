"""Drawing seats: new neighbours, first turns for those who have had fewest, pins, and friends kept apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from seating.ring import PlayerId
from seating.rules import Rules

# What each flaw costs. The draw gives way on the cheapest first.
FRIEND_IN_RANGE = 2000
SAME_NEIGHBOUR = 200
UNFAIR_FIRST_TURN = 20
NEIGHBOUR_ON_THE_OTHER_SIDE = 1
TRIES = 30_000
TRIES_FOR_EACH_PLAYER = 10
TRIES_FOR_A_LATECOMER = 30


class Dice(Protocol):
    def random(self) -> float: ...
    def shuffle(self, items: list[Any], /) -> None: ...


@dataclass(frozen=True)
class Wishes:
    rules: Rules
    earlier: Sequence[tuple[Rules, Sequence[PlayerId]]] = ()
    """The series' earlier games, as they were seated at the start."""
    pins: Mapping[PlayerId, int] = field(default_factory=dict)
    """Seats, from 1. A pin beyond the last seat, or on a seat already pinned, is passed over."""
    friends: Mapping[PlayerId, str] = field(default_factory=dict)
    """Players with the same word are kept out of each other's range."""


@dataclass(frozen=True)
class Flaws:
    friends_in_range: list[PlayerId]
    same_neighbour: list[PlayerId]
    """They have had this left neighbour before."""
    off_their_pin: list[PlayerId]


def first_seats(rules: Rules, players: int) -> range:
    """Counted from 0."""
    return range(0, rules.target(players) * rules.spacing, rules.spacing)


def draw(players: Sequence[PlayerId], wishes: Wishes, dice: Dice) -> list[PlayerId]:
    """A shuffle, improved by swaps until nothing is wrong with it or the tries run out."""
    order = sorted(players)
    dice.shuffle(order)
    seating = _Seating(order, wishes)
    free = [seat for seat, player in enumerate(seating.order) if player not in seating.pinned]
    best, cost = (seating.total(), list(seating.order)), seating.total()
    tries = TRIES + TRIES_FOR_EACH_PLAYER * len(order)
    while tries > 0 and len(free) > 1 and (flawed := [seat for seat in free if seating.cost(seat)]):
        tries -= len(free) // 10
        for seat in flawed * 4:
            other = free[int(dice.random() * len(free))]
            tries -= 1
            change = seating.swap(seat, other)
            # A small step back is sometimes the only way on.
            if change <= 0 or dice.random() < 0.5 / change:
                cost += change
            else:
                seating.trade(seat, other)
        best = min(best, (cost, list(seating.order)))
    return best[1]


def adjust(
    order: Sequence[PlayerId], players: Sequence[PlayerId], wishes: Wishes, dice: Dice
) -> list[PlayerId]:
    """A drawn seating after some have gone and others come. The rest keep their order, but for pins."""
    wanted, seated = set(players), set(order)
    adjusted = [player for player in order if player in wanted]
    newcomers = [player for player in players if player not in seated]
    if len(newcomers) > TRIES_FOR_A_LATECOMER:
        return draw(players, wishes, dice)
    for player in newcomers:
        seats = [int(dice.random() * (len(adjusted) + 1)) for _ in range(TRIES_FOR_A_LATECOMER)]
        options = (_Seating([*adjusted[:seat], player, *adjusted[seat:]], wishes) for seat in seats)
        adjusted = min(options, key=_Seating.total).order
    return _Seating(adjusted, wishes).order


def flaws(order: Sequence[PlayerId], wishes: Wishes) -> Flaws:
    seating = _Seating(order, wishes, pin=False)
    seats = list(enumerate(order))
    return Flaws(
        [player for seat, player in seats if seating.friends_near(seat)],
        [player for seat, player in seats if seating.pairs[player, order[(seat + 1) % len(order)]]],
        [player for seat, player in seats if wishes.pins.get(player, seat + 1) != seat + 1],
    )


class _Seating:
    def __init__(self, order: Sequence[PlayerId], wishes: Wishes, pin: bool = True) -> None:
        self.wishes = wishes
        seats = {wishes.pins[p] - 1: p for p in sorted(order, reverse=True) if pin and p in wishes.pins}
        seats = {seat: player for seat, player in seats.items() if seat < len(order)}
        self.pinned = set(seats.values())
        others = (player for player in order if player not in self.pinned)
        self.order = [seats[seat] if seat in seats else next(others) for seat in range(len(order))]
        self.pairs = Counter(
            pair for _, past in wishes.earlier for pair in zip(past, [*past[1:], *past[:1]], strict=True)
        )
        self.firsts = Counter(
            past[s] for rules, past in wishes.earlier for s in first_seats(rules, len(past))
        )
        self.first_seats = first_seats(wishes.rules, len(order))
        had = sorted(self.firsts[player] for player in order)
        self.fair_share = had[len(self.first_seats) - 1] if had and self.first_seats else 0

    def friends_near(self, seat: int) -> int:
        friends, size = self.wishes.friends, len(self.order)
        if (group := friends.get(self.order[seat])) is None:
            return 0
        reach = min(self.wishes.rules.range, size // 2)
        near = {(seat + step) % size for step in range(-reach, reach + 1)} - {seat}
        return sum(friends.get(self.order[other]) == group for other in near)

    def cost(self, seat: int) -> int:
        return self._alone(seat) + self._pair(seat) + self._pair(seat - 1)

    def total(self) -> int:
        seats = range(len(self.order))
        twice_counted = FRIEND_IN_RANGE * sum(map(self.friends_near, seats)) // 2
        return sum(self._alone(seat) + self._pair(seat) for seat in seats) - twice_counted

    def trade(self, first: int, second: int) -> None:
        self.order[first], self.order[second] = self.order[second], self.order[first]

    def swap(self, first: int, second: int) -> int:
        """Trades two seats, and says how that changed the total."""
        pairs = {seat % len(self.order) for seat in (first, first - 1, second, second - 1)}
        before = self._alone(first) + self._alone(second) + sum(map(self._pair, pairs))
        self.trade(first, second)
        return self._alone(first) + self._alone(second) + sum(map(self._pair, pairs)) - before

    def _alone(self, seat: int) -> int:
        over = self.firsts[self.order[seat]] - self.fair_share
        unfair = max(0, over if seat in self.first_seats else -over)
        return UNFAIR_FIRST_TURN * unfair + FRIEND_IN_RANGE * self.friends_near(seat)

    def _pair(self, seat: int) -> int:
        player, left = self.order[seat], self.order[(seat + 1) % len(self.order)]
        return (
            SAME_NEIGHBOUR * self.pairs[player, left] + NEIGHBOUR_ON_THE_OTHER_SIDE * self.pairs[left, player]
        )
