"""From the bytes of a file to checked actions, in either format, or one line that says what is wrong."""

import codecs
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import IO, Any, Generic, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from tournaments.records import format as shapes

S = TypeVar("S", bound=BaseModel)
T = TypeVar("T")


class BadRecord(Exception):
    def __init__(self, problem: str, position: int | None = None) -> None:
        where = _("action %(position)d: ") % {"position": position} if position else ""
        printable = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in problem[:400])
        super().__init__(where + printable)


@dataclass(frozen=True)
class Step(Generic[T]):
    position: int
    """Counted from 1. Loaded as a game, it becomes the log entry whose number is one higher."""
    action: T
    at: datetime | None
    undoes: int | None


def read_json(file: IO[bytes]) -> Any:
    content = file.read(shapes.LARGEST_FILE + 1)
    if len(content) > shapes.LARGEST_FILE:
        raise BadRecord(_("the file is larger than %(size)d MB") % {"size": shapes.LARGEST_FILE // 2**20})
    return _parse(_decode(content))


def refuse_repeats(keys: Sequence[str]) -> None:
    if twice := [key for key, count in Counter(keys).items() if count > 1]:
        raise BadRecord(_('the player key "%(key)s" appears twice') % {"key": twice[0]})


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


def validate(shape: type[S], data: object, position: int | None = None) -> S:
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


def read_steps(
    actions: Sequence[object],
    ids: Mapping[str, int],
    kinds: Mapping[str, type[shapes.ActionShape]],
    player_fields: set[str],
    build: Callable[[str, dict[str, Any]], T],
) -> Iterator[Step[T]]:
    """Each is read only when its turn comes, so that the first fault is the one reported."""
    for position, data in enumerate(actions, start=1):
        kind = validate(shapes.ActionShape, data, position).do
        if kind not in kinds:
            raise BadRecord(_('unknown kind of action "%(kind)s"') % {"kind": kind}, position)
        shape = validate(kinds[kind], data, position)
        values = shape.model_dump(exclude={"do", "at", "undoes"})
        try:
            values = shapes.translate_players(values, ids.__getitem__, player_fields)
        except KeyError as error:
            raise BadRecord(
                _('"%(key)s" is not one of the players') % {"key": error.args[0]}, position
            ) from None
        if kind == "rewind":
            if not 0 <= values["to"] < position:
                problem = _('"to" must be the position of an earlier action, or 0 for the start')
                raise BadRecord(problem, position)
            values["to"] += 1
        undoes = shape.undoes + 1 if shape.undoes and 0 < shape.undoes < position else None
        yield Step(position, build(kind, values), shape.at, undoes)
