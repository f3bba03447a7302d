"""Registering players before the start."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.actions.seats import before_the_start, write_seats
from tournaments.errors import Refused
from tournaments.game_settings import MOST_PLAYERS
from tournaments.models import Event, Pass, Player, Role


@dataclass(frozen=True)
class Registered:
    added: list[Player]
    skipped: list[str]


def add_players(event_id: int, names: Sequence[str], *, namesakes: bool = False) -> Registered:
    """Without `namesakes`, a name counts as the registered player of that name, so a list goes in once."""
    with before_the_start(event_id) as game:
        registered = Counter(name.casefold() for name in game.event.players.values_list("name", flat=True))
        new, skipped = [], []
        for name in names:
            if registered[name.casefold()] and not namesakes:
                registered[name.casefold()] -= 1
                skipped.append(name)
            else:
                new.append(name)
        added = register(game.event, new)
        order = game.seat_order()
        for player in added:
            order.insert(
                secrets.randbelow(len(order) + 1) if game.seed is not None else len(order), player.pk
            )
        write_seats(game, order)
    return Registered(added, skipped)


def register(event: Event, names: Sequence[str]) -> list[Player]:
    """Call it inside `changing`."""
    if event.players.count() + len(names) > MOST_PLAYERS:
        raise Refused(_("An event can have at most %(most)d players.") % {"most": MOST_PLAYERS})
    players = Player.objects.bulk_create(Player(event=event, name=name) for name in names)
    Pass.objects.bulk_create(Pass(event=event, role=Role.PLAYER, player=player) for player in players)
    return players


def rename_player(event_id: int, player: int, name: str) -> None:
    with before_the_start(event_id) as game:
        game.event.players.filter(pk=player).update(name=name)


def remove_player(event_id: int, player: int) -> None:
    with before_the_start(event_id) as game:
        game.event.players.filter(pk=player).delete()
        write_seats(game, game.seat_order())
