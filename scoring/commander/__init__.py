"""Commander MELEE: pods that trade players, and Knocked Out emblems."""

from scoring.commander import actions
from scoring.commander.counters import Counters
from scoring.commander.game import Fate, Game, HouseRules, Relocation
from scoring.commander.play import Outcome, apply, pods_to_draw_from, start
from scoring.commander.standings import Standing, standings, winners

__all__ = [
    "Counters",
    "Fate",
    "Game",
    "HouseRules",
    "Outcome",
    "Relocation",
    "Standing",
    "actions",
    "apply",
    "pods_to_draw_from",
    "standings",
    "start",
    "winners",
]
