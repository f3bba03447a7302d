"""What the scenes of all formats share. A scene reads the database once, however many screens show it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from django.utils import timezone

from tournaments import addresses
from tournaments.log.formats import entry_words
from tournaments.log.history import History
from tournaments.models import Event, Game, LogEntry, Pass, Player
from tournaments.models.reading import at_one_moment, existing
from tournaments.words.log import who_and_when

T = TypeVar("T")


class layout_property(Generic[T]):
    """A cached property that passing markers on cannot change. Later scenes of the same layout share it."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self.work_out, self.name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, scene: "EventScene", _owner: type) -> T:
        if scene is None:
            return self
        value = vars(scene)[self.name] = self._value(scene)
        return value

    def _value(self, scene: "EventScene") -> T:
        return scene.cached(self.name, None, lambda: self.work_out(scene))


class database_property(layout_property[T]):
    """A layout property that makes queries. `read` makes them all at one moment, so that they agree."""

    def _value(self, scene: "EventScene") -> T:
        if self.name not in scene.from_database:
            scene.from_database[self.name] = self.work_out(scene)
        value: T = scene.from_database[self.name]
        return value


@dataclass(frozen=True)
class LogLine:
    entry: LogEntry
    who: str
    what: str
    undone: bool


class EventScene:
    """Apart from its database properties, it may query only the log, through `History`."""

    database_properties: ClassVar[list[str]]

    def __init_subclass__(cls) -> None:
        cls.database_properties = [n for n in dir(cls) if isinstance(getattr(cls, n), database_property)]

    def __init__(self, event: Event, game: Game, public: bool) -> None:
        self.event, self.game, self.public = event, game, public
        self.now = timezone.now()
        self.rendered: dict[object, str] = {}
        self.from_database: dict[str, Any] = {}
        self.layout_cache: dict[object, Any] = {}
        """This and `from_database` are shared by all the scenes that have this layout version."""

    @classmethod
    def read(
        cls,
        event: Event,
        game_id: int | None = None,
        *,
        public: bool = False,
        earlier: "EventScene | None" = None,
    ) -> Self:
        """The event as it is now, with that game or else the latest of its series. Raises `Gone`."""
        with at_one_moment():
            event = existing(Event.objects.filter(pk=event.pk))
            game = event.current_game() if game_id is None else existing(event.games.filter(pk=game_id))
            scene = cls(event, game, public)
            if earlier:
                scene._inherit(earlier)
            for name in cls.database_properties:
                getattr(scene, name)
        return scene

    def is_current(self) -> bool:
        return self.addresses == addresses.lan_addresses()

    def _inherit(self, earlier: "EventScene") -> None:
        if (earlier.game.pk, earlier.event.layout_version) == (self.game.pk, self.event.layout_version):
            self.from_database, self.layout_cache = earlier.from_database, earlier.layout_cache
        else:
            # What is cached points back at its scene, so megabytes would wait for a full collection.
            earlier.layout_cache.pop("public", {}).clear()
            earlier.layout_cache.clear()

    def cached(self, slot: object, inputs: object, make: Callable[[], T]) -> T:
        """What was made for that slot in this layout, unless `inputs` differ.

        They must hold all that `make` reads and that passing markers on can change.
        """
        found: tuple[object, T] | None = self.layout_cache.get(slot)
        if found is None or found[0] != inputs:
            found = self.layout_cache[slot] = inputs, make()
        return found[1]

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
        scene.from_database, scene.layout_cache = (
            self.from_database,
            self.layout_cache.setdefault("public", {}),
        )
        return scene

    @database_property
    def registered(self) -> list[Player]:
        return list(self.event.players.order_by("pk"))

    @layout_property
    def names(self) -> dict[int, str]:
        return self.event.shown_names({player.pk: player.name for player in self.registered}, self.public)

    @database_property
    def table_pass(self) -> Pass | None:
        return self.game.passes.first()

    @database_property
    def pass_ids(self) -> set[int]:
        return set() if self.event.archived else set(self.event.passes.values_list("pk", flat=True))

    def log_lines(self, entries: list[LogEntry]) -> Iterator[LogLine]:
        undone = History(self.game).undone(entries)
        for entry in entries:
            who = who_and_when(entry, self.event.zone)
            yield LogLine(entry, who, entry_words(entry, self.names), entry.number in undone)
