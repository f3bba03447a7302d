"""Publishing a seating, and what players know of it."""

from collections.abc import Collection
from dataclasses import replace

from seating.chart import as_told
from tournaments.actions.changing import changing
from tournaments.actions.seats import before_the_start, spread_out, write_chart
from tournaments.models import Game
from tournaments.stored import codec


def publish(event_id: int) -> None:
    """It does nothing unless seats are drawn, unpublished and all at a chair, in a game yet to start."""
    due = Game.objects.filter(
        event=event_id, event__archived=False, arranged=True, started_at=None, chart_data__isnull=True
    )
    if not due.exists():
        return
    with changing(event_id):
        if (game := due.first()) and (chart := spread_out(game, game.seat_order())):
            due.filter(pk=game.pk).update(chart_data=codec.dump(chart))


def mark_as_told(event_id: int, players: Collection[int]) -> None:
    with before_the_start(event_id) as game:
        if chart := game.chart:
            told = {player: place for player, place in chart.places.items() if player in players}
            write_chart(game, replace(chart, told={**chart.told, **told}))


def put_everyone_back(event_id: int) -> None:
    with before_the_start(event_id) as game:
        if chart := game.chart:
            # A suggested room has as many tables as it had when they were told.
            write_chart(game, as_told(chart, game.chart_room(len({*chart.places, *chart.told}))))
