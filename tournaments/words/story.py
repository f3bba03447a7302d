"""A game so far, in a few sentences, for someone who has just walked in."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import Melee, points, prizes
from tournaments.words.phrases import Names, named, points_words


def story_words(melee: Melee, names: Names, began: str) -> str:
    circle, totals = melee.circle, points(melee)
    sentences = [_("%(players)d players began at %(time)s.") % {"players": len(circle.seats), "time": began}]
    if first := prizes.first_kill(melee):
        sentences.append(_("The first kill went to %(players)s.") % {"players": named(first, names, 4)})
    if out := len(circle.departed):
        sentences.append(ngettext("%(out)d is out.", "%(out)d are out.", out) % {"out": out})
    if (most := max(totals.values())) > 0:
        ahead = named((player for player in totals if totals[player] == most), names, 4)
        sentences.append(
            _("Most points: %(players)s, with %(points)s.") % {"players": ahead, "points": points_words(most)}
        )
    if circle.ending == "time":
        sentences.append(_("It ended on time."))
    elif circle.over and circle.living:
        sentences.append(_("%(player)s was the last one in.") % {"player": names[circle.living[0]]})
    elif circle.time_called and not circle.over:
        sentences.append(_("Time has been called."))
    return " ".join(sentences)
