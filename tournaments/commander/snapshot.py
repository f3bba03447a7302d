"""What the log and snapshot of a game of Commander MELEE hold, besides the engine's own."""

from dataclasses import dataclass
from typing import Literal

from scoring import commander
from scoring.commander import HouseRules, actions
from seating import PlayerId
from tournaments.models import Game
from tournaments.stored import codec
from tournaments.stored.entries import Rename, Rewind

COMMANDER_MELEE = "commander-melee"
MOST_CHANGE = 9999
"""To a counter, in one tap."""


@dataclass(frozen=True)
class PodStart:
    rules: HouseRules
    pods: tuple[tuple[PlayerId, ...], ...]


@dataclass(frozen=True)
class PodSnapshot:
    game: commander.Game
    format: Literal[1] = 1


PodAction = actions.Action | PodStart | Rewind | Rename


def state_of(game: Game) -> commander.Game:
    return codec.load_snapshot(PodSnapshot, game.snapshot_data).game
