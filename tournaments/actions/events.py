"""Creating an event, its settings, and the phone check."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.actions.changing import changing, write_lock
from tournaments.actions.seats import write_seats
from tournaments.errors import Refused
from tournaments.game_settings import GameSettings
from tournaments.log import codec
from tournaments.models import Event, Game, Role


def create_event(organizer: User, name: str, settings: GameSettings, time_zone: str = "UTC") -> Event:
    with write_lock, transaction.atomic():
        event = Event.objects.create(name=name, time_zone=time_zone)
        event.organizers.add(organizer)
        add_game(event.pk, settings)
    return event


def add_game(event_id: int, settings: GameSettings) -> Game:
    """The event's next game, with all its players seated in the order that they registered."""
    with changing(event_id) as event:
        latest = event.games.aggregate(latest=Max("number", default=0))["latest"]
        game = event.games.create(number=latest + 1, settings_data=codec.dump(settings))
        event.passes.create(role=Role.TABLE, game=game)
        write_seats(game, list(event.players.order_by("pk").values_list("pk", flat=True)))
    return game


def change_settings(event_id: int, name: str, settings: GameSettings) -> None:
    """Once the game has started, only what is on the rules sheet alone can change."""
    with changing(event_id) as event:
        game = event.current_game()
        old = game.settings
        unchanged = replace(settings, preset=old.preset, rules=old.rules, scoring=old.scoring)
        if game.started_at and settings != unchanged:
            raise Refused(_("The game has started, so its rules are fixed."))
        game.settings_data = codec.dump(settings)
        game.save(update_fields=["settings_data"])
        event.name = name
        event.save(update_fields=["name"])


def choose_address(event_id: int, origin: str) -> None:
    with changing(event_id) as event:
        event.address = origin
        event.save(update_fields=["address"])


def pass_phone_check(event_id: int, origin: str) -> None:
    with changing(event_id) as event:
        event.address = event.reached_address = origin
        event.save(update_fields=["address", "reached_address"])


def skip_phone_check(event_id: int) -> None:
    with changing(event_id) as event:
        event.check_skipped = True
        event.save(update_fields=["check_skipped"])


def announce_to_all(event_id: int, text: str) -> None:
    with changing(event_id) as event:
        event.announcement = text
        event.save(update_fields=["announcement"])
