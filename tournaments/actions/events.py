"""Creating an event, its settings, and the phone check."""

from dataclasses import replace
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.actions.changing import changing, write_lock
from tournaments.errors import Refused
from tournaments.game_settings import GameSettings
from tournaments.models import Award, Event, Role
from tournaments.stored import codec


def create_event(
    organizer: User,
    name: str,
    settings: GameSettings,
    time_zone: str = "UTC",
    planned_minutes: int | None = None,
) -> Event:
    with write_lock, transaction.atomic():
        event = Event.objects.create(name=name, time_zone=time_zone, creator=organizer)
        event.organizers.add(organizer)
        game = event.games.create(settings_data=codec.dump(settings), planned_minutes=planned_minutes)
        event.passes.create(role=Role.TABLE, game=game)
        for kind, number in [(Award.Kind.PLACE, 1), (Award.Kind.PLACE, 2), (Award.Kind.SURVIVOR, 0)]:
            event.awards.create(kind=kind, number=number)
    return event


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


def describe_event(
    event_id: int, starts_at: datetime | None, ends_at: datetime | None, venue: str, details: str
) -> None:
    with changing(event_id):
        Event.objects.filter(pk=event_id).update(
            starts_at=starts_at, ends_at=ends_at, venue=venue, details=details
        )


def choose_address(event_id: int, origin: str) -> None:
    with changing(event_id) as event:
        event.address = origin
        event.save(update_fields=["address"])


def pass_phone_check(event_id: int, origin: str) -> None:
    with changing(event_id) as event:
        event.address = event.reached_address = origin
        event.save(update_fields=["address", "reached_address"])


def skip_phone_check(event_id: int, origin: str = "") -> None:
    """`origin` is the address that goes into the codes, so that a change of it is noticed."""
    with changing(event_id) as event:
        event.check_skipped, event.address = True, origin
        event.save(update_fields=["check_skipped", "address"])


def announce_to_all(event_id: int, text: str) -> None:
    with changing(event_id) as event:
        event.announcement = text
        event.save(update_fields=["announcement"])


def set_short_names(event_id: int, short: bool) -> None:
    with changing(event_id) as event:
        event.short_names = short
        event.save(update_fields=["short_names"])
