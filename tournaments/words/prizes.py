"""What an award is called."""

from django.utils.translation import gettext as _

from tournaments.models import Award
from tournaments.words.phrases import Names


def award_words(award: Award, names: Names) -> str:
    places = {1: _("First prize"), 2: _("Second prize"), 3: _("Third prize")}
    words = {
        Award.Kind.PLACE: places.get(award.number, _("Place %(number)d")),
        Award.Kind.SURVIVOR: _("Survivor's award"),
        Award.Kind.LAST_STANDING: _("Last %(number)d standing"),
        Award.Kind.FIRST_KILL: _("First kill"),
        Award.Kind.BOUNTY: _("Bounty on %(player)s"),
    }[Award.Kind(award.kind)]
    return words % {"number": award.number, "player": names.get(award.target_id or 0)}
