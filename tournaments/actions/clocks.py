"""The turn limit, added time, the hard stop and the deck-building countdown."""

from dataclasses import replace
from datetime import time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.actions.play import perform, turns_named
from tournaments.actions.seats import before_the_start
from tournaments.actions.taps import Decision, Receipt, Tap
from tournaments.errors import Refused
from tournaments.models import Game
from tournaments.stored import codec
from tournaments.stored.entries import AddTime, Logged, TakeMinute


def set_clocks(
    event_id: int, turn_limit: int | None, stop_time: time | None, planned_minutes: int | None
) -> Game:
    with changing(event_id) as event:
        game = event.current_game()
        game.settings_data = codec.dump(replace(game.settings, turn_limit=turn_limit))
        if stop_time != game.stop_time:
            game.stop_time, game.stop_set_at = stop_time, timezone.now()
        game.planned_minutes = planned_minutes
        game.save(update_fields=["settings_data", "stop_time", "stop_set_at", "planned_minutes"])
    return game


def count_down(event_id: int, minutes: int | None) -> None:
    """Start the countdown for building decks, or with None, stop it."""
    with before_the_start(event_id) as game:
        game.building_until = timezone.now() + timedelta(minutes=minutes) if minutes else None
        game.save(update_fields=["building_until"])


def add_time(tap: Tap, turn: int, seconds: int | None) -> Receipt:
    """With no seconds, it is the minute that a player may take once a turn, after a long combat."""

    def decide(game: Game) -> Decision[Logged]:
        players = turns_named(game, tap.actor, [turn])
        if not players:
            raise Refused(_("That turn is over, so no time was added."))
        return Decision(AddTime(players[0], seconds) if seconds else TakeMinute(players[0]))

    return perform(tap, decide)
