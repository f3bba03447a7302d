"""What the log can hold besides the engines' actions."""

from __future__ import annotations

from dataclasses import dataclass

from scoring import Action, Outcome
from seating import Floor, PlayerId
from seating.checklist import TickOff
from seating.floor import Moved
from seating.moves import MovePlayers
from tournaments.game_settings import GameSettings


@dataclass(frozen=True)
class Start:
    settings: GameSettings
    seats: tuple[PlayerId, ...]
    seed: int | None = None
    floor: Floor | None = None


@dataclass(frozen=True)
class Rewind:
    to: int
    """The game goes back to how it stood just after the entry with this number."""


@dataclass(frozen=True)
class TakeBackCatchUp:
    to: int
    """The markers that the entry after this one caught up go back to where they were."""


@dataclass(frozen=True)
class Rename:
    player: PlayerId
    was: str
    name: str


@dataclass(frozen=True)
class AddTime:
    """To the player's running turn."""

    player: PlayerId
    seconds: int


@dataclass(frozen=True)
class TakeMinute:
    """Once a turn, for after a long combat."""

    player: PlayerId


Logged = Action | MovePlayers | TickOff | Start | Rewind | TakeBackCatchUp | Rename | AddTime | TakeMinute
Happened = Outcome | Moved
