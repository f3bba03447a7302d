"""Moving players once the game is on."""

from django.utils.translation import gettext as _

from seating import Floor
from seating.checklist import TickOff
from seating.floor import Move
from seating.moves import MovePlayers
from tournaments.actions.changing import changing
from tournaments.actions.play import perform
from tournaments.actions.taps import Decision, Receipt, Tap
from tournaments.errors import Moot, Outdated
from tournaments.models import Game
from tournaments.stored.entries import Logged
from tournaments.stored.snapshot import seating_fingerprint


def confirm_moves(tap: Tap, plan: MovePlayers, fingerprint: str) -> Receipt:
    """The plan was made outside the lock. Here it is only checked."""

    def decide(game: Game) -> Decision[Logged]:
        if fingerprint != seating_fingerprint(game.snapshot):
            if _is_carried_out(plan, game.snapshot.floor):
                raise Moot(_("Someone else has confirmed that plan already. Its steps are on the checklist."))
            raise Outdated(
                _("Someone has left or moved since, so nothing was changed. This is the new plan.")
            )
        return Decision(plan)

    return perform(tap, decide)


def _is_carried_out(plan: MovePlayers, floor: Floor | None) -> bool:
    targets = {move.player: move.to for move in plan.moves}
    return floor is not None and targets.items() <= floor.chairs.items() and {*plan.dropped} <= {*floor.gone}


def postpone(tap: Tap, fingerprint: str) -> None:
    """The proposal stays out of sight until the next departure or move."""
    with changing(tap.event_id) as event:
        event.games.filter(pk=tap.game_id).update(postponed=fingerprint)


def tick_steps_off(tap: Tap, ticked: TickOff) -> Receipt:
    """A player ticks off only their own step."""

    def decide(game: Game) -> Decision[Logged]:
        floor, player = game.snapshot.floor, tap.actor.player_id
        pending = {Move(step.player, step.to) for step in floor.moving} if floor else set()
        moves = tuple(move for move in ticked.moves if move in pending and player in (None, move.player))
        tables = tuple(table for table in ticked.tables if floor and table in floor.clearing and not player)
        if not (moves or tables):
            raise Moot(_("Nothing was ticked that is still on the list."))
        return Decision(TickOff(moves, tables))

    return perform(tap, decide)


def free_tables_early(event_id: int, early: bool) -> None:
    with changing(event_id) as event:
        event.games.filter(pk=event.current_game().pk).update(frees_tables_early=early, postponed="")
