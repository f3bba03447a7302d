"""The roll call: judges say which chairs are empty, table by table."""

from collections.abc import Collection
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.actions.changing import changing
from tournaments.actions.publishing import publish
from tournaments.actions.seats import write_chart
from tournaments.actions.taps import Tap
from tournaments.errors import Refused


def call_the_roll(tap: Tap, here: Collection[int], away: Collection[int], empty: Collection[int]) -> None:
    """The judge's sheet took some to be `here` and some `away`, and they found the chairs of some `empty`.

    Where the judge agrees with the sheet, later news from the desk or another judge stands.
    """
    publish(tap.event_id)
    with changing(tap.event_id) as event:
        game = event.current_game()
        if game.started_at or game.pk != tap.game_id:
            raise Refused(_("The game has started. Record an empty chair under Someone is out."))
        if (chart := game.chart) is None:
            raise Refused(_("Seats are not drawn yet."))
        event.players.filter(pk__in={*here} & {*empty}).update(checked_in=False)
        event.players.filter(pk__in={*away} - {*empty}).update(checked_in=True)
        missing = event.players.filter(pk__in=empty, checked_in=False).values_list("pk", flat=True)
        known = {**chart.vacated, **chart.places}
        found = {player: known[player] for player in {*here, *away} - {*empty} if player in known}
        no_shows = tuple(dict.fromkeys([*chart.no_shows, *missing]))
        write_chart(game, replace(chart, called={**chart.called, **found}, no_shows=no_shows))
