"""What an action brought about, beyond what the action itself says."""

from dataclasses import dataclass

from seating.circle import Ending, MarkerOrder, TurnKind
from seating.ring import PlayerId


@dataclass(frozen=True)
class TurnBegan:
    turn: int
    marker: int
    player: PlayerId
    kind: TurnKind


@dataclass(frozen=True)
class TurnEnded:
    turn: int
    marker: int
    player: PlayerId


@dataclass(frozen=True)
class TurnTakenBack:
    turn: int
    marker: int
    player: PlayerId


@dataclass(frozen=True)
class TurnLost:
    player: PlayerId


@dataclass(frozen=True)
class ExtraTurnSaved:
    """It cannot be taken now, and comes just before the player's next normal turn."""

    player: PlayerId


@dataclass(frozen=True)
class MarkerStopping:
    """It plays on to the gap at that seat, and drops there."""

    marker: int
    seat: PlayerId


@dataclass(frozen=True)
class WaveBegan:
    wave: int


@dataclass(frozen=True)
class MarkerRetiring:
    marker: int


@dataclass(frozen=True)
class MarkerDropped:
    marker: int


@dataclass(frozen=True)
class MarkerAdded:
    marker: int
    player: PlayerId


@dataclass(frozen=True)
class GameEnded:
    ending: Ending


Outcome = (
    TurnBegan
    | TurnEnded
    | TurnTakenBack
    | TurnLost
    | WaveBegan
    | MarkerRetiring
    | MarkerDropped
    | MarkerAdded
    | GameEnded
    | ExtraTurnSaved
    | MarkerStopping
    | MarkerOrder
)
