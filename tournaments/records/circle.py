"""A `grand-melee/1` record: its settings, floor and actions, and playing it through with no database."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from scoring import PRESETS, Scoring, points
from seating import Floor, Refusal
from seating.table_plans import tables_that_can_go
from tournaments.game_settings import GameSettings
from tournaments.log import codec
from tournaments.log.entries import Logged, Start
from tournaments.log.snapshot import Snapshot, advance, begin
from tournaments.records import format as shapes
from tournaments.records.reading import BadRecord, Step, read_steps, refuse_repeats, validate
from tournaments.room import even_room, room_of
from tournaments.rosters.names import tidy_name
from tournaments.words.refusals import refusal_words


class Record:
    def __init__(self, data: object) -> None:
        self.shape = shape = validate(shapes.RecordShape, data)
        self.settings = _settings(shape.rules or shapes.RulesShape())
        refuse_repeats(shape.players)
        latecomers = [key for key in self._values("latecomer", "player") if isinstance(key, str)]
        self.keys = list(dict.fromkeys([*shape.players, *latecomers]))
        self.rewind_targets = {to for to in self._values("rewind", "to") if isinstance(to, int | Decimal)}

    def start(self, ids: Mapping[str, int]) -> Start:
        seats = tuple(ids[key] for key in self.shape.players)
        return Start(
            self.settings,
            seats,
            self.shape.seed,
            floor=_floor(self.shape.floor, seats) if self.shape.floor else None,
        )

    def _values(self, kind: str, name: str) -> list[object]:
        return [a.get(name) for a in self.shape.actions if isinstance(a, dict) and a.get("do") == kind]

    def steps(self, ids: Mapping[str, int]) -> Iterator[Step[Logged]]:
        return read_steps(self.shape.actions, ids, shapes.ACTION_SHAPES, shapes.PLAYER_FIELDS, _action)

    def replay(self) -> Snapshot:
        """The game after the last action. Players' ids are their places in `keys`."""
        ids = {key: index for index, key in enumerate(self.keys)}
        position = 0
        try:
            snapshot, _happened = begin(self.start(ids), 0)
            kept: dict[int, Snapshot] = {1: snapshot}
            for step in self.steps(ids):
                position = step.position
                snapshot, _happened = advance(snapshot, step.action, position + 1, 0, kept.__getitem__)
                if position in self.rewind_targets:
                    kept[position + 1] = snapshot
        except Refusal as refusal:
            raise BadRecord(refusal_words(refusal, dict(enumerate(self.keys))), position) from None
        return snapshot

    def summary(self) -> dict[str, Any]:
        """What `melee replay` prints."""
        snapshot, keys = self.replay(), self.keys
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


def _action(kind: str, values: dict[str, Any]) -> Logged:
    return codec.KINDS.action(kind, {"players": [values["player"]]} if kind == "done" else values)


def _settings(rules: shapes.RulesShape) -> GameSettings:
    if empty := sorted(n for n in rules.model_fields_set - {"turn_limit"} if getattr(rules, n) is None):
        raise BadRecord(_('"rules.%(name)s" is null: give it a value, or leave it out') % {"name": empty[0]})

    def overridden(defaults: Any) -> Any:
        given = {
            f.name: value for f in fields(defaults) if (value := getattr(rules, f.name, None)) is not None
        }
        return replace(defaults, **given)

    try:
        base = GameSettings(
            rules=overridden(PRESETS[rules.preset or "radcon"]), scoring=overridden(Scoring())
        )
    except ValueError as error:
        raise BadRecord(f'"rules": {error}') from None
    settings: GameSettings = overridden(base)
    return settings


def _floor(shape: shapes.FloorShape, players: Sequence[int]) -> Floor:
    room = even_room(shape.shape, shape.tables, shape.chairs, slide=shape.slide)
    if shape.layout is not None:
        if len(shape.layout) != shape.tables:
            raise BadRecord(_('"floor.layout" must have one entry for each table'))
        room = room_of(
            shape.shape, [(tidy_name(t.label) or "?", t.chairs, t.row) for t in shape.layout], shape.slide
        )
    seats = range(1, len(players) + 1) if shape.seats is None else shape.seats
    if len(seats) != len(players):
        raise BadRecord(_('"floor.seats" must have one chair for each player'))
    if missing := [seat for seat in seats if not 1 <= seat <= len(room.order)]:
        words = {"seat": missing[0], "count": len(room.order)}
        raise BadRecord(_("the floor has %(count)d chairs, so there is no chair %(seat)d") % words)
    floor = replace(
        room, chairs={player: room.order[seat - 1] for player, seat in zip(players, seats, strict=True)}
    )
    if not floor.seats_in_order(players):
        raise BadRecord(_('"floor.seats" must go leftward round the floor once, with no chair twice'))
    return floor
