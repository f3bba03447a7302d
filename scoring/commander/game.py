"""The state of a game. Every class here is immutable, and is stored by its field names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from scoring.commander.actions import Relocate, Report
from scoring.commander.counters import STARTING_LIFE, Counters
from seating import PlayerId
from seating.pods import Pods

LIFE_PER_EMBLEM = 5
HAND = 7

Gift = Literal["extra", "instead"]
PodWinner = Literal["last-standing", "both-blows"]
Part = Literal["winner", "loser", "drawn", "survivor"]
Emblems = Mapping[PlayerId, int]


@dataclass(frozen=True)
class HouseRules:
    gift: Gift = "extra"
    """A given emblem is in addition to the victim's own, or takes its place."""
    least_life: int = 5
    least_hand: int = 3
    pod_winner: PodWinner = "last-standing"
    """Under `both-blows`, a last player who did not deal both crosses as they are: a survivor."""

    def life(self, emblems: int) -> int:
        return max(self.least_life, STARTING_LIFE - LIFE_PER_EMBLEM * emblems)

    def cards_to_bottom(self, emblems: int) -> int:
        return min(emblems, HAND - self.least_hand)

    def wins_pod(self, last: PlayerId, dealers: Iterable[PlayerId | None]) -> bool:
        """`dealers` are those who knocked out the other two."""
        return self.pod_winner == "last-standing" or all(dealer == last for dealer in dealers)


@dataclass(frozen=True)
class Fate:
    """What a relocation does to one player."""

    player: PlayerId
    part: Part
    pod: int
    """The one that they are in afterwards."""
    seat_of: PlayerId | None = None
    """Whose seat they take, if they cross."""
    life: int | None = None
    """Their new total, if they are reset."""
    bottom: int = 0
    combo: bool = False
    may_play_now: bool = False


@dataclass(frozen=True)
class Before:
    """What it takes to open a pause again."""

    pods: Pods
    emblems: Emblems
    counters: Mapping[PlayerId, Counters]
    reports: Mapping[int, Report]


@dataclass(frozen=True)
class Relocation:
    number: int
    action: Relocate
    before: Before
    emblems: Emblems
    fates: tuple[Fate, ...]
    """None at all if it ended the game."""


@dataclass(frozen=True)
class Game:
    rules: HouseRules
    pods: Pods
    emblems: Emblems
    counters: Mapping[PlayerId, Counters]
    reports: Mapping[int, Report] = field(default_factory=dict)
    """By pod. While there is one, play is pausing."""
    relocations: Mapping[int, Relocation] = field(default_factory=dict)
    """By number, from 1."""
    ending: Literal["emblems", "time"] | None = None

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def latest(self) -> Relocation | None:
        return self.relocations.get(len(self.relocations))

    def reset_since(self, player: PlayerId, relocations: int) -> bool:
        """Whether their counters were reset after that many relocations."""
        later = (each for number, each in self.relocations.items() if number > relocations)
        return any(fate.player == player and fate.life is not None for each in later for fate in each.fates)
