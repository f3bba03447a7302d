"""Adding the next game of a series, and taking it away again."""

from dataclasses import replace

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.changing import changing, refuse_archived
from tournaments.actions.seats import before_the_start, seat_the_expected
from tournaments.errors import Refused
from tournaments.models import GRAND_MELEE, Event, Game
from tournaments.stored import codec

MOST_GAMES = 100


def next_number(event: Event, format: str) -> int:
    """Each format counts its own games."""
    refuse_archived(event)
    if event.games.count() >= MOST_GAMES:
        raise Refused(_("An event can have at most %(most)d games.") % {"most": MOST_GAMES})
    return int(event.games.filter(format=format).aggregate(latest=Max("number", default=0))["latest"]) + 1


def next_game(event_id: int) -> Game:
    """With the same rules and room, for everyone who is checked in. The table link moves on to it."""
    with changing(event_id) as event:
        last = event.current_game()
        if not last.started_at:
            return last
        if not last.ended_at:
            raise Refused(_("Finish this game first."))
        game = event.games.create(number=next_number(event, GRAND_MELEE), **last.set_up)
        played_with = replace(last.settings, rules=last.snapshot.melee.circle.rules)
        event.games.filter(pk=game.pk).update(settings_data=codec.dump(played_with))
        if (stop := last.stop_at) and stop > timezone.now():
            event.games.filter(pk=game.pk).update(stop_time=last.stop_time, stop_set_at=timezone.now())
        last.passes.update(game=game)
        seat_the_expected(game)
    return game


def cancel_next_game(event_id: int) -> None:
    with before_the_start(event_id) as game:
        previous = game.event.series().exclude(pk=game.pk).last()
        if previous is None:
            raise Refused(_("This is the event's only game."))
        game.passes.update(game=previous)
        game.delete()
