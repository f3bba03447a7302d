"""Changes that are shown before they are made, and made only if they still do what was shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256

from django.utils import timezone
from django.utils.translation import gettext as _

from seating.actions import SeatLatecomer
from tournaments.actions.cover import followers
from tournaments.actions.play import perform
from tournaments.actions.players import register
from tournaments.actions.taps import Decision, Receipt, Tap, refusals_in_words
from tournaments.errors import Outdated, Refused
from tournaments.log.history import History
from tournaments.models import Game, Player
from tournaments.stored.entries import Logged, Rename, Rewind
from tournaments.stored.snapshot import advance
from tournaments.words.changes import change_words, judge_changes
from tournaments.words.log import rename_words

NEWCOMER = 0
"""Stands for a latecomer until they have a row, and so an id."""


@dataclass(frozen=True)
class Correction(Decision[Logged]):
    newcomer: str = ""


@dataclass(frozen=True)
class Preview:
    changes: list[str]

    @property
    def digest(self) -> str:
        return sha256("\n".join(self.changes).encode()).hexdigest()[:16]


def preview(game: Game, correction: Correction) -> Preview:
    action, history = correction.action, History(game)
    names = {**game.event.player_names(), NEWCOMER: correction.newcomer}
    if isinstance(action, Rename):
        return Preview([rename_words(action)])
    now = game.game_time(timezone.now())
    with refusals_in_words(game):
        after, _outcomes = advance(game.snapshot, action, game.version + 1, now, history.snapshot_after)
    if not after.melee.circle.over and game.event.current_game() != game:
        raise Refused(_("That would reopen this game. Cancel the next game first, or adjust points instead."))
    changes = change_words(game.snapshot, after, names)
    changes += judge_changes(followers(game, game.snapshot.melee.circle), followers(game, after.melee.circle))
    if not changes and not isinstance(action, Rewind):
        raise Refused(_("That would change nothing."))
    return Preview(changes or [_("Seats, markers and points stay as they are.")])


def correct(tap: Tap, plan: Callable[[Game], Correction], digest: str | None) -> Receipt:
    """`digest` is that of the preview that was shown, if there was one."""

    def decide(game: Game) -> Decision[Logged]:
        correction = plan(game)
        if digest not in (preview(game, correction).digest, None):
            raise Outdated(_("The game moved on, so nothing was changed yet. Check the new preview."))
        action = correction.action
        if isinstance(action, SeatLatecomer):
            action = replace(action, player=_latecomer(game, correction.newcomer))
        elif isinstance(action, Rename):
            game.event.players.filter(pk=action.player).update(name=action.name)
        return Decision(action, correction.undoes)

    return perform(tap, decide)


def _latecomer(game: Game, name: str) -> int:
    """The registered player whom screens call that, if they have no seat. Otherwise someone new."""
    seated = set(game.snapshot.melee.circle.seats)
    known = [p for p, shown in game.event.player_names().items() if shown.casefold() == name.casefold()]
    known += game.event.players.filter(name=name).values_list("pk", flat=True)
    return (
        next((p for p in known if p not in seated), None) or register(game.event, [Player(name=name)])[0].pk
    )
