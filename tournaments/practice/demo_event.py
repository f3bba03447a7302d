"""The demo's event."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournaments.access import Actor
from tournaments.actions.changing import write_lock
from tournaments.actions.events import create_event, skip_phone_check
from tournaments.actions.judges import add_judges
from tournaments.actions.play import start_game
from tournaments.actions.seats import draw_seats
from tournaments.desk.actions.players import add_players
from tournaments.game_settings import for_new_event
from tournaments.models import Event, Role
from tournaments.practice.names import JUDGES, PLAYERS

ORGANIZER = "demo"


def demo_event() -> Event:
    """A visitor may delete or archive it, and then there is a new one."""
    with write_lock:
        return (
            Event.objects.filter(creator__username=ORGANIZER, archived=False).order_by("pk").first()
            or stage()
        )


def stage() -> Event:
    organizer, _created = User.objects.get_or_create(username=ORGANIZER)
    event = create_event(organizer, _("Demo Grand Melee"), for_new_event("radcon"))
    add_players(event.pk, PLAYERS)
    add_judges(event.pk, JUDGES)
    skip_phone_check(event.pk)
    begin(event.pk)
    return event


def begin(event_id: int) -> None:
    draw_seats(event_id)
    start_game(event_id, Actor(Role.ORGANIZER, ORGANIZER))
