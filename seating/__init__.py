"""The circle and its markers: plain Python with no clock, no I/O and no dice."""

from seating import actions, outcomes
from seating.circle import Circle, Marker, Turn
from seating.judges import share_markers
from seating.outlook import blocker, close_turns, reach, turns_at_risk
from seating.play import apply, rewind, start
from seating.refusals import Reason, Refusal
from seating.ring import LEFT, RIGHT, PlayerId
from seating.rules import Rules

__all__ = [
    "LEFT",
    "RIGHT",
    "Circle",
    "Marker",
    "PlayerId",
    "Reason",
    "Refusal",
    "Rules",
    "Turn",
    "actions",
    "apply",
    "blocker",
    "close_turns",
    "outcomes",
    "reach",
    "rewind",
    "share_markers",
    "start",
    "turns_at_risk",
]
