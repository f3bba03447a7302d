"""A format: what the core needs to play, store, word and undo a game whose rules it does not know."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, Generic

from django.utils.translation import gettext as _

from scoring import Total
from seating import Reason
from tournaments.log.kinds import A, Kinds, S, Telling
from tournaments.models import Award, Game, LogEntry
from tournaments.registry import Registry
from tournaments.stored import codec
from tournaments.words.phrases import Names


class Format(ABC, Generic[A, S]):
    name: str
    """As `Game.format` stores it."""
    snapshot: type[S]
    kinds: Kinds[S]
    refusals: Mapping[Reason, str]
    """A sentence for each reason that its engine gives."""
    too_late_to_undo: str

    @abstractmethod
    def begin(self, start: Any, game_time: float) -> tuple[S, Sequence[object]]:
        """The first snapshot, and the start's outcomes."""

    @abstractmethod
    def advance(
        self, snapshot: S, action: A, number: int, game_time: float, snapshot_after: Callable[[int], S]
    ) -> tuple[S, Sequence[object]]:
        """The snapshot after entry `number`. Raises the engine's `Refusal` if the action is illegal."""

    @abstractmethod
    def is_over(self, snapshot: S) -> bool: ...

    def follow(self, game: Game, snapshot: S, at: datetime) -> None:
        """After each entry, bring any fields of its own in the game's row up to date, in memory."""

    def same_layout(self, before: S, after: S) -> bool:
        """Asked only after kinds that keep the layout, in case this once they did more."""
        return True

    def save_rows(self, game: Game, before: S | None, after: S) -> None:
        """Keep any rows of its own in step with the snapshot."""

    def consequences(self, told: Telling) -> list[str]:
        """Whatever came of an entry that is worth saying after what was done."""
        return []

    def still_running(self, game: Game) -> str:
        """Names a game that has to end first, and says where to end it."""
        return _("Grand Melee game %(number)d is still running. End it on the console.") % {
            "number": game.number
        }

    def playing(self, game: Game) -> Collection[int]:
        """Who has a seat in one of its side games."""
        return ()

    def winnings(self, games: Sequence[Game], awards: list[Award], names: Names) -> dict[int, dict[str, str]]:
        """What its side games win in an event with no Grand Melee: by player, each item's key and words."""
        return {}

    def totals(self, games: Sequence[Game]) -> list[Total]:
        """The standings of its finished side games, for a league's night with no Grand Melee."""
        return []

    def snapshot_of(self, game: Game) -> S:
        return codec.load_snapshot(self.snapshot, game.snapshot_data)


FORMATS = Registry[Format[Any, Any]]()


def format_of(game: Game) -> Format[Any, Any]:
    return FORMATS[game.format]


def undoing_words(entry: LogEntry, names: Names) -> str:
    """For a rewind that undoes an entry: what that did, and what follows from taking it back."""
    format, undone = format_of(entry.game), entry.game.log.get(number=entry.undoes or 0)
    then, now = (Telling(each, format.kinds.outcomes_of(each), names) for each in (undone, entry))
    what = format.kinds.by_name[undone.kind].words(format.kinds.action_of(undone), then)
    return " ".join([_("Undone: %(what)s") % {"what": what}, *format.consequences(now)])


def entry_words(entry: LogEntry, names: Names, public: bool = False) -> str:
    format = format_of(entry.game)
    kind, told = format.kinds.by_name[entry.kind], Telling(entry, format.kinds.outcomes_of(entry), names)
    done = (kind.public_words if public else kind.words)(format.kinds.action_of(entry), told)
    return " ".join([done, *format.consequences(told)])
