"""Who sits where: the start, latecomers, swaps and moves."""

from django.utils.translation import gettext as _

from seating import actions
from seating.checklist import TickOff
from seating.floor import Move, Moved
from seating.moves import MovePlayers
from tournaments.log.asides import Aside
from tournaments.log.circle.kinds import KINDS
from tournaments.log.kinds import START, Kind, Telling, Undoing
from tournaments.stored.entries import Start
from tournaments.stored.snapshot import Snapshot
from tournaments.words.floor import tables_words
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
        if floor and floor.final in action.restored and len(action.restored) == 1:
            return _("The last players gathered at the final table.")
        if floor and (tables := floor.carried_away(action.restored or action.dropped)):
            sentence = _("%(tables)s came back.") if action.restored else _("%(tables)s went.")
            return sentence % {"tables": tables_words(tables, floor)}
        return _("Players moved.")

    def opposite(self, action: MovePlayers, undoing: Undoing[Snapshot]) -> MovePlayers:
        ring, moved = undoing.now.melee.circle.ring, reversed(undoing.of_type(Moved))
        back = tuple(Move(each.player, each.was) for each in moved if ring.is_living(each.player))
        return MovePlayers(back, action.restore, action.drop, action.also_restore, action.also_drop)


@KINDS.declare("tick-off")
class StepsTickedOff(Aside[TickOff]):
    in_replay = False

    def words(self, action: TickOff, told: Telling) -> str:
        floor, said = told.entry.game.snapshot.floor, []
        if movers := [move.player for move in action.moves if move.player in told.names]:
            said.append(_("Moved: %(players)s.") % {"players": named(movers, told.names, 4)})
        if floor and (tables := [number for number in action.tables if 0 < number <= len(floor.tables)]):
            said.append(_("Taken away: %(tables)s.") % {"tables": tables_words(tables, floor)})
        return " ".join(said)
