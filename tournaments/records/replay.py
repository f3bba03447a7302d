"""Playing a record through the engine, with no database."""

from typing import Any

from scoring import points
from seating import Refusal
from seating.table_plans import tables_that_can_go
from tournaments.log.snapshot import Snapshot, advance, begin
from tournaments.records.reading import BadRecord, Record
from tournaments.words.refusals import refusal_words


def replay(record: Record) -> Snapshot:
    """The game after the last action. Players' ids are their places in `record.keys`."""
    ids = {key: index for index, key in enumerate(record.keys)}
    position = 0
    try:
        snapshot, _ = begin(record.start(ids), 0)
        kept: dict[int, Snapshot] = {1: snapshot}
        for step in record.steps(ids):
            position = step.position
            snapshot, _ = advance(snapshot, step.action, position + 1, 0, kept.__getitem__)
            if position in record.rewind_targets:
                kept[position + 1] = snapshot
    except Refusal as refusal:
        raise BadRecord(refusal_words(refusal, dict(enumerate(record.keys))), position) from None
    return snapshot


def summary(record: Record) -> dict[str, Any]:
    """What `melee replay` prints."""
    snapshot, keys = replay(record), record.keys
    melee = snapshot.melee
    state: dict[str, Any] = {
        "over": melee.circle.over,
        "markers": [
            {"number": m.number, "player": keys[m.player], "status": m.status, "retiring": m.retiring}
            for m in melee.circle.in_play
        ],
        "points": {keys[player]: total for player, total in points(melee).items() if total},
    }
    if snapshot.floor and not melee.circle.over:
        can_go = tables_that_can_go(snapshot.floor, melee.circle.living)
        state["tables"] = {str(table): movers for table, movers in can_go.items()}
    return state
