"""The circle and its markers: plain Python with no clock, no I/O and no dice."""

from seating import actions, draw, floor, moves, outcomes, pods, table_plans
from seating.circle import Circle, Marker, Turn
from seating.floor import Floor
from seating.judges import share_posts
from seating.outlook import blocker, close_turns, reach, turns_at_risk, turns_near, turns_until
from seating.play import apply, rewind, start
from seating.refusals import Reason, Refusal
from seating.ring import LEFT, RIGHT, PlayerId
from seating.rules import Rules

__all__ = [
    "LEFT",
    "RIGHT",
    "Circle",
    "Floor",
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
    "draw",
    "floor",
    "moves",
    "outcomes",
    "pods",
    "reach",
    "rewind",
    "share_posts",
    "start",
    "table_plans",
    "turns_at_risk",
    "turns_near",
    "turns_until",
]
