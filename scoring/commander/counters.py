"""One player's life, poison, commander tax and commander damage."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scoring.commander.actions import Count
from seating import PlayerId, Reason, Refusal

STARTING_LIFE = 30
DEADLY_POISON = 10
DEADLY_DAMAGE = 21


@dataclass(frozen=True)
class Counters:
    life: int = STARTING_LIFE
    poison: int = 0
    tax: tuple[int, int] = (0, 0)
    """For their commander and its partner."""
    damage: Mapping[PlayerId, tuple[int, int]] = field(default_factory=dict)
    """Taken from each player's commander and its partner."""

    @property
    def worst_damage(self) -> int:
        return max((max(pair) for pair in self.damage.values()), default=0)

    @property
    def losing(self) -> bool:
        """It never knocks anyone out by itself: cards can say otherwise."""
        return self.life <= 0 or self.poison >= DEADLY_POISON or self.worst_damage >= DEADLY_DAMAGE

    def value(self, of: Count) -> int:
        """The counter that the action would change."""
        if of.counter == "damage":
            if of.by is None:
                raise Refusal(Reason.NOBODY_NAMED)
            return self.damage.get(of.by, (0, 0))[of.partner]
        return {"life": self.life, "poison": self.poison, "tax": self.tax[of.partner]}[of.counter]

    def reset(self, life: int) -> "Counters":
        return Counters(life, tax=self.tax)


@dataclass(frozen=True)
class Counted:
    was: int
    now: int


def count(counters: Counters, action: Count) -> tuple[Counters, Counted]:
    was = counters.value(action)
    now = was + action.change if action.counter == "life" else max(0, was + action.change)

    def with_it(pair: tuple[int, int]) -> tuple[int, int]:
        return (pair[0], now) if action.partner else (now, pair[1])

    if action.counter == "damage" and action.by is not None:
        damage = {**counters.damage, action.by: with_it(counters.damage.get(action.by, (0, 0)))}
        counters = replace(counters, damage=damage, life=counters.life - (now - was))
    elif action.counter == "tax":
        counters = replace(counters, tax=with_it(counters.tax))
    else:
        counters = replace(counters, life=now) if action.counter == "life" else replace(counters, poison=now)
    return counters, Counted(was, now)
