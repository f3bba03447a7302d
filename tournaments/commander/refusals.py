"""Why the engine refused an action in a pod."""

from django.utils.translation import gettext_noop as _

from seating import Reason
from tournaments.words import refusals

SENTENCES = {
    **refusals.SENTENCES,
    Reason.NOT_TWO_PODS: _("A game needs two pods of three players."),
    Reason.NOT_ONE_TURN_EACH: _("Say whose turn it was in each pod: one player from each."),
    Reason.IN_THE_OTHER_POD: _("%(player)s is in the other pod."),
    Reason.NO_GIVER: _("Only another player who knocked %(player)s out can give them an emblem."),
    Reason.NO_EMBLEM: _("%(player)s has no emblem to give from before this pause."),
    Reason.WRONG_DRAW: _(
        "One player must be drawn from each pod with nobody or everybody out, and no others."
    ),
    Reason.CANNOT_PLAY_NOW: _("%(player)s cannot play at once: they were not next, or the pod has gone on."),
    Reason.KNOCKOUT_PENDING: _("A knockout is open. Finish its relocation, or withdraw it, first."),
    Reason.NO_RELOCATION: _("There is no relocation to take back."),
    Reason.TOO_MANY_RELOCATIONS: _("This game has had as many relocations as one can. Call time."),
}
