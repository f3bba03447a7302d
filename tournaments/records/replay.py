"""Playing a record through the engine, with no database."""

from typing import Any

from scoring import Melee, points
from seating import Refusal
from tournaments.log.entries import Start
from tournaments.log.snapshot import Snapshot, advance, begin
from tournaments.records.reading import BadRecord, Record
from tournaments.words.refusals import refusal_words


def replay(record: Record) -> Melee:
    """The game after the last action. Players' ids are their places in `record.keys`."""
    ids = {key: index for index, key in enumerate(record.keys)}
    position = 0
    try:
        snapshot, _ = begin(Start(record.settings, tuple(range(len(record.shape.players)))), 0)
        kept: dict[int, Snapshot] = {1: snapshot}
        for step in record.steps(ids):
            position = step.position
            snapshot, _ = advance(snapshot, step.action, position + 1, 0, kept.__getitem__)
            if position in record.rewind_targets:
                kept[position + 1] = snapshot
    except Refusal as refusal:
        raise BadRecord(refusal_words(refusal, dict(enumerate(record.keys))), position) from None
    return snapshot.melee


def summary(record: Record) -> dict[str, Any]:
    """What `melee replay` prints."""
    melee, keys = replay(record), record.keys
    return {
        "over": melee.circle.over,
        "markers": [
            {"number": m.number, "player": keys[m.player], "status": m.status, "retiring": m.retiring}
            for m in melee.circle.in_play
        ],
        "points": {keys[player]: total for player, total in points(melee).items() if total},
    }
