"""A finished game from start to end, read from what was stored and never from the engine."""

import json
from dataclasses import dataclass
from decimal import Decimal

import scoring
from scoring import Melee
from tournaments.log import codec
from tournaments.log.history import History
from tournaments.log.patches import apply_patch
from tournaments.models import Game, LogEntry

MOST_ORDINARY_FRAMES = 600
PASSED_OVER = ("rewind", "rename", "add-time", "minute")


@dataclass(frozen=True)
class Frame:
    entry: LogEntry
    markers: list[tuple[int, bool]]
    """Each one's holder, and whether they are playing."""
    melee: Melee
    """With no markers or turns, and the same object for as long as nothing else in it changes."""
    points: dict[int, Decimal]


def timeline(game: Game) -> list[Frame]:
    """After each entry that stands. In a long game, only after some of those that just end a turn."""
    history, data, frames = History(game), json.loads(game.snapshot_data), list[Frame]()
    every, ledger = 1 + game.version // MOST_ORDINARY_FRAMES, None
    for entry in game.log.filter(number__lte=game.version).order_by("-number").iterator():
        stands = entry.kind not in PASSED_OVER and not history.is_rewound(entry.number)
        if stands and (entry.kind != "done" or not frames or entry.number % every == 0):
            circle = data["melee"]["circle"]
            bare = {name: circle[name] for name in ("rules", "seats", "departed", "ending")}
            if ledger != (ledger := json.dumps({**data["melee"], "circle": bare})):
                melee = codec.load(Melee, json.loads(ledger))
                points = scoring.points(melee)
            markers = [] if circle["ending"] else circle["markers"].values()
            entry.game = game
            frames.append(
                Frame(entry, [(m["player"], m["status"] == "playing") for m in markers], melee, points)
            )
        apply_patch(data, entry.back_patch)
    return frames[::-1]
