"""Somebody is seen playing: the markers catch up, unless the news looks stale or mistaken."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import seating
from seating import Circle, Refusal
from seating.actions import ReopenTurns, Seen
from seating.outcomes import TurnEnded
from tournaments.access import Actor
from tournaments.actions.corrections import Correction, correct
from tournaments.actions.own_undo import undo_as
from tournaments.actions.play import perform, refuse_judges_work
from tournaments.actions.taps import Decision, Receipt, Tap
from tournaments.errors import Moot, Refused, Unsure
from tournaments.log.circle import KINDS
from tournaments.models import Game
from tournaments.models.reading import existing
from tournaments.stored.entries import Logged

STALE_AFTER = timedelta(seconds=20)
JUST_NOW = timedelta(minutes=2)
FEW_TURNS = 3
"""As many as a player may end on their own word."""
MANY_TURNS = 8
"""More than this, and than half the running turns, is more likely the wrong name than missed taps."""


@dataclass(frozen=True)
class CatchUp:
    turns: int
    """How many it would end."""
    has_just_played: bool
    can_reopen: bool
    goes_far: bool


def weigh(circle: Circle, player: int) -> CatchUp:
    """Raises the engine's `Refusal` if the player cannot be playing."""
    ended = Counter(
        each.marker for each in seating.apply(circle, Seen(player))[1] if isinstance(each, TurnEnded)
    )
    own = circle.marker_at(player)
    # A marker that waits at their seat again has come round since, or stays for an extra turn.
    just_played = any(each.turn.player == player for each in circle.ended.values()) and not (
        own and own.status != "done"
    )
    can_reopen = False
    with suppress(Refusal):
        can_reopen = just_played and bool(seating.apply(circle, ReopenTurns((player,))))
    # By the time that a marker has come the whole way to the next one's seat, everyone has had a turn.
    a_lap = max(ended.values(), default=0) >= max(2, min(circle.rules.spacing, len(circle.living)) - 1)
    goes_far = a_lap or ended.total() > max(MANY_TURNS, len(circle.markers) // 2)
    return CatchUp(ended.total(), just_played, can_reopen, goes_far)


def see(tap: Tap, player: int, sure_of: int = 0) -> Receipt:
    """`sure_of` is how many turns the sender has agreed to end. Raises `Unsure` to ask them."""
    return perform(tap, lambda game: decide_catch_up(game, tap, player, sure_of))


def decide_catch_up(game: Game, tap: Tap, player: int, sure_of: int) -> Decision[Logged]:
    catch_up = weigh(game.snapshot.melee.circle, player)
    stale = tap.at is not None and timezone.now() - tap.at > STALE_AFTER
    if catch_up.turns and not (
        catch_up.turns > sure_of and (catch_up.has_just_played or catch_up.goes_far or stale)
    ):
        return Decision(Seen(player))
    words = {"player": game.event.player_names()[player], "turns": catch_up.turns}
    if not catch_up.turns:
        raise Moot(_("The app has %(player)s playing already.") % words)
    marked = (
        _("Your turn is marked done already.")
        if tap.actor.player_id
        else _("%(player)s's turn is marked done already.")
    )
    doubt = marked if catch_up.has_just_played else ""
    doubt = doubt or (_("That tap has waited a while.") if stale else "")
    cost = ngettext(
        "Catching up with %(player)s would end %(turns)d turn.",
        "Catching up with %(player)s would end %(turns)d turns.",
        catch_up.turns,
    )
    raise Unsure(f"{doubt} {cost}".strip() % words)


def may_reopen(game: Game, actor: Actor) -> bool:
    """A player may reopen their own turn only just after it was ended."""
    if actor.player_id is None:
        return True
    lately = game.log.filter(kind__in=["done", "seen"], at__gte=timezone.now() - JUST_NOW)
    ended = (each for entry in lately for each in KINDS.outcomes_of(entry) if isinstance(each, TurnEnded))
    circle = game.snapshot.melee.circle
    return circle.ring.is_living(actor.player_id) and any(each.player == actor.player_id for each in ended)


def reopen_turn(tap: Tap, player: int) -> Receipt:
    def decide(game: Game) -> Decision[Logged]:
        refuse_judges_work(game, tap.actor)
        if (marker := game.snapshot.melee.circle.marker_at(player)) and marker.turn:
            raise Moot(_("That turn is running again already."))
        if not may_reopen(game, tap.actor):
            raise Refused(_("That turn ended a while ago. Call a judge."))
        return Decision(ReopenTurns((player,)))

    return perform(tap, decide)


def take_back(tap: Tap, entry: int) -> Receipt:
    """Undoes a catch-up with no preview."""

    def plan(game: Game) -> Correction:
        existing(game.log.filter(number=entry, kind="seen"))
        return undo_as(tap.actor, game, entry)

    return correct(tap, plan, digest=None)
