"""Departures and points, and their corrections."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import AdjustPoints, AmendDeparture, Departure
from seating import actions
from tournaments.errors import Refused
from tournaments.log.circle.kinds import KINDS
from tournaments.log.kinds import Kind, Telling, Undoing
from tournaments.stored.snapshot import Snapshot
from tournaments.words.log import departure_words
from tournaments.words.phrases import named, points_words


@KINDS.declare("out")
class Departed(Kind[actions.Depart, Snapshot]):
    anyone_may_undo = True

    def words(self, action: actions.Depart, told: Telling) -> str:
        return " ".join(departure_words(each, told.names) for each in told.of_type(Departure))

    def opposite(self, action: actions.Depart, undoing: Undoing[Snapshot]) -> actions.Reinstate:
        left_in, number = undoing.now.left_in, undoing.entry.number
        if still_out := tuple(player for player in action.players if left_in.get(player) == number):
            return actions.Reinstate(still_out, markers=True, rescore=True)
        raise Refused(_("That has been undone already."))


@KINDS.declare("reinstate")
class Reinstated(Kind[actions.Reinstate, Snapshot]):
    def words(self, action: actions.Reinstate, told: Telling) -> str:
        sentence = ngettext(
            "%(who)s is back in the game.", "%(who)s are back in the game.", len(action.players)
        )
        return sentence % {"who": named(action.players, told.names)}

    def opposite(self, action: actions.Reinstate, undoing: Undoing[Snapshot]) -> None:
        return None


@KINDS.declare("amend")
class DepartureAmended(Kind[AmendDeparture, Snapshot]):
    def words(self, action: AmendDeparture, told: Telling) -> str:
        amended = departure_words(told.of_type(Departure)[0], told.names)
        return _("Corrected: %(departure)s") % {"departure": amended}

    def opposite(self, action: AmendDeparture, undoing: Undoing[Snapshot]) -> AmendDeparture:
        was = undoing.before.melee.departures[action.player]
        return AmendDeparture(action.player, was.by, was.cause, was.scores)


@KINDS.declare("adjust")
class PointsAdjusted(Kind[AdjustPoints, Snapshot]):
    def words(self, action: AdjustPoints, told: Telling) -> str:
        sentence = _("%(player)s gained %(points)s: %(why)s")
        if action.points < 0:
            sentence = _("%(player)s lost %(points)s: %(why)s")
        points = points_words(abs(action.points))
        return sentence % {"player": told.names[action.player], "points": points, "why": action.reason}

    def opposite(self, action: AdjustPoints, undoing: Undoing[Snapshot]) -> AdjustPoints:
        return replace(action, points=-action.points)

    def public_words(self, action: AdjustPoints, told: Telling) -> str:
        return _("Points were adjusted.")
