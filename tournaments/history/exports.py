"""The log, as rows with their headings first, or as text."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.log.history import History
from tournaments.screens.event_scene import EventScene
from tournaments.views.spreadsheets import Cell
from tournaments.words.log import who_words

LOG_BATCH = 500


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


def log_text(scene: EventScene) -> str:
    _headings, *rows = log(scene)
    lines = (
        f"{at}, {who}: {what}" + (f" ({_('undone')})" if undone else "") for _n, at, who, what, undone in rows
    )
    return "\n".join([scene.event.name, "", *lines, ""])
