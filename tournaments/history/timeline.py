"""A finished game from start to end, read from what was stored and never from the engine."""

import json
from dataclasses import dataclass
from decimal import Decimal

import scoring
from scoring import Melee
from tournaments.live.lanes import give_way
from tournaments.log.history import History
from tournaments.models import Game, LogEntry
from tournaments.stored import codec
from tournaments.stored.patches import apply_patch

MOST_ORDINARY_STILLS = 600


@dataclass(frozen=True)
class Still:
    entry: LogEntry
    markers: list[tuple[int, bool]]
    """Each one's holder, and whether they are playing."""
    melee: Melee
    """With no markers or turns, and the same object for as long as nothing else in it changes."""
    points: dict[int, Decimal]


def timeline(game: Game) -> list[Still]:
    """After each entry that stands. In a long game, only after some of those that just end a turn."""
    history, data, stills = History(game), json.loads(game.snapshot_data), list[Still]()
    every, ledger = 1 + game.version // MOST_ORDINARY_STILLS, None
    for entry in game.log.filter(number__lte=game.version).order_by("-number").iterator():
        give_way()
        kind = history.format.kinds.by_name[entry.kind]
        stands = kind.in_replay and not history.is_rewound(entry.number)
        if stands and (not kind.keeps_layout or not stills or entry.number % every == 0):
            circle = data["melee"]["circle"]
            bare = {name: circle[name] for name in ("rules", "seats", "departed", "ending")}
            if ledger != (ledger := json.dumps({**data["melee"], "circle": bare})):
                melee = codec.load(Melee, json.loads(ledger))
                points = scoring.points(melee)
            markers = [] if circle["ending"] else circle["markers"].values()
            entry.game = game
            stills.append(
                Still(entry, [(m["player"], m["status"] == "playing") for m in markers], melee, points)
            )
        apply_patch(data, entry.back_patch)
    return stills[::-1]
