"""The roster and the standings, as rows with their headings first, or as text."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.screens.scene import Scene
from tournaments.views.spreadsheets import Cell
from tournaments.words.phrases import points_words


def roster(scene: Scene) -> Iterator[list[Cell]]:
    """Its headings and statuses are not translated, so that it imports back."""
    yield ["Name", "Email", "Status"]
    for player in scene.registered:
        status = "Waiting list" if player.waiting else "Checked in" if player.checked_in else "Registered"
        yield [player.name, player.email, status]


def standings(scene: Scene) -> Iterator[list[Cell]]:
    series = scene.series
    games = (
        [_("Game %(number)d") % {"number": game.number} for game in series.games] if series.is_series else []
    )
    yield [
        _("Place"),
        _("Player"),
        _("Points"),
        _("Boosters") if series.gives_boosters else _("Kills"),
        *games,
    ]
    for name, total in series.rows:
        by_game: list[Cell] = ["" if points is None else points for points in total.by_game]
        yield [total.place, name, total.points, total.boosters, *by_game[: len(games)]]


def standings_text(scene: Scene) -> str:
    series = scene.series
    prizes = [f"{p.title}: {p.who}" + (f" ({p.goods})" if p.goods else "") for p in series.prizes]
    places = [f"{total.place}. {name}: {points_words(total.points)}" for name, total in series.rows]
    return "\n\n".join(filter(None, [scene.event.name, "\n".join(prizes), "\n".join(places)])) + "\n"
