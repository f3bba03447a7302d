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
    """Everyone who is out in one pod's turn, while the other pod finishes its own.

    It replaces that pod's earlier report. With nobody out, it withdraws it.
    """

    turn: PlayerId
    out: tuple[Knockout, ...]
    combo: bool = False
    """The pod was won by more than five triggers of one permanent."""


@dataclass(frozen=True)
class Relocate:
    """One whole pause. It needs no report, and clears any."""

    turns: tuple[PlayerId, ...]
    out: tuple[Knockout, ...]
    drawn: tuple[PlayerId, ...] = ()
    """One from each pod with nobody or everybody out."""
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
    """The latest pause is open again. Counters of players whom it did not reset stay as they are now."""


Action = Report | Relocate | PlayNow | GiveTurn | Count | TakeBackRelocation | EndGame | CallOffTime
