"""Starting a game, and the taps that play it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

import scoring
from scoring import Departure
from seating import Refusal
from seating.actions import Depart, EndTurns, Pause, Resume
from tournaments.access import Actor
from tournaments.actions.changing import changing, locking
from tournaments.actions.writer import Writer
from tournaments.errors import Outdated, Refused
from tournaments.log.entries import Logged, Start
from tournaments.log.history import History
from tournaments.models import Game, LogEntry, Role
from tournaments.words.log import who_and_when
from tournaments.words.refusals import refusal_words


@dataclass(frozen=True)
class Tap:
    event_id: int
    game_id: int
    actor: Actor
    key: str = ""
    """A second tap with the same key is a retry, and changes nothing."""


@dataclass(frozen=True)
class Move:
    action: Logged
    undoes: int | None = None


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
        raise Refused(refusal_words(refusal, game.event.player_names())) from refusal


def start_game(event_id: int, actor: Actor) -> None:
    """Does nothing if the game has started already."""
    with changing(event_id) as event:
        game = event.current_game()
        if game.started_at:
            return
        seats = tuple(game.seat_order())
        floor = game.starting_floor(seats)
        if game.uses_tables and floor is None:
            raise Refused(_("The room has too few chairs for %(count)d players.") % {"count": len(seats)})
        _write(game, Move(Start(game.settings, seats, game.seed, floor)), actor)


def perform(tap: Tap, decide: Callable[[Game], Move]) -> Receipt:
    """Make the move that `decide` chooses, given the game as it stands under the lock."""
    return once(tap, Game.Format.GRAND_MELEE, lambda game: _write(game, decide(game), tap.actor, tap.key))


def once(tap: Tap, format: Game.Format, write: Callable[[Game], LogEntry]) -> Receipt:
    """Write an entry in a game of that format, unless the tap's key has written one already."""
    with locking(tap.event_id):
        game = Game.objects.select_related("event").get(pk=tap.game_id)
        if (game.event_id, game.format) != (tap.event_id, format):
            raise Game.DoesNotExist
        if not game.started_at:
            raise Refused(_("The game has not started yet."))
        if tap.key and (number := entry_with_key(game.pk, tap.key)):
            return Receipt(game.log.get(number=number), repeated=True, version=game.event.version)
        return Receipt(write(game), repeated=False, version=game.event.version)


def entry_with_key(game_id: int, key: str) -> int | None:
    # The exclusion repeats the condition of the index on keys, without which SQLite does not use it.
    entries = LogEntry.objects.filter(game=game_id, key=key).exclude(key="")
    return next(iter(entries.values_list("number", flat=True)), None)


def end_turns(tap: Tap, turns: Sequence[int]) -> Receipt:
    """End those of the turns that are still running. A turn that has begun since is never touched."""

    def decide(game: Game) -> Move:
        if tap.actor.role == Role.PLAYER and not game.own_turns:
            raise Refused(_("In this event a judge ends your turn."))
        players = turns_named(game, tap.actor, turns)
        if not players and not game.ended_at:
            raise Refused(_too_late(game, turns))
        return Move(EndTurns(players))

    return perform(tap, decide)


def turns_named(game: Game, actor: Actor, turns: Sequence[int]) -> tuple[int, ...]:
    """The players of those turns that are still running. A player can name only their own."""
    named = set(turns)
    players = tuple(turn.player for turn in game.snapshot.melee.circle.running if turn.id in named)
    if actor.role == Role.PLAYER and set(players) - {actor.player_id}:
        raise Refused(_("That is not your turn."))
    return players


def scorers_of(game: Game, departure: Depart) -> str:
    with refusals_in_words(game):
        _after, happened = scoring.apply(game.snapshot.melee, departure)
    return ",".join(str(each.scorer) for each in happened if isinstance(each, Departure))


def record_departure(tap: Tap, departure: Depart, scorers: str = "") -> Receipt:
    """`scorers` is who the confirmation said would score, as `scorers_of` gives it."""

    def decide(game: Game) -> Move:
        refuse_second_departure(game, departure.players)
        if scorers and scorers != scorers_of(game, departure):
            raise Outdated(
                _("A neighbour has just left, which changes who scores. Check it and confirm again.")
            )
        return Move(departure)

    return perform(tap, decide)


def refuse_second_departure(game: Game, players: Sequence[int]) -> None:
    for player in players:
        if number := game.snapshot.left_in.get(player):
            words = {"player": game.event.player_names()[player]}
            words["by"] = who_and_when(game.log.get(number=number), game.event.zone)
            raise Refused(_("%(player)s is already out (%(by)s). Nothing was changed.") % words)


def set_paused(tap: Tap, paused: bool) -> Receipt:
    return perform(tap, lambda game: Move(Pause() if paused else Resume()))


def _write(game: Game, move: Move, actor: Actor, key: str = "") -> LogEntry:
    writer = Writer(game)
    with refusals_in_words(game):
        entry = writer.append(move.action, actor, timezone.now(), key, move.undoes)
    writer.save()
    return entry


def _too_late(game: Game, turns: Sequence[int]) -> str:
    ending = History(game).ending_of(turns[0]) if turns else None
    if ending is None:
        return _("That turn is no longer running. Your tap ended no turn.")
    entry, ended = ending
    words = {"player": game.event.player_names()[ended.player], "by": who_and_when(entry, game.event.zone)}
    if len(turns) > 1:
        return _("That wave was already over (%(by)s). Your tap ended no turn.") % words
    return _("%(player)s's turn was already over (%(by)s). Your tap ended no turn.") % words
