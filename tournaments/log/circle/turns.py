"""Turns: ended, reopened and gained."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import actions
from seating.outcomes import TurnEnded
from seating.ring import PlayerId
from tournaments.log.circle.kinds import KINDS
from tournaments.log.kinds import Kind, Telling, Undoing
from tournaments.stored.entries import TakeBackCatchUp
from tournaments.stored.snapshot import Snapshot


@dataclass(frozen=True)
class OneTurn:
    """A record has an action for each turn of a wave."""

    player: PlayerId


@KINDS.declare("done")
class TurnsEnded(Kind[actions.EndTurns, Snapshot]):
    keeps_layout = True

    def words(self, action: actions.EndTurns, told: Telling) -> str:
        if len(action.players) > 1:
            return _("%(count)d turns ended.") % {"count": len(action.players)}
        return _("%(player)s's turn ended.") % {"player": told.names[action.players[0]]}

    def opposite(self, action: actions.EndTurns, undoing: Undoing[Snapshot]) -> actions.ReopenTurns | None:
        ended = sorted(undoing.now.melee.circle.ended.values(), key=lambda each: each.turn.id)
        latest = {each.turn.player: each.turn.id for each in ended}
        still_latest = all(latest.get(each.player) == each.turn for each in undoing.of_type(TurnEnded))
        return actions.ReopenTurns(action.players) if still_latest else None

    @property
    def record_shape(self) -> type:
        return OneTurn

    def to_record(self, action: actions.EndTurns) -> list[OneTurn]:
        return [OneTurn(player) for player in action.players]

    def from_record(self, recorded: OneTurn) -> actions.EndTurns:
        return actions.EndTurns((recorded.player,))


@KINDS.declare("reopen")
class TurnsReopened(Kind[actions.ReopenTurns, Snapshot]):
    def words(self, action: actions.ReopenTurns, told: Telling) -> str:
        if len(action.players) > 1:
            return _("%(count)d turns were reopened.") % {"count": len(action.players)}
        return _("%(player)s's turn was reopened.") % {"player": told.names[action.players[0]]}

    def opposite(self, action: actions.ReopenTurns, undoing: Undoing[Snapshot]) -> None:
        return None


@KINDS.declare("extra")
class ExtraTurnGained(Kind[actions.GainExtraTurn, Snapshot]):
    def words(self, action: actions.GainExtraTurn, told: Telling) -> str:
        return _("%(player)s gained an extra turn.") % {"player": told.names[action.player]}

    def opposite(
        self, action: actions.GainExtraTurn, undoing: Undoing[Snapshot]
    ) -> actions.TakeBackExtraTurn:
        return actions.TakeBackExtraTurn(action.player)


@KINDS.declare("take-back-extra")
class ExtraTurnTakenBack(Kind[actions.TakeBackExtraTurn, Snapshot]):
    def words(self, action: actions.TakeBackExtraTurn, told: Telling) -> str:
        return _("%(player)s's extra turn was taken back.") % {"player": told.names[action.player]}

    def opposite(self, action: actions.TakeBackExtraTurn, undoing: Undoing[Snapshot]) -> None:
        return None


@KINDS.declare("seen")
class CaughtUp(Kind[actions.Seen, Snapshot]):
    keeps_layout = True
    anyone_may_undo = True

    def words(self, action: actions.Seen, told: Telling) -> str:
        turns = len(told.of_type(TurnEnded))
        sentence = ngettext(
            "%(player)s is playing. Caught up %(turns)d turn (inferred).",
            "%(player)s is playing. Caught up %(turns)d turns (inferred).",
            turns,
        )
        return sentence % {"player": told.names[action.player], "turns": turns}

    def opposite(self, action: actions.Seen, undoing: Undoing[Snapshot]) -> TakeBackCatchUp:
        return TakeBackCatchUp(undoing.entry.number - 1)


@KINDS.declare("take-back-seen")
class CatchUpTakenBack(Kind[TakeBackCatchUp, Snapshot]):
    looks_back = 2

    def words(self, action: TakeBackCatchUp, told: Telling) -> str:
        return _("The catch-up was taken back.")

    def opposite(self, action: TakeBackCatchUp, undoing: Undoing[Snapshot]) -> None:
        return None
