"""What a player has reported."""

from django.utils.translation import gettext as _

from tournaments.models import PlayerReport
from tournaments.words.phrases import Names


def report_words(report: PlayerReport, names: Names, you: int | None = None) -> str:
    """`you` is the player whose page it is on."""
    if report.kind == PlayerReport.Kind.PLAYING:
        sentence = _("You said that it is your turn.") if you else _("%(player)s says it is their turn")
    elif you == report.reporter_id:
        sentence = (
            _("You reported that you are out.")
            if you == report.player_id
            else _("You reported that %(player)s is out.")
        )
    elif you == report.player_id:
        sentence = _("%(reporter)s says that you are out.")
    elif report.reporter_id == report.player_id:
        sentence = _("%(player)s says they are out.") if you else _("%(player)s says they are out")
    else:
        sentence = _("%(player)s is out, says %(reporter)s")
    return sentence % {"player": names[report.player_id], "reporter": names[report.reporter_id]}
