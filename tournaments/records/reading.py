"""From the bytes of a file to settings, players and actions, or one line that says what is wrong."""

import codecs
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from decimal import Decimal
from typing import IO, Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from scoring import PRESETS, Scoring
from seating import Floor
from tournaments.game_settings import GameSettings
from tournaments.log import codec
from tournaments.log.entries import Logged, Start
from tournaments.records import format as shapes
from tournaments.room import even_room, room_of
from tournaments.rosters.names import tidy_name

S = TypeVar("S", bound=BaseModel)
T = TypeVar("T")


class BadRecord(Exception):
    def __init__(self, problem: str, position: int | None = None) -> None:
        where = _("action %(position)d: ") % {"position": position} if position else ""
        printable = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in problem[:400])
        super().__init__(where + printable)


@dataclass(frozen=True)
class Step:
    position: int
    """Counted from 1. Loaded as a game, it becomes the log entry whose number is one higher."""
    action: Logged
    at: datetime | None
    undoes: int | None


class Record:
    def __init__(self, shape: shapes.RecordShape) -> None:
        self.shape = shape
        self.settings = _settings(shape.rules or shapes.RulesShape())
        seen: set[str] = set()
        for key in shape.players:
            if key in seen:
                raise BadRecord(_('the player key "%(key)s" appears twice') % {"key": key})
            seen.add(key)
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

    def steps(self, ids: Mapping[str, int]) -> Iterator[Step]:
        """Each is read only when its turn comes, so that the first fault is the one reported."""
        for position, data in enumerate(self.shape.actions, start=1):
            yield _step(position, data, ids)


def read_record(file: IO[bytes]) -> Record:
    content = file.read(shapes.LARGEST_FILE + 1)
    if len(content) > shapes.LARGEST_FILE:
        raise BadRecord(_("the file is larger than %(size)d MB") % {"size": shapes.LARGEST_FILE // 2**20})
    data = _parse(_decode(content))
    if not isinstance(data, dict) or "format" not in data:
        raise BadRecord(_('this is not a game record: it has no "format"'))
    if data["format"] != shapes.FORMAT:
        words = {"found": str(data["format"])[:60], "known": shapes.FORMAT}
        raise BadRecord(_('unknown format "%(found)s"; this version reads "%(known)s"') % words)
    return Record(_validate(shapes.RecordShape, data))


def _decode(content: bytes) -> str:
    """Whatever a Windows editor saves: UTF-8 or UTF-16, with a byte order mark or not, or Windows-1252."""
    encoding = json.detect_encoding(content)
    fallback = ["cp1252"] if encoding == "utf-8" and not _is_cut_short(content) else []
    for candidate in [encoding, *fallback]:
        try:
            # Not final, so that a file cut off inside a character is reported as cut off.
            return codecs.getincrementaldecoder(candidate)().decode(content)
        except UnicodeError:
            continue
    raise BadRecord(_("this is not a game record: it is not text"))


def _is_cut_short(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError as error:
        return error.end == len(content) and not content.rstrip().endswith(b"}")
    return False


def _parse(text: str) -> Any:
    text = text.rstrip("\x1a \t\r\n")
    if not text:
        raise BadRecord(_("the file is empty"))
    try:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated") or _is_unclosed(text):
            raise BadRecord(_("the file is cut short: its JSON does not end")) from None
        words = {"line": error.lineno, "column": error.colno, "error": error.msg}
        raise BadRecord(
            _("this is not valid JSON: line %(line)d, column %(column)d: %(error)s") % words
        ) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise BadRecord(
            _("this is not a game record: it is nested too deeply, or has a huge number")
        ) from None


def _is_unclosed(text: str) -> bool:
    return text.lstrip().startswith("{") and text.count("{") > text.count("}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, value in pairs:
        if data.setdefault(name, value) is not value and data[name] != value:
            raise BadRecord(
                _('"%(name)s" is given twice in one object, with different values') % {"name": name}
            )
    return data


def _validate(shape: type[S], data: object, position: int | None = None) -> S:
    try:
        return shape.model_validate(data)
    except ValidationError as failure:
        error = failure.errors()[0]
        path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
        if error["type"] == "missing":
            problem = _("is missing")
        elif error["type"] in ("model_type", "dict_type"):
            problem = _("must be an object")
        else:
            problem = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
        raise BadRecord(f'"{path.lstrip(".")}" {problem}' if path else problem, position) from None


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


def _step(position: int, data: object, ids: Mapping[str, int]) -> Step:
    def player_id(key: str) -> int:
        if key not in ids:
            raise BadRecord(_('"%(key)s" is not one of the players') % {"key": key}, position)
        return ids[key]

    kind = _validate(shapes.ActionShape, data, position).do
    if kind not in shapes.ACTION_SHAPES:
        raise BadRecord(_('unknown kind of action "%(kind)s"') % {"kind": kind}, position)
    shape = _validate(shapes.ACTION_SHAPES[kind], data, position)
    values = shapes.translate_players(shape.model_dump(exclude={"do", "at", "undoes"}), player_id)
    if kind == "done":
        values = {"players": [values["player"]]}
    if kind == "rewind":
        if not 0 <= values["to"] < position:
            raise BadRecord(_('"to" must be the position of an earlier action, or 0 for the start'), position)
        values["to"] += 1
    undoes = shape.undoes + 1 if shape.undoes and 0 < shape.undoes < position else None
    return Step(position, codec.load_action(kind, values), shape.at, undoes)
