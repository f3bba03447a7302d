"""What a player's own page tells them, in the second person, with what to do now first."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import blocker
from tournaments.screens.cards import TurnCard
from tournaments.screens.outlook import Outlook
from tournaments.words.changes import extra_turns_owed


@dataclass(frozen=True)
class Lead:
    headline: str
    detail: str = ""
    buzz: str = ""
    """Changes when the phone should buzz."""


class Advice(Outlook):
    @cached_property
    def lead(self) -> Lead:
        scene = self.scene
        if self.waiting_number:
            headline = _("Number %(number)d on the waiting list") % {"number": self.waiting_number}
            return Lead(headline, _("This page changes when you have a place."))
        if not scene.started:
            return self._before_the_start()
        if self.row is None:
            return Lead(_("You have no seat in this game"), _("Ask the organizer."))
        if scene.over:
            places = {"place": self.row.standing.place, "all": len(scene.seats)}
            tied = sum(row.standing.place == places["place"] for row in scene.standings)
            shared = _("%(tied)d players share that place.") % {"tied": tied} if tied > 1 else ""
            return Lead(_("Place %(place)d of %(all)d") % places, f"{shared} {self._fate}".strip(), "over")
        if not self.is_in:
            return self._when_out()
        if scene.circle.paused:
            return Lead(_("Paused"), _("Do not play until the organizer resumes."))
        return self._with_a_marker(self.card) if self.card else self._without_a_marker()

    @property
    def plays(self) -> bool:
        """Whether the app tracks turns, and they may yet have one to end."""
        return bool(self.scene.cards) and (self.is_in or bool(self.card and self.card.turn))

    @property
    def turns_left(self) -> str:
        """In the last laps."""
        if not self.is_in or not (laps := self.scene.circle.laps):
            return ""
        due, turn = self.scene.circle.due(self.player), self.card and self.card.turn
        if due is None and self.scene.circle.tally(self.player).in_last_laps:
            return _("Time is called. The turns that you have begun since then count.")
        if due is None:
            real = ngettext(
                "Time is called: you get one last turn. If it is your turn now, this is it.",
                "Time is called: you get %(laps)d last turns. If it is your turn now, this is the first.",
                laps,
            )
            return real % {"laps": laps}
        if turn and due:
            more = ngettext(
                "You have %(due)d more turn after this.", "You have %(due)d more turns after this.", due
            )
            return more % {"due": due}
        if turn:
            return _("This is your last turn.")
        left = ngettext("You have %(due)d turn left.", "You have %(due)d turns left.", due)
        return left % {"due": due} if due else ""

    @property
    def saved_turns(self) -> int:
        circle = self.scene.circle
        return min(circle.tally(self.player).saved, extra_turns_owed(circle, self.player))

    @property
    def former_place(self) -> str:
        return next((known for player, _name, known in self.scene.reseated if player == self.player), "")

    @property
    def to_collect(self) -> list[str]:
        owed = self.scene.winnings.get(self.player, {})
        return [words for key, words in owed.items() if (self.player, key) not in self.scene.handed_out]

    @property
    def may_go(self) -> str:
        """For a player who is out of a running game. Their place can only fall from here."""
        series = self.scene.series
        place = next(total.place for total in series.totals if total.player == self.player)
        if self.card and self.card.turn:
            return ""
        if place <= series.last_prize_place and self.player in series.eligible:
            return _("Stay for the prizes: your place may win one.")
        return (
            _("Once you have that, you may go.")
            if self.to_collect
            else _("You have nothing to collect, and may go.")
        )

    def _before_the_start(self) -> Lead:
        scene = self.scene
        if scene.chart and self.player in scene.chart.no_shows:
            return Lead(
                _("Go to the desk"),
                _("Your chair was empty at the roll call, so you are left out."),
                "absent",
            )
        if not self.seated:
            return Lead(_("You are signed up"), _("Check in at the desk to get a seat."), "signed-up")
        if not scene.game.arranged:
            return Lead(_("Seats are not drawn yet"), _("Keep this page open."))
        if self.player not in scene.starters:
            return Lead(self.place, _("Check in at the desk, or the game starts without you."), self.place)
        return Lead(self.place, _("Take your seat, and keep this page open."), self.place)

    @property
    def _fate(self) -> str:
        if self.row is None or (departure := self.row.standing.departure) is None:
            return _("You were still in at the end.")
        scorer = self.scene.names.get(departure.scorer or 0)
        return (
            _("Your departure scored for %(scorer)s.") % {"scorer": scorer}
            if scorer
            else _("Your departure scored for nobody.")
        )

    def _when_out(self) -> Lead:
        if not (self.card and self.card.turn):
            return Lead(_("You are out"), self._fate, "out")
        how = _("Tap End my turn.") if self.scene.game.own_turns else _("Tell your judge that it is over.")
        return Lead(
            _("The hall waits for you"), f"{_('You are out, but your turn is still running.')} {how}", "held"
        )

    def _with_a_marker(self, card: TurnCard) -> Lead:
        circle = self.scene.circle
        if card.turn:
            return Lead(_("Your extra turn") if card.extra else _("Your turn"), buzz=f"turn-{card.turn}")
        marker = circle.markers[card.number]
        if marker.status == "done":
            return self._without_a_marker()
        near = marker.held_by if self.scene.in_waves else blocker(circle, marker)
        if near is None:
            return Lead(_("You are next"), _("Wait until the wave begins."))
        return Lead(
            _("You are next"), _("Wait: you are too close to %(other)s.") % {"other": self.scene.names[near]}
        )

    def _without_a_marker(self) -> Lead:
        scene, turns = self.scene, self.turns_until
        if not scene.cards:
            return Lead(_("You are in"), _("Play when a marker reaches you."))
        if scene.circle.due(self.player) == 0:
            return Lead(_("You have had your last turn"), _("Stay: you can still block, respond and score."))
        if turns is None:
            return Lead(_("No more turns for you") if scene.circle.time_called else _("Wait for a marker"))
        if turns == 0:
            return Lead(_("You are next"))
        return Lead(
            ngettext("%(turns)d turn until yours", "%(turns)d turns until yours", turns) % {"turns": turns}
        )
