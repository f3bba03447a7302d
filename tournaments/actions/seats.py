"""The seating before the start."""

import random
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.errors import Refused
from tournaments.models import Game, Seat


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


def draw_seats(event_id: int, *, again: bool = True) -> None:
    """Without `again`, a seating that was already drawn or set by hand stays."""
    with before_the_start(event_id) as game:
        if again or not game.arranged:
            game.seed = secrets.randbelow(2**31)
            order = sorted(game.seat_order())
            _arrange(game, random.Random(game.seed).sample(order, len(order)))


def seat_in_list_order(event_id: int) -> None:
    with before_the_start(event_id) as game:
        game.seed = None
        _arrange(game, sorted(game.seat_order()))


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
