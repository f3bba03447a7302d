"""What the log can hold besides the engines' actions."""

from dataclasses import dataclass

from scoring import Action
from seating import PlayerId, actions
from tournaments.game_settings import GameSettings


@dataclass(frozen=True)
class Start:
    settings: GameSettings
    seats: tuple[PlayerId, ...]
    seed: int | None = None


@dataclass(frozen=True)
class Rewind:
    to: int
    """The game goes back to how it stood just after the entry with this number."""


@dataclass(frozen=True)
class Rename:
    player: PlayerId
    was: str
    name: str


Logged = Action | Start | Rewind | Rename

ASIDES = (Rewind, Rename, actions.Pause, actions.Resume)
"""Entries that are no move in the game: undo passes over them, and a rewind leaves names and pauses alone."""
