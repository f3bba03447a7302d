"""A tap in a game of any format: it counts once, however often it arrives."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from seating import Refusal
from tournaments.access import Actor
from tournaments.actions.changing import locking
from tournaments.actions.writer import Writer
from tournaments.errors import Gone, Refused
from tournaments.log.formats import Format, format_of
from tournaments.log.kinds import A, S
from tournaments.models import Game, LogEntry
from tournaments.models.reading import existing
from tournaments.words.refusals import refusal_words


@dataclass(frozen=True)
class Tap:
    event_id: int
    game_id: int
    actor: Actor
    key: str = ""
    """A second tap with the same key is a retry, and changes nothing."""
    at: datetime | None = None
    """When the screen was tapped, or the player reported it, if that was not just now."""


A_co = TypeVar("A_co", covariant=True)


@dataclass(frozen=True)
class Decision(Generic[A_co]):
    """What a tap comes to, given the game as it stands."""

    action: A_co
    undoes: int | None = None
    at: datetime | None = None
    """When it happened, for the log, if that was not just now."""


@dataclass(frozen=True)
class Receipt:
    entry: LogEntry
    repeated: bool
    version: int
    """The event's version, which a screen must reach to show the tap."""


@contextmanager
def refusals_in_words(game: Game) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        words = refusal_words(refusal, game.event.player_names(), format_of(game).refusals)
        raise Refused(words) from refusal


def once(tap: Tap, format: Format[A, S], decide: Callable[[Game], Decision[A]]) -> Receipt:
    """Do what `decide` chooses under the lock, unless the tap's key has written an entry already."""
    with locking(tap.event_id):
        game = existing(Game.objects.select_related("event").filter(pk=tap.game_id))
        if (game.event_id, game.format) != (tap.event_id, format.name):
            raise Gone
        if not game.started_at:
            raise Refused(_("The game has not started yet."))
        if tap.key and (number := entry_with_key(game.pk, tap.key)):
            return Receipt(game.log.get(number=number), repeated=True, version=game.event.version)
        with refusals_in_words(game):
            decision = decide(game)
        entry = write(format, game, decision, tap.actor, tap.key)
        return Receipt(entry, repeated=False, version=game.event.version)


def write(format: Format[A, S], game: Game, decision: Decision[A], actor: Actor, key: str = "") -> LogEntry:
    """Call it inside `changing`."""
    writer = Writer(format, game)
    with refusals_in_words(game):
        entry = writer.append(decision.action, actor, timezone.now(), key, decision.undoes)
    entry.at = decision.at or entry.at
    writer.save()
    return entry


def paused_since(game_id: int, at: datetime) -> timedelta:
    """How long the game has stood still since then."""
    total, until = timedelta(), timezone.now()
    pauses = LogEntry.objects.filter(game=game_id, kind__in=["pause", "resume"], at__gt=at)
    for kind, moment in pauses.order_by("-number").values_list("kind", "at"):
        total, until = total + (until - moment if kind == "pause" else timedelta()), moment
    return total


def entry_with_key(game_id: int, key: str) -> int | None:
    # The exclusion repeats the condition of the index on keys, without which SQLite does not use it.
    entries = LogEntry.objects.filter(game=game_id, key=key).exclude(key="")
    return next(iter(entries.values_list("number", flat=True)), None)
