"""The roster and the standings, as rows with their headings first, or as text."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.models import Award
from tournaments.screens.scene import Scene
from tournaments.screens.series import Series
from tournaments.views.spreadsheets import Cell
from tournaments.words.phrases import points_words


def roster(scene: Scene) -> Iterator[list[Cell]]:
    """Its headings and statuses are not translated, so that it imports back."""
    yield ["Name", "Email", "Status", "Pinned seat", "Group of friends"]
    for player in scene.registered:
        status = "Waiting list" if player.waiting else "Checked in" if player.checked_in else "Registered"
        yield [player.name, player.email, status, player.pinned_seat or "", player.friends]


def one_game(scene: Scene) -> Series:
    """Places and taking part are won over all the games, so one of several has no such awards."""
    series, overall = scene.series, (Award.Kind.PLACE, Award.Kind.TAKING_PART)
    if not series.is_series:
        return series
    return series.of_games([scene.game], [award for award in series.awards if award.kind not in overall])


def standings(series: Series) -> Iterator[list[Cell]]:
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


def standings_text(series: Series, title: str) -> str:
    prizes = [f"{p.title}: {p.who}" + (f" ({p.goods})" if p.goods else "") for p in series.prizes]
    places = [f"{total.place}. {name}: {points_words(total.points)}" for name, total in series.rows]
    return "\n\n".join(filter(None, [title, "\n".join(prizes), "\n".join(places)])) + "\n"
