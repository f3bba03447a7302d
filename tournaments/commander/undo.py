"""What a pod's phone offers to undo, and what that would change."""

from itertools import islice

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.actions.corrections import Preview
from tournaments.actions.taps import Decision, refusals_in_words
from tournaments.actions.undo import plan_undo
from tournaments.commander.format import PODS
from tournaments.commander.snapshot import PodAction
from tournaments.commander.words import change_lines
from tournaments.errors import Refused
from tournaments.log.history import History
from tournaments.models import Game, LogEntry

RECENT_ENTRIES = 12
MOST_OFFERED = 5


def undoable(game: Game) -> list[LogEntry]:
    """Newest first. The latest knockout is among them however many life taps have followed it."""
    history = History(game)

    def possible(among: Q, most: int) -> list[LogEntry]:
        entries = history.standing(RECENT_ENTRIES, among & Q(undoes=None))
        return list(islice((entry for entry in entries if _can_undo(game, entry)), most))

    return list(
        dict.fromkeys([*possible(Q(), MOST_OFFERED), *possible(Q(kind__in=["report", "relocate"]), 1)])
    )


def preview(game: Game, decision: Decision[PodAction]) -> Preview:
    before = PODS.snapshot_of(game)
    with refusals_in_words(game):
        after, _outcomes = PODS.advance(
            before, decision.action, game.version + 1, 0, History(game).snapshot_after
        )
    changes = list(change_lines(before.game, after.game, game.event.player_names()))
    return Preview(changes or [_("Pods, emblems and life stay as they are.")])


def _can_undo(game: Game, entry: LogEntry) -> bool:
    try:
        plan_undo(game, entry.number)
    except Refused:
        return False
    return True
