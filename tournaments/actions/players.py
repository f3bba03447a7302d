"""Registering players, and pinning them to seats."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.actions.seats import expected, seat_the_expected
from tournaments.errors import Refused
from tournaments.game_settings import MOST_PLAYERS
from tournaments.models import Event, Pass, Player, Role


@contextmanager
def at_the_desk(event_id: int) -> Iterator[Event]:
    """Afterwards, a game yet to start seats whoever is expected, if that or a pin has changed."""
    with changing(event_id) as event:
        game = event.series().filter(started_at=None).last()
        seating = (expected(game) if game else event.players.none()).values_list("pk", "pinned_seat")
        before = set(seating.all())
        yield event
        if game and set(seating.all()) != before:
            seat_the_expected(game)


def register(event: Event, players: Sequence[Player]) -> list[Player]:
    """Call it inside `changing`, with unsaved rows."""
    if event.players.count() + len(players) > MOST_PLAYERS:
        raise Refused(_("An event can have at most %(most)d players.") % {"most": MOST_PLAYERS})
    for player in players:
        player.event = event
    saved = Player.objects.bulk_create(players)
    Pass.objects.bulk_create(Pass(event=event, role=Role.PLAYER, player=player) for player in saved)
    return saved


def pin_seat(event_id: int, player: int, seat: int | None) -> None:
    with at_the_desk(event_id) as event:
        refuse_taken_pin(event, player, seat)
        if not event.players.filter(pk=player).update(pinned_seat=seat):
            raise Refused(_("That player is no longer in the event."))


def refuse_taken_pin(event: Event, player: int, seat: int | None) -> None:
    if seat and (other := event.players.filter(pinned_seat=seat).exclude(pk=player).first()):
        raise Refused(_("Seat %(seat)d is pinned for %(name)s already.") % {"seat": seat, "name": other.name})
