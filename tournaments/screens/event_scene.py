"""What the scenes of both formats share. A scene reads the database once, however many screens show it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from django.utils import timezone

from tournaments import addresses
from tournaments.log.history import History
from tournaments.models import Event, Game, LogEntry, Pass
from tournaments.words.log import who_and_when

T = TypeVar("T")


class steady(Generic[T]):
    """A cached property that passing markers on cannot change. The next scene inherits it if it may."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self.work_out, self.name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, scene: "EventScene", _owner: type) -> T:
        if scene is None:
            return self
        value = vars(scene)[self.name] = scene.recall(self.name, None, lambda: self.work_out(scene))
        return value


@dataclass(frozen=True)
class LogLine:
    entry: LogEntry
    who: str
    what: str
    undone: bool


class EventScene:
    def __init__(self, event: Event, game: Game, public: bool = False) -> None:
        self.event, self.game, self.public = event, game, public
        self.now = timezone.now()
        self.rendered: dict[object, str] = {}
        self.kept: dict[object, Any] = {}
        """Shared by all the scenes that have this layout version."""

    def entry_words(self, entry: LogEntry) -> str:
        raise NotImplementedError

    def is_current(self) -> bool:
        return self.addresses == addresses.lan_addresses()

    def inherit(self, earlier: "EventScene") -> None:
        if (earlier.game.pk, earlier.event.layout_version) == (self.game.pk, self.event.layout_version):
            self.kept = earlier.kept
        else:
            # What it kept points back at it, so megabytes would otherwise wait for a full collection.
            earlier.kept.pop("public", {}).clear()
            earlier.kept.clear()

    def recall(self, slot: object, inputs: object, make: Callable[[], T]) -> T:
        """What was made for that slot in this layout, unless `inputs` differ.

        They must hold all that `make` reads and that passing markers on can change.
        """
        kept: tuple[object, T] | None = self.kept.get(slot)
        if kept is None or kept[0] != inputs:
            kept = self.kept[slot] = inputs, make()
        return kept[1]

    @cached_property
    def addresses(self) -> list[str]:
        return addresses.lan_addresses()

    @property
    def for_the_public(self) -> Self:
        """The same scene, with shortened names if the event asks for them."""
        return self._shortened if self.event.short_names and not self.public else self

    @cached_property
    def _shortened(self) -> Self:
        scene = type(self)(self.event, self.game, public=True)
        scene.kept = self.kept.setdefault("public", {})
        return scene

    @steady
    def names(self) -> dict[int, str]:
        return self.event.player_names(self.public)

    @steady
    def table_pass(self) -> Pass | None:
        return self.game.passes.first()

    @steady
    def pass_ids(self) -> set[int]:
        return set() if self.event.archived else set(self.event.passes.values_list("pk", flat=True))

    def log_lines(self, entries: list[LogEntry]) -> Iterator[LogLine]:
        undone = History(self.game).undone(entries)
        for entry in entries:
            who = who_and_when(entry, self.event.zone)
            yield LogLine(entry, who, self.entry_words(entry), entry.number in undone)
