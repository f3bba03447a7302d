"""Rows only. Everything that changes them is in `tournaments.actions`."""

from tournaments.models.events import Event, Player
from tournaments.models.games import Elimination, Game, LogEntry, Seat
from tournaments.models.staff import Cover, Judge, Pass, Role

__all__ = ["Cover", "Elimination", "Event", "Game", "Judge", "LogEntry", "Pass", "Player", "Role", "Seat"]
