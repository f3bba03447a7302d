"""Who sits where: the start, latecomers, swaps and moves."""

from django.utils.translation import gettext as _

from seating import actions
from seating.floor import Move, Moved
from seating.moves import MovePlayers
from tournaments.log.asides import Aside
from tournaments.log.circle.kinds import KINDS
from tournaments.log.kinds import START, Kind, Telling, Undoing
from tournaments.stored.entries import Start
from tournaments.stored.snapshot import Snapshot
from tournaments.words.phrases import named


@KINDS.declare(START)
class Started(Aside[Start]):
    def words(self, action: Start, told: Telling) -> str:
        return _("The game started with %(count)d players.") % {"count": len(action.seats)}


@KINDS.declare("latecomer")
class LatecomerSeated(Kind[actions.SeatLatecomer, Snapshot]):
    def words(self, action: actions.SeatLatecomer, told: Telling) -> str:
        words = {"player": told.names[action.player], "other": told.names[action.left_of]}
        return _("%(player)s was seated on the left of %(other)s.") % words

    def opposite(self, action: actions.SeatLatecomer, undoing: Undoing[Snapshot]) -> actions.Unseat:
        return actions.Unseat(action.player)


@KINDS.declare("unseat")
class LatecomerUnseated(Kind[actions.Unseat, Snapshot]):
    def words(self, action: actions.Unseat, told: Telling) -> str:
        return _("%(player)s has no seat after all.") % {"player": told.names[action.player]}

    def opposite(self, action: actions.Unseat, undoing: Undoing[Snapshot]) -> None:
        return None


@KINDS.declare("swap")
class SeatsSwapped(Kind[actions.SwapSeats, Snapshot]):
    def words(self, action: actions.SwapSeats, told: Telling) -> str:
        return _("%(players)s swapped seats.") % {"players": named((action.first, action.second), told.names)}

    def opposite(self, action: actions.SwapSeats, undoing: Undoing[Snapshot]) -> actions.SwapSeats:
        return action


@KINDS.declare("move")
class PlayersMoved(Kind[MovePlayers, Snapshot]):
    anyone_may_undo = True

    def words(self, action: MovePlayers, told: Telling) -> str:
        floor = told.entry.game.snapshot.floor
        if floor and (table := action.drop or action.restore):
            sentence = _("Table %(table)s went.") if action.drop else _("Table %(table)s came back.")
            return sentence % {"table": floor.table(table).label}
        return _("Players moved.")

    def opposite(self, action: MovePlayers, undoing: Undoing[Snapshot]) -> MovePlayers:
        ring, moved = undoing.now.melee.circle.ring, reversed(undoing.of_type(Moved))
        back = tuple(Move(each.player, each.was) for each in moved if ring.is_living(each.player))
        return MovePlayers(back, drop=action.restore, restore=action.drop)
