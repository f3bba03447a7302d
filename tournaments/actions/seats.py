"""The seating before the start. Once it is published, a chair changes only when the organizer asks."""

import random
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from seating.chart import Chart, Place, place_of, seat, succeeding
from seating.draw import Wishes, adjust, draw
from seating.floor import set_out
from tournaments.actions.changing import changing
from tournaments.errors import Refused
from tournaments.log.circle import KINDS
from tournaments.models import Event, Game, LogEntry, Player, Seat
from tournaments.models.reading import existing
from tournaments.stored import codec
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


def expected(game: Game) -> QuerySet[Player]:
    """Those who are to have a chair."""
    wanted = Q(checked_in=True)
    if game.seats_registered:
        no_shows = chart.no_shows if (chart := game.chart) else ()
        wanted |= Q(waiting=False, side_games_only=False) & ~Q(pk__in=no_shows)
    return game.event.players.filter(wanted).order_by("pk")


def wishes_for(game: Game) -> Wishes:
    players = list(expected(game))
    starts = LogEntry.objects.filter(game__in=game.event.series().filter(number__lt=game.number), number=1)
    earlier = [KINDS.action_of(entry) for entry in starts.order_by("game__number")]
    return Wishes(
        game.settings.rules,
        [(start.settings.rules, start.seats) for start in earlier if isinstance(start, Start)],
        pins={player.pk: player.pinned_seat for player in players if player.pinned_seat},
        friends={player.pk: player.friends.casefold() for player in players if player.friends},
    )


def write_chart(game: Game, chart: Chart) -> Chart:
    """Call it inside `changing`. Exactly the expected players end up with a place."""
    game.chart_data = codec.dump(chart)
    players = list(expected(game).values_list("pk", flat=True))
    room = game.chart_room(len(players))
    chart = seat(chart, room, players, wishes_for(game), random.Random(game.seed or 0))
    arrivals = chart.places.keys() - game.seat_order()
    informed = tuple(sorted(arrivals.union(chart.informed).intersection(chart.places)))
    chart = replace(
        chart, informed=informed, no_shows=tuple(p for p in chart.no_shows if p not in chart.places)
    )
    game.chart_data = codec.dump(chart)
    game.save(update_fields=["chart_data"])
    write_seats(game, chart.order(room))
    return chart


def spread_out(game: Game, order: Sequence[int]) -> Chart | None:
    """Those players as an unpublished seating has them. None if they do not fit."""
    if not game.uses_tables:
        return Chart.numbered(order)
    floor = set_out(game.room(len(order)), order)
    return Chart.of(floor) if floor else None


def seat_the_expected(game: Game) -> None:
    """Call it inside `changing`. It leaves a game that has started alone."""
    if game.started_at:
        return
    if chart := game.chart:
        write_chart(game, chart)
        return
    players, order = list(expected(game).values_list("pk", flat=True)), game.seat_order()
    if game.seed is not None:
        order = adjust(order, players, wishes_for(game), random.Random(game.seed))
    else:
        wanted = set(players)
        order = list(dict.fromkeys([*(p for p in order if game.arranged and p in wanted), *players]))
        order = adjust(order, order, wishes_for(game), random.Random(0))
    write_seats(game, order)


def seat_the_registered(event_id: int, wanted: bool) -> None:
    with before_the_start(event_id) as game:
        game.seats_registered = wanted
        game.save(update_fields=["seats_registered"])
        seat_the_expected(game)


def draw_seats(event_id: int, *, again: bool = True) -> None:
    """Without `again`, a seating that was already drawn or set by hand stays."""
    game, seed = existing(Event.objects.filter(pk=event_id)).current_game(), secrets.randbelow(2**31)
    if game.arranged and not again:
        return
    # A hard draw takes a moment, so the lock is left free for live games meanwhile.
    order = draw(game.seat_order(), wishes_for(game), random.Random(seed))
    with before_the_start(event_id) as game:
        game.seed = seed
        _arrange(game, adjust(order, game.seat_order(), wishes_for(game), random.Random(seed)), afresh=True)


def seat_in_list_order(event_id: int) -> None:
    with before_the_start(event_id) as game:
        game.seed, order = None, sorted(game.seat_order())
        _arrange(game, adjust(order, order, wishes_for(game), random.Random(0)), afresh=True)


def reseat(event_id: int, player: int, position: int, *, swap: bool, other: int | None = None) -> None:
    """Put a player in a seat, counted from 1: by trading places, or by shifting everyone in between.

    With `other`, it is that player's seat, wherever it is by now.
    """
    with before_the_start(event_id) as game:
        order = game.seat_order()
        if player not in order or (other and other not in order):
            raise Refused(_("That player has no seat any more."))
        if not other and not 1 <= position <= len(order):
            raise Refused(_("Choose a seat from 1 to %(last)d.") % {"last": len(order)})
        old, new = order.index(player), order.index(other) if other else position - 1
        if swap:
            order[old], order[new] = order[new], order[old]
        else:
            order.insert(new, order.pop(old))
        _arrange(game, order)


def give_empty_chair(event_id: int, player: int, place: Place) -> None:
    with before_the_start(event_id) as game:
        if (chart := game.chart) is None or player not in chart.places:
            raise Refused(_("That player has no seat any more."))
        floor = chart.floor(game.chart_room(len(chart.places)))
        if place not in {place_of(chair, floor) for chair in floor.order} - set(chart.places.values()):
            raise Refused(_("That chair is no longer empty."))
        write_chart(game, succeeding(chart, replace(chart, places={**chart.places, player: place})))


def _arrange(game: Game, order: Sequence[int], afresh: bool = False) -> None:
    """In a published seating they share out the same chairs, unless it is made `afresh`."""
    if chart := game.chart:
        places = dict(zip(order, (chart.places[player] for player in game.seat_order()), strict=True))
        game.chart_data = None
        fresh = spread_out(game, order) if afresh else None
        new = replace(fresh, vacated=chart.vacated) if fresh else replace(chart, places=places)
        write_chart(game, succeeding(chart, new))
    else:
        write_seats(game, order)
    game.arranged = bool(order or chart)
    game.save(update_fields=["arranged", "seed"])
