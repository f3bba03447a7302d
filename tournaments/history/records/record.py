"""A record of any format: its actions, and playing them through with no database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import IO, Any, ClassVar, Generic

from django.utils.translation import gettext as _

from seating import Refusal
from tournaments.history.records.reading import BadRecord, read_json, validate
from tournaments.history.records.shapes import ActionShape, HeadShape, shape_of
from tournaments.live.lanes import give_way
from tournaments.log.fields import translate
from tournaments.log.formats import Format
from tournaments.log.kinds import START, A, S
from tournaments.models import Event, Game
from tournaments.names import tidy_name
from tournaments.registry import Registry
from tournaments.stored import codec
from tournaments.words.refusals import refusal_words


@dataclass(frozen=True)
class RecordedAction(Generic[A]):
    position: int
    """Counted from 1. Loaded as a game, it becomes the log entry whose number is one higher."""
    action: A
    at: datetime | None
    undoes: int | None


class Record(ABC, Generic[A, S]):
    """Players are keys in a record, and ids in the engine. Whatever reads one raises `BadRecord`."""

    name: ClassVar[str]
    """What its "format" says."""
    format: ClassVar[Format[Any, Any]]
    writes_nulls: ClassVar[bool]
    """Otherwise an action's empty fields are left out."""
    shape: HeadShape
    keys: list[str]

    @abstractmethod
    def __init__(self, data: object) -> None: ...

    @abstractmethod
    def start(self, ids: Mapping[str, int]) -> A: ...

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """What `melee replay` prints."""

    @abstractmethod
    def set_up(self, event: Event, players: list[int]) -> Game:
        """Its game in a new event, yet to be started. It is called inside `changing`."""

    @classmethod
    @abstractmethod
    def head(cls, game: Game, start: A, keys: Mapping[int, str]) -> dict[str, object]:
        """What the record of that game says before its actions, besides what every format's does."""

    @cached_property
    def rewind_targets(self) -> set[object]:
        """The positions after which a snapshot will be wanted again."""
        return {
            to + later
            for kind in self.format.kinds.by_name.values()
            for later in range(kind.looks_back)
            for to in self.values(kind.name, "to")
            if isinstance(to, int | Decimal) and 0 <= to <= len(self.shape.actions)
        }

    def values(self, kind: str, field: str) -> list[object]:
        """Unchecked, from every action of that kind."""
        return [a.get(field) for a in self.shape.actions if isinstance(a, dict) and a.get("do") == kind]

    def actions(self, ids: Mapping[str, int]) -> Iterator[RecordedAction[A]]:
        """Each is read only when its turn comes, so that the first fault is the one reported."""
        for position, data in enumerate(self.shape.actions, start=1):
            give_way()
            common = validate(ActionShape, data, position)
            kind = self.format.kinds.by_name.get(common.do)
            if kind is None or kind.name == START:
                raise BadRecord(_('unknown kind of action "%(kind)s"') % {"kind": common.do}, position)
            values = validate(shape_of(kind), data, position).model_dump()
            try:
                values = translate(values, kind.record_shape, ids.__getitem__, tidy_name)
            except KeyError as error:
                problem = _('"%(key)s" is not one of the players') % {"key": error.args[0]}
                raise BadRecord(problem, position) from None
            if kind.looks_back:
                if not 0 <= values["to"] <= position - kind.looks_back:
                    problem = _('"to" must be the position of an earlier action, or 0 for the start')
                    raise BadRecord(problem, position)
                values["to"] += 1
            undoes = common.undoes + 1 if common.undoes and 0 < common.undoes < position else None
            action = kind.from_record(codec.load(kind.record_shape, values))
            yield RecordedAction(position, action, common.at, undoes)

    def replay(self) -> S:
        """The game after the last action. Players' ids are their places in `keys`."""
        ids, position = {key: index for index, key in enumerate(self.keys)}, 0
        try:
            snapshot: S = self.format.begin(self.start(ids), 0)[0]
            after_entry = {1: snapshot}
            for each in self.actions(ids):
                position = each.position
                snapshot = self.format.advance(
                    snapshot, each.action, position + 1, 0, after_entry.__getitem__
                )[0]
                if position in self.rewind_targets:
                    after_entry[position + 1] = snapshot
        except Refusal as refusal:
            problem = refusal_words(refusal, dict(enumerate(self.keys)), self.format.refusals)
            raise BadRecord(problem, position) from None
        return snapshot


RECORDS = Registry[type[Record[Any, Any]]]()
"""By the name of the format whose games they record."""


def read_record(file: IO[bytes]) -> Record[Any, Any]:
    data, known = read_json(file), {record.name: record for record in RECORDS.values()}
    if not isinstance(data, dict) or "format" not in data:
        raise BadRecord(_('this is not a game record: it has no "format"'))
    if not isinstance(data["format"], str) or data["format"] not in known:
        words = {"found": str(data["format"])[:60], "known": ", ".join(known)}
        raise BadRecord(_('unknown format "%(found)s"; this version reads %(known)s') % words)
    return known[data["format"]](data)
