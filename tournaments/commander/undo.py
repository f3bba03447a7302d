"""What a pod's phone offers to undo, and what that would change."""

from itertools import islice

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring import commander
from scoring.commander.actions import TakeBackRelocation
from tournaments.actions.corrections import Preview
from tournaments.actions.taps import Decision, refusals_in_words
from tournaments.actions.undo import plan_undo
from tournaments.commander.attendance import playing_elsewhere
from tournaments.commander.format import PODS
from tournaments.commander.resets import Resets
from tournaments.commander.snapshot import PodAction, state_of
from tournaments.commander.words import change_lines
from tournaments.errors import Refused
from tournaments.log.formats import entry_words
from tournaments.log.history import History
from tournaments.models import Game, LogEntry

RECENT_ENTRIES = 12
MOST_OFFERED = 5
RESEATINGS = Q(kind__in=["join", "go-home"])


def undoable(game: Game, pod: int | None = None) -> list[LogEntry]:
    """Newest first, in one pod or all. The latest knockout is among them however many life taps followed."""
    history, resets = History(game), Resets(game)
    state = state_of(game)
    scope = Q() if pod is None or state.over else _concerning(state, pod)

    def possible(among: Q, most: int) -> list[LogEntry]:
        entries = history.standing(RECENT_ENTRIES, among & scope & Q(undoes=None))
        return list(islice((entry for entry in entries if _can_undo(game, entry, resets)), most))

    older = [*possible(Q(kind__in=["report", "relocate"]), 1), *possible(RESEATINGS, 1)]
    return sorted({*possible(Q(), MOST_OFFERED), *older}, key=lambda entry: -entry.number)


def plan(game: Game, number: int, resets: Resets | None = None) -> Decision[PodAction]:
    decision: Decision[PodAction] = plan_undo(game, number)
    if (resets or Resets(game)).overtaken(History(game).entries().get(number=number)):
        raise Refused(_("That tap no longer counts, so there is nothing to undo."))
    return decision


def preview(game: Game, decision: Decision[PodAction]) -> Preview:
    before, names = PODS.snapshot_of(game), game.event.player_names()
    with refusals_in_words(game):
        after, _outcomes = PODS.advance(
            before, decision.action, game.version + 1, 0, History(game).snapshot_after
        )
    changes = list(change_lines(before.game, after.game, names))
    undone = decision.action.number if isinstance(decision.action, TakeBackRelocation) else None
    if undone and (going := Resets(game).would_drop(undone)):
        sentence = _("These later taps go too, and do not come back if you relocate again: %(taps)s")
        changes.insert(0, sentence % {"taps": " ".join(entry_words(entry, names) for entry in going)})
    back = after.game.emblems.keys() - (set() if before.game.over else before.game.emblems.keys())
    if not after.game.over and (busy := playing_elsewhere(game.event, back, but=game)):
        changes.insert(0, _("%(busy)s They would be in two games at once.") % {"busy": busy})
    return Preview(changes or [_("Pods, emblems and life stay as they are.")])


def _concerning(state: commander.Game, pod: int) -> Q:
    players = list(state.pods[pod].order)
    found = Q(action_data__player__in=players) | Q(action_data__turn__in=players)
    if latest := state.latest_in(pod):
        found |= Q(kind="relocate", outcome_data__0__number=latest.number)
    return found | RESEATINGS if state.reseating and pod in state.reseating.after else found


def _can_undo(game: Game, entry: LogEntry, resets: Resets) -> bool:
    try:
        plan(game, entry.number, resets)
    except Refused:
        return False
    return True
