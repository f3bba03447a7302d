"""The roster, the standings and the log, as rows with their headings first."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.exports.spreadsheets import Cell
from tournaments.log.history import History
from tournaments.screens.event_scene import EventScene
from tournaments.screens.scene import Scene
from tournaments.words.log import who_words
from tournaments.words.phrases import points_words

LOG_BATCH = 500


def roster(scene: Scene) -> Iterator[list[Cell]]:
    """Its headings and statuses are not translated, so that it imports back."""
    yield ["Name", "Email", "Status"]
    for player in scene.event.players.order_by("pk"):
        status = "Waiting list" if player.waiting else "Checked in" if player.checked_in else "Registered"
        yield [player.name, player.email, status]


def standings(scene: Scene) -> Iterator[list[Cell]]:
    series = scene.series
    games = (
        [_("Game %(number)d") % {"number": game.number} for game in series.games] if series.is_series else []
    )
    yield [_("Place"), _("Player"), _("Points"), _("Boosters"), *games]
    for name, total in series.rows:
        by_game: list[Cell] = ["" if points is None else points for points in total.by_game]
        yield [total.place, name, total.points, total.boosters, *by_game[: len(games)]]


def log(scene: EventScene) -> Iterator[list[Cell]]:
    yield [_("Entry"), _("Time"), _("Who"), _("What"), _("Undone")]
    entries = list(History(scene.game).entries().reverse())
    for start in range(0, len(entries), LOG_BATCH):
        for line in scene.log_lines(entries[start : start + LOG_BATCH]):
            entry = line.entry
            at = entry.at.astimezone(scene.event.zone).replace(tzinfo=None, microsecond=0)
            yield [
                entry.number,
                at,
                who_words(entry.role, entry.actor),
                line.what,
                _("yes") if line.undone else "",
            ]


def standings_text(scene: Scene) -> str:
    series = scene.series
    prizes = [f"{prize.title}: {prize.who}" for prize in series.prizes]
    places = [f"{total.place}. {name}: {points_words(total.points)}" for name, total in series.rows]
    return "\n\n".join(filter(None, [scene.event.name, "\n".join(prizes), "\n".join(places)])) + "\n"


def log_text(scene: EventScene) -> str:
    _headings, *rows = log(scene)
    lines = (
        f"{at}, {who}: {what}" + (f" ({_('undone')})" if undone else "") for _n, at, who, what, undone in rows
    )
    return "\n".join([scene.event.name, "", *lines, ""])
