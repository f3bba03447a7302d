"""A game with its score: plain Python on top of `seating`."""

from scoring import commander, prizes
from scoring.ledger import Departure, Rescored
from scoring.melee import (
    Action,
    AdjustPoints,
    AmendDeparture,
    LateDeparture,
    LeftEarlier,
    Melee,
    Outcome,
    SomeoneElseLeft,
    apply,
    rewind,
    start,
)
from scoring.rules import PRESETS, Scoring
from scoring.series import Total, totals
from scoring.standings import Standing, boosters, points, standings, survivors

__all__ = [
    "PRESETS",
    "Action",
    "AdjustPoints",
    "AmendDeparture",
    "Departure",
    "LateDeparture",
    "LeftEarlier",
    "Melee",
    "Outcome",
    "Rescored",
    "Scoring",
    "SomeoneElseLeft",
    "Standing",
    "Total",
    "apply",
    "boosters",
    "commander",
    "points",
    "prizes",
    "rewind",
    "standings",
    "start",
    "survivors",
    "totals",
]
