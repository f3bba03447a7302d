"""The seating before the start."""

import random
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from seating.draw import Wishes, adjust, draw
from tournaments.actions.changing import changing
from tournaments.errors import Refused
from tournaments.log.circle import KINDS
from tournaments.models import Event, Game, LogEntry, Seat
from tournaments.models.reading import existing
from tournaments.stored.entries import Start


@contextmanager
def before_the_start(event_id: int) -> Iterator[Game]:
    with changing(event_id) as event:
        game = event.current_game()
        if game.started_at:
            raise Refused(_("The game has started. Change players and seats from the console's corrections."))
        yield game


def write_seats(game: Game, order: Sequence[int]) -> None:
    game.seats.all().delete()
    Seat.objects.bulk_create(
        Seat(game=game, player_id=player, position=position) for position, player in enumerate(order, start=1)
    )


def wishes_for(game: Game) -> Wishes:
    players = list(game.event.players.filter(checked_in=True))
    starts = LogEntry.objects.filter(game__in=game.event.series().filter(number__lt=game.number), number=1)
    earlier = [KINDS.action_of(entry) for entry in starts.order_by("game__number")]
    return Wishes(
        game.settings.rules,
        [(start.settings.rules, start.seats) for start in earlier if isinstance(start, Start)],
        pins={player.pk: player.pinned_seat for player in players if player.pinned_seat},
        friends={player.pk: player.friends.casefold() for player in players if player.friends},
    )


def seat_the_checked_in(game: Game) -> None:
    """Call it inside `changing`. It leaves a game that has started alone."""
    if game.started_at:
        return
    players = list(game.event.players.filter(checked_in=True).order_by("pk").values_list("pk", flat=True))
    order = game.seat_order()
    if game.seed is not None:
        order = adjust(order, players, wishes_for(game), random.Random(game.seed))
    else:
        wanted = set(players)
        order = list(dict.fromkeys([*(p for p in order if game.arranged and p in wanted), *players]))
        order = adjust(order, order, wishes_for(game), random.Random(0))
    write_seats(game, order)


def draw_seats(event_id: int, *, again: bool = True) -> None:
    """Without `again`, a seating that was already drawn or set by hand stays."""
    game, seed = existing(Event.objects.filter(pk=event_id)).current_game(), secrets.randbelow(2**31)
    if game.arranged and not again:
        return
    # A hard draw takes a moment, so the lock is left free for live games meanwhile.
    order = draw(game.seat_order(), wishes_for(game), random.Random(seed))
    with before_the_start(event_id) as game:
        game.seed = seed
        _arrange(game, adjust(order, game.seat_order(), wishes_for(game), random.Random(seed)))


def seat_in_list_order(event_id: int) -> None:
    with before_the_start(event_id) as game:
        game.seed = None
        _arrange(game, sorted(game.seat_order()))
        seat_the_checked_in(game)


def reseat(event_id: int, player: int, position: int, *, swap: bool) -> None:
    """Put a player in a seat, counted from 1: by trading places, or by shifting everyone in between."""
    with before_the_start(event_id) as game:
        order = game.seat_order()
        if player not in order:
            raise Refused(_("That player is no longer in the event."))
        if not 1 <= position <= len(order):
            raise Refused(_("Choose a seat from 1 to %(last)d.") % {"last": len(order)})
        old, new = order.index(player), position - 1
        if swap:
            order[old], order[new] = order[new], order[old]
        else:
            order.insert(new, order.pop(old))
        _arrange(game, order)


def _arrange(game: Game, order: Sequence[int]) -> None:
    write_seats(game, order)
    game.arranged = bool(order)
    game.save(update_fields=["arranged", "seed"])
