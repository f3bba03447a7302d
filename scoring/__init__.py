"""A game with its score: plain Python on top of `seating`."""

from scoring.melee import (
    Action,
    AdjustPoints,
    AmendDeparture,
    Departure,
    Melee,
    Outcome,
    Rescored,
    apply,
    rewind,
    start,
)
from scoring.rules import PRESETS, Scoring
from scoring.standings import Standing, boosters, points, standings, survivors

__all__ = [
    "PRESETS",
    "Action",
    "AdjustPoints",
    "AmendDeparture",
    "Departure",
    "Melee",
    "Outcome",
    "Rescored",
    "Scoring",
    "Standing",
    "apply",
    "boosters",
    "points",
    "rewind",
    "standings",
    "start",
    "survivors",
]
