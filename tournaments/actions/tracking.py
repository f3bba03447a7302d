"""Who tracks the turns: judges, the players' phones, or real markers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.actions.taps import Tap
from tournaments.errors import Moot
from tournaments.models.reading import existing
from tournaments.stored import codec

Tracker = Literal["judges", "players", "real"]

MOST_MARKERS_FOR_JUDGES = 2
MOST_MARKERS_FOR_PLAYERS = 4
"""For each judge. With more, half the taps go missing, and catching up cannot keep the app right."""
SMALL_CIRCLE = 5
"""Markers that one phone at the table can follow."""


def suggested_tracker(markers: int, judges: int) -> Tracker:
    if markers <= MOST_MARKERS_FOR_JUDGES * judges or (not judges and markers <= SMALL_CIRCLE):
        return "judges"
    return "players" if markers <= max(MOST_MARKERS_FOR_PLAYERS * judges, 2 * SMALL_CIRCLE) else "real"


def choose_tracker(event_id: int, tracker: Tracker) -> None:
    """In a running game, a change to or from real markers is an action, which the organizer confirms next."""
    with changing(event_id) as event:
        game = event.current_game()
        if tracker != "real":
            game.own_turns = tracker == "players"
        if not game.started_at:
            rules = replace(game.settings.rules, markers=tracker != "real")
            game.settings_data = codec.dump(replace(game.settings, rules=rules))
        elif not game.ended_at and game.snapshot.melee.circle.real_markers and tracker != "real":
            game.found_holders = game.found_holders or {}
        else:
            game.found_holders = None
        game.save(update_fields=["own_turns", "settings_data", "found_holders"])


def name_holders(tap: Tap, holders: Sequence[int]) -> None:
    """One judge's answer, in place of their earlier one."""
    with changing(tap.event_id) as event:
        game = existing(event.series().filter(pk=tap.game_id))
        if game.found_holders is None:
            raise Moot(_("The organizer is no longer asking who holds a marker."))
        ring = game.snapshot.melee.circle.ring
        game.found_holders[str(tap.actor.judge_id or 0)] = [
            player for player in holders if ring.is_living(player)
        ]
        game.save(update_fields=["found_holders"])
