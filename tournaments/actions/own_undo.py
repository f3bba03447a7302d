"""What each of the circle's staff may undo."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.access import Actor
from tournaments.actions.corrections import Correction
from tournaments.actions.undo import plan_undo
from tournaments.errors import Refused
from tournaments.log.circle import KINDS
from tournaments.log.history import History
from tournaments.models import Game, LogEntry, Role

RECENT = timedelta(minutes=10)


def undoable(game: Game, actor: Actor, most: int) -> list[LogEntry]:
    """The latest entries that this actor may undo: their own first, then others', each newest first."""
    history = History(game)
    entries = history.standing(most * 3, _open_to(actor) & Q(undoes=None))
    undone = history.undone(entries)
    entries = [entry for entry in entries if entry.number not in undone]
    if actor.role != Role.ORGANIZER:
        entries.sort(key=lambda entry: not is_own(entry, actor))
    return entries[:most]


def is_own(entry: LogEntry, actor: Actor) -> bool:
    return (entry.role, entry.judge_id) == (actor.role, actor.judge_id)


def undo_as(actor: Actor, game: Game, number: int) -> Correction:
    if not History(game).entries().filter(_open_to(actor), number=number).exists():
        raise Refused(_("Only the organizer can undo that."))
    decision = plan_undo(game, number)
    return Correction(decision.action, decision.undoes)


def _open_to(actor: Actor) -> Q:
    """Other staff may undo recent taps of their own and of players, and some kinds of anyone's."""
    if actor.role == Role.ORGANIZER:
        return Q()
    own = Q(role=actor.role, judge=actor.judge_id, undoes=None)
    anyones = Q(kind__in=KINDS.names_where(lambda kind: kind.anyone_may_undo))
    return (own | anyones | Q(role=Role.PLAYER)) & Q(at__gte=timezone.now() - RECENT)
