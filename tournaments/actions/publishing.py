"""Publishing a seating, and what players know of it."""

from collections.abc import Collection
from dataclasses import replace

from seating.chart import as_told, succeeding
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


def print_seating(event_id: int, only_changes: bool) -> None:
    """A whole new sheet settles the list of changes. A sheet of the changes leaves it, for their tents."""
    publish(event_id)
    with changing(event_id) as event:
        game = event.current_game()
        if not game.started_at and (chart := game.chart) and chart.changed:
            told = chart.told if only_changes else {**chart.told, **chart.places}
            write_chart(game, replace(chart, told=told, informed=tuple(chart.changed)))


def mark_as_told(event_id: int, players: Collection[int]) -> None:
    with before_the_start(event_id) as game:
        if chart := game.chart:
            told = {player: place for player, place in chart.places.items() if player in players}
            write_chart(game, replace(chart, told={**chart.told, **told}))


def put_everyone_back(event_id: int) -> None:
    with before_the_start(event_id) as game:
        if chart := game.chart:
            # A suggested room has as many tables as it had when they were told.
            room = game.chart_room(len({*chart.places, *chart.told}))
            write_chart(game, succeeding(chart, as_told(chart, room)))
