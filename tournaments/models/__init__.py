"""Rows only. Everything that changes them is in `tournaments.actions`."""

from tournaments.models.events import Event, Player
from tournaments.models.games import Elimination, Game, LogEntry, Seat
from tournaments.models.incidents import Call, Note
from tournaments.models.staff import Cover, Judge, Pass, Role

__all__ = [
    "Call",
    "Cover",
    "Elimination",
    "Event",
    "Game",
    "Judge",
    "LogEntry",
    "Note",
    "Pass",
    "Player",
    "Role",
    "Seat",
]
