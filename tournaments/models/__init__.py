"""Rows only. Everything that changes them is in `tournaments.actions`."""

from tournaments.models.events import Event, Invitation, Player, Upload
from tournaments.models.games import GRAND_MELEE, Elimination, Game, LogEntry, Seat
from tournaments.models.incidents import Call, Note, PlayerReport
from tournaments.models.leagues import Identity, League
from tournaments.models.prizes import Award, Handout
from tournaments.models.staff import Cover, Judge, Pass, Role

__all__ = [
    "GRAND_MELEE",
    "Award",
    "Call",
    "Cover",
    "Elimination",
    "Event",
    "Game",
    "Handout",
    "Identity",
    "Invitation",
    "Judge",
    "League",
    "LogEntry",
    "Note",
    "Pass",
    "Player",
    "PlayerReport",
    "Role",
    "Seat",
    "Upload",
]
