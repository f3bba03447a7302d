"""The state of a game. Every class here is immutable, and is stored by its field names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from scoring.commander.actions import Relocate, Report
from scoring.commander.counters import STARTING_LIFE, Counters
from seating import PlayerId
from seating.pods import Pod, Pods, pod_of

LIFE_PER_EMBLEM = 5
HAND = 7

Gift = Literal["extra", "instead"]
PodWinner = Literal["last-standing", "both-blows"]
NobodyFree = Literal["play-on", "fewest"]
Part = Literal["winner", "loser", "drawn", "survivor"]
Emblems = Mapping[PlayerId, int]
Pause = tuple[int, int]
"""Its two pods, the lower index first."""


@dataclass(frozen=True)
class HouseRules:
    gift: Gift = "extra"
    """A given emblem is in addition to the victim's own, or takes its place."""
    least_life: int = 5
    least_hand: int = 3
    pod_winner: PodWinner = "last-standing"
    """Under `both-blows`, a last player who did not deal both crosses as they are: a survivor."""
    nobody_free: NobodyFree = "play-on"
    """Under `fewest`, whoever alone holds the fewest emblems wins, even if that is not none."""

    def life(self, emblems: int) -> int:
        return max(self.least_life, STARTING_LIFE - LIFE_PER_EMBLEM * emblems)

    def cards_to_bottom(self, emblems: int) -> int:
        return min(emblems, HAND - self.least_hand)

    def wins_pod(self, last: PlayerId, dealers: Iterable[PlayerId | None]) -> bool:
        """`dealers` are those who knocked out the others."""
        return self.pod_winner == "last-standing" or all(dealer == last for dealer in dealers)


NEW_GAME_RULES = HouseRules(nobody_free="fewest")
"""The class's own defaults are what a stored game or a record means when it is silent."""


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
    """Of the players in its two pods."""
    reports: Mapping[int, Report]


@dataclass(frozen=True)
class Relocation:
    number: int
    action: Relocate
    before: Before
    emblems: Emblems
    fates: tuple[Fate, ...]
    """None at all if it ended the game."""

    @property
    def pause(self) -> Pause:
        first, second = sorted(pod_of(self.before.pods, player) for player in self.action.turns)
        return first, second


@dataclass(frozen=True)
class Move:
    player: PlayerId
    pod: int


@dataclass(frozen=True)
class Reseating:
    """Someone came or went."""

    player: PlayerId
    came: bool
    emblems: int
    """What they hold."""
    moves: tuple[Move, ...]
    before: Mapping[int, Pod]
    after: Mapping[int, Pod]
    """This and `before` have the pods that changed."""
    relocations: int
    """The number of the latest before it."""
    left_with: tuple[int, Counters] | None = None
    """The emblems and counters of someone who has come back."""


@dataclass(frozen=True)
class Game:
    rules: HouseRules
    pods: Pods
    emblems: Emblems
    """Of everyone who has a seat."""
    counters: Mapping[PlayerId, Counters]
    reports: Mapping[int, Report] = field(default_factory=dict)
    """By pod. While a pod has one, it is pausing."""
    relocations: Mapping[int, Relocation] = field(default_factory=dict)
    """By number, from 1. One that is taken back after a later one leaves a gap."""
    ending: Literal["emblems", "time", "too-few"] | None = None
    pauses: tuple[Pause, ...] = ()
    """Read them through `open_pauses`, since a game of two pods stores none: it has only one pair."""
    gone: Emblems = field(default_factory=dict)
    """Those who went home, with what they held."""
    reseating: Reseating | None = None
    """The latest."""
    time_called: bool = False

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def latest_number(self) -> int:
        return max(self.relocations, default=0)

    @property
    def latest(self) -> Relocation | None:
        return self.relocations.get(self.latest_number)

    @property
    def in_play(self) -> list[int]:
        """The pods that have players."""
        return [index for index, pod in enumerate(self.pods) if pod.order]

    def latest_in(self, pod: int) -> Relocation | None:
        latest_first = (self.relocations[number] for number in sorted(self.relocations, reverse=True))
        return next((each for each in latest_first if pod in each.pause), None)

    def reset_since(self, player: PlayerId, relocations: int) -> bool:
        """Whether their counters were reset after the relocation with that number."""
        later = (each for number, each in self.relocations.items() if number > relocations)
        return any(fate.player == player and fate.life is not None for each in later for fate in each.fates)
