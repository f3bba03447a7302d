"""Departures and points, and their corrections."""

from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import AdjustPoints, AmendDeparture, Departure, LateDeparture, LeftEarlier, SomeoneElseLeft
from seating import actions
from tournaments.log.circle.kinds import KINDS
from tournaments.log.kinds import Kind, Telling, Undoing
from tournaments.models import LogEntry
from tournaments.stored.snapshot import Snapshot
from tournaments.words.log import departure_words
from tournaments.words.phrases import named, points_words

D = TypeVar("D", bound=actions.Depart)


class Departing(Kind[D, Snapshot]):
    anyone_may_undo = True

    def words(self, action: D, told: Telling) -> str:
        return _departures(told)

    def opposite(self, action: D, undoing: Undoing[Snapshot]) -> actions.Reinstate:
        left = (player for player, entry in undoing.now.left_in.items() if entry == undoing.entry.number)
        return actions.Reinstate(tuple(left), markers=True, rescore=True, fully=True)

    def stands(self, entry: LogEntry, now: Snapshot) -> bool:
        return entry.number in now.left_in.values()


@KINDS.declare("out")
class Departed(Departing[actions.Depart]):
    pass


@KINDS.declare("late-out")
class DepartedEarlier(Departing[LateDeparture]):
    def words(self, action: LateDeparture, told: Telling) -> str:
        if action.before is None:
            return _departures(told)
        return (
            _departures(told)
            + " "
            + _("That was before %(other)s left.") % {"other": told.names[action.before]}
        )


@KINDS.declare("left-earlier")
class DepartureMovedBack(Kind[LeftEarlier, Snapshot]):
    def words(self, action: LeftEarlier, told: Telling) -> str:
        sentence = _("Corrected: %(player)s left before seats were changed.")
        if action.before is not None:
            together, before = (
                _("Corrected: %(player)s left together with %(other)s."),
                _("Corrected: %(player)s left before %(other)s."),
            )
            sentence = together if action.together else before
        words = {"player": told.names[action.player], "other": told.names.get(action.before or 0)}
        return f"{sentence % words} {_departures(told)}"

    def opposite(self, action: LeftEarlier, undoing: Undoing[Snapshot]) -> LeftEarlier | None:
        if action.player not in undoing.now.melee.departures:
            return None
        earlier = undoing.before.melee.departures
        was, first = earlier[action.player], _next_to_leave(action.player, undoing)
        together = first is not None and first in earlier and earlier[first].order == was.order
        return LeftEarlier(action.player, first, was.reseatings, together)


@KINDS.declare("someone-else")
class DepartureReassigned(Kind[SomeoneElseLeft, Snapshot]):
    def words(self, action: SomeoneElseLeft, told: Telling) -> str:
        words = {"player": told.names[action.player], "other": told.names[action.really]}
        return (
            _("Corrected: it was %(other)s who left then, not %(player)s.") % words + " " + _departures(told)
        )

    def opposite(self, action: SomeoneElseLeft, undoing: Undoing[Snapshot]) -> SomeoneElseLeft | None:
        now, after = undoing.now.left_in, undoing.after.left_in
        same = all(now.get(player) == after.get(player) for player in (action.player, action.really))
        return SomeoneElseLeft(action.really, action.player) if same else None


@KINDS.declare("reinstate")
class Reinstated(Kind[actions.Reinstate, Snapshot]):
    def words(self, action: actions.Reinstate, told: Telling) -> str:
        sentence = ngettext(
            "%(who)s is back in the game.", "%(who)s are back in the game.", len(action.players)
        )
        return sentence % {"who": named(action.players, told.names)}

    def opposite(self, action: actions.Reinstate, undoing: Undoing[Snapshot]) -> LateDeparture | None:
        earlier = undoing.before.melee.departures
        was = earlier[action.players[0]]
        if any(earlier[player].order != was.order for player in action.players):
            return None
        first = _next_to_leave(was.player, undoing)
        return LateDeparture(action.players, was.by, was.cause, was.scores, first, was.reseatings)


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


def _departures(told: Telling) -> str:
    return " ".join(departure_words(each, told.names) for each in told.of_type(Departure))


def _next_to_leave(player: int, undoing: Undoing[Snapshot]) -> int | None:
    """The first of those who are out now and who had not left before the player, as the ledger then stood."""
    then, now = undoing.before.melee.departures, undoing.now.melee.departures
    later = [p for p in now if p != player and (p not in then or then[p].order >= then[player].order)]
    return min(later, key=lambda other: now[other].order, default=None)
