"""What can be done in a game of Commander MELEE."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from seating import PlayerId
from seating.actions import CallOffTime, EndGame

Counter = Literal["life", "poison", "tax", "damage"]


@dataclass(frozen=True)
class Knockout:
    player: PlayerId
    by: PlayerId | None = None
    give: bool = False
    """`by` hands them an emblem."""


@dataclass(frozen=True)
class Report:
    """Everyone who is out in one pod's turn, while a second pod finishes its own.

    It replaces that pod's earlier report. With nobody out, it withdraws it.
    """

    turn: PlayerId
    out: tuple[Knockout, ...]
    combo: bool = False
    """The pod was won by more than five triggers of one permanent."""
    draw: int = 0
    """A random number. It picks the second pod, where several could be."""


@dataclass(frozen=True)
class Relocate:
    """One whole pause. It needs no report, and clears those of its two pods."""

    turns: tuple[PlayerId, ...]
    out: tuple[Knockout, ...]
    drawn: tuple[PlayerId, ...] = ()
    """One from each pod with nobody, everybody or two of four out."""
    plays_now: bool = False
    """It counts only if the player drawn from a pod with nobody out was next there."""
    combos: tuple[PlayerId, ...] = ()
    """Pod winners who won by a combo."""
    by_die: bool = False
    """A real die made the draw."""


@dataclass(frozen=True)
class PlayNow:
    """The player who was just drawn, and was next in their old pod, goes first in the new one."""

    player: PlayerId


@dataclass(frozen=True)
class GiveTurn:
    player: PlayerId


@dataclass(frozen=True)
class Count:
    """Commander damage comes off life too. No counter but life goes below nought."""

    player: PlayerId
    counter: Counter
    change: int
    by: PlayerId | None = None
    """Whose commander dealt the damage."""
    partner: bool = False
    """The damage or tax is a second commander's."""


@dataclass(frozen=True)
class TakeBackRelocation:
    """Its pause is open again. Counters of players whom it did not reset stay as they are now."""

    number: int | None = None
    """By default the latest. Any other must be the latest in both its pods."""


@dataclass(frozen=True)
class Join:
    """A latecomer, or someone who had gone home, becomes the fourth player of a pod."""

    player: PlayerId
    beside: PlayerId | None = None
    """Anyone in that pod. By default it is the first pod of three."""
    drawn: tuple[PlayerId, ...] = ()
    """If every pod has four: one player from each of two, who open a new pod with them."""


@dataclass(frozen=True)
class GoHome:
    player: PlayerId
    drawn: tuple[PlayerId, ...] = ()
    """If that leaves a pod of two while the game goes on: a player from a pod of four, who takes the seat.

    With no pod of four, it is one player from each of the two pods that take in those who are left.
    """


@dataclass(frozen=True)
class TakeBackReseating:
    """The latest latecomer never came, or the latest player to go home never left."""


@dataclass(frozen=True)
class CallTime:
    """The game ends as soon as no knockout is open."""


Action = (
    Report
    | Relocate
    | PlayNow
    | GiveTurn
    | Count
    | TakeBackRelocation
    | Join
    | GoHome
    | TakeBackReseating
    | CallTime
    | EndGame
    | CallOffTime
)
