"""A game's log as a record."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from typing import Any

from tournaments.history.records.json_text import to_json
from tournaments.history.records.record import RECORDS
from tournaments.log.fields import translate
from tournaments.log.history import History
from tournaments.models import Game, LogEntry
from tournaments.stored.entries import Rename, Rewind, TakeBackCatchUp


def write_record(game: Game, public: bool = False) -> str:
    """One action on each line. A player's key is their name as screens show it now.

    A public record has no other form of a name, and no free text.
    """
    event, record = game.event, RECORDS[game.format]
    first, *entries = History(game).entries().defer("outcome_data").reverse()
    keys, in_the_game = event.player_names(public), set(game.seat_order())

    def key_of(player: int) -> str:
        in_the_game.add(player)  # A rewind may have taken their seat away.
        return keys[player]

    actions = [f"  {to_json(action)}" for action in _actions(game, entries, key_of, public)]
    names = (
        [] if public else event.players.filter(pk__in=in_the_game).order_by("pk").values_list("pk", "name")
    )
    head = {
        "format": record.name,
        "event": event.name,
        "started": _time(first.at, game),
        **({"short_names": True} if event.short_names else {}),
        **record.head(game, record.format.kinds.action_of(first), keys),
    }
    head["names"] = {keys[player]: name for player, name in names if keys[player] != name}
    lines = [f" {to_json(name)}: {to_json(value)}," for name, value in head.items()]
    return "\n".join(["{", *lines, ' "actions": [', ",\n".join(actions), " ]", "}", ""])


def _actions(
    game: Game, entries: list[LogEntry], key_of: Callable[[int], str], public: bool
) -> Iterator[dict[str, Any]]:
    """An entry can be several actions, so entry numbers are turned into positions."""
    record, position, positions = RECORDS[game.format], 0, {1: 0}
    for entry in entries:
        kind, action = record.format.kinds.by_name[entry.kind], record.format.kinds.action_of(entry)
        if isinstance(action, Rewind | TakeBackCatchUp):
            action = replace(action, to=positions[action.to])
        undoes = {"undoes": positions[entry.undoes]} if entry.undoes else {}
        hidden = key_of(action.player) if isinstance(action, Rename) else ""
        parts: Sequence[Any] = kind.to_record(action)
        for part in parts:
            data = translate(
                asdict(part), kind.record_shape, key_of, partial(_text, hidden if public else None)
            )
            fields = {name: value for name, value in data.items() if value is not None or record.writes_nulls}
            position += 1
            yield {"do": kind.name, **fields, **undoes, "at": _time(entry.at, game)}
        positions[entry.number] = position


def _text(instead: str | None, text: str) -> str:
    return text if instead is None else instead


def _time(moment: datetime, game: Game) -> str:
    return moment.astimezone(game.event.zone).isoformat(timespec="milliseconds")
