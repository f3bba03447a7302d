"""A game's log as a record."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from seating import Floor
from seating.actions import EndTurns, SeatLatecomer
from tournaments.log import codec
from tournaments.log.entries import Rewind, Start
from tournaments.models import Game, LogEntry
from tournaments.records.format import FORMAT, PLAYER_FIELDS, translate_players
from tournaments.records.json_text import to_json


def write_record(game: Game, public: bool = False) -> str:
    """One action on each line. A player's key is their name as screens show it now.

    A public record has no other form of a name, and no reason for an adjustment.
    """
    event = game.event
    first, *entries = game.log.defer("back_patch", "outcome_data").order_by("number")
    assert isinstance(first.action, Start)
    keys = event.player_names(public)
    names = keys if public else dict(event.players.values_list("pk", "name"))
    seated = [*first.action.seats, *(e.action.player for e in entries if isinstance(e.action, SeatLatecomer))]
    rules = asdict(game.settings)
    rules = {"preset": rules.pop("preset"), **rules.pop("rules"), **rules.pop("scoring"), **rules}
    head: dict[str, object] = {
        "format": FORMAT,
        "event": event.name,
        "started": record_time(first.at, game),
        "rules": rules,
        "players": [keys[player] for player in first.action.seats],
        "names": {keys[player]: names[player] for player in seated if keys[player] != names[player]},
    }
    if first.action.seed is not None:
        head["seed"] = first.action.seed
    if floor := first.action.floor:
        head["floor"] = _floor(floor, first.action.seats)
    steps = _actions(game, entries, keys)
    return record_text(head, map(_without_free_text, steps) if public else steps)


def record_text(head: Mapping[str, object], steps: Iterable[object]) -> str:
    lines = [f" {to_json(name)}: {to_json(value)}," for name, value in head.items()]
    actions = ",\n".join(f"  {to_json(action)}" for action in steps)
    return "\n".join(["{", *lines, ' "actions": [', actions, " ]", "}", ""])


def _actions(game: Game, entries: list[LogEntry], keys: Mapping[int, str]) -> Iterator[dict[str, Any]]:
    """A whole wave is one entry but several actions, so entry numbers are turned into positions."""
    position, positions = 0, {1: 0}
    for entry in entries:
        action = entry.action
        parts: list[dict[str, Any]]
        if isinstance(action, EndTurns):
            parts = [{"player": keys[player]} for player in action.players]
        elif isinstance(action, Rewind):
            parts = [{"to": positions[action.to]}]
        else:
            data = translate_players(codec.dump(action), keys.__getitem__, PLAYER_FIELDS)
            exact = {"points": asdict(action)["points"]} if "points" in data else {}
            parts = [{name: value for name, value in {**data, **exact}.items() if value is not None}]
        undoes = {"undoes": positions[entry.undoes]} if entry.undoes else {}
        for part in parts:
            position += 1
            yield {"do": entry.kind, **part, **undoes, "at": record_time(entry.at, game)}
        positions[entry.number] = position


def _without_free_text(step: dict[str, Any]) -> dict[str, Any]:
    blanks = {"reason": "", "was": step.get("player"), "name": step.get("player")}
    return {name: blanks.get(name, value) for name, value in step.items()}


def _floor(floor: Floor, players: Sequence[int]) -> dict[str, object]:
    layout = [{"label": t.label, "chairs": len(t.sides[0]), "row": t.row} for t in floor.tables]
    seats = [floor.position[floor.chairs[player]] + 1 for player in players]
    plain = {"shape": floor.shape, "tables": len(layout), "chairs": layout[0]["chairs"], "slide": floor.slide}
    return {**plain, "seats": seats, "layout": layout}


def record_time(moment: datetime, game: Game) -> str:
    return moment.astimezone(game.event.zone).isoformat(timespec="milliseconds")
