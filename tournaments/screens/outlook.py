"""One player's part of a scene, for their own page and for a spectator who taps them."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from seating import LEFT, RIGHT, reach
from seating.outlook import Reach
from tournaments.models import PlayerReport
from tournaments.screens.calls import OpenCall
from tournaments.screens.cards import TurnCard
from tournaments.screens.plans import Step
from tournaments.screens.scene import PlayerRow, Scene
from tournaments.words.phrases import named
from tournaments.words.reports import report_words


@dataclass(frozen=True)
class Outlook:
    scene: Scene
    player: int

    @property
    def name(self) -> str:
        return self.scene.names[self.player]

    @property
    def seated(self) -> bool:
        return self.player in self.scene.seat_numbers

    @property
    def waiting_number(self) -> int | None:
        """Their place on the waiting list."""
        waiting = [row.player.pk for row in self.scene.attendance.waiting]
        return waiting.index(self.player) + 1 if self.player in waiting else None

    @property
    def place(self) -> str:
        return self.scene.place(self.player)

    @property
    def row(self) -> PlayerRow | None:
        return self.scene.rows.get(self.player) if self.scene.started else None

    @property
    def is_in(self) -> bool:
        return self.scene.running and self.scene.circle.ring.is_living(self.player)

    @property
    def card(self) -> TurnCard | None:
        return self.scene.card_of.get(self.player)

    @property
    def call(self) -> OpenCall | None:
        calls = self.scene.calls if self.scene.started else []
        return next((call for call in calls if call.player == self.player), None)

    @property
    def reports(self) -> list[tuple[PlayerReport, str, bool]]:
        """Their own, and those that they may agree to: each with its words, and whether it is their own."""
        return [
            (
                report,
                report_words(report, self.scene.names, you=self.player),
                report.reporter_id == self.player,
            )
            for report in self.scene.reports
            if self.player == report.reporter_id
            or (self.player == report.other_player(self.scene.circle) and not report.disputed)
        ]

    @property
    def victims(self) -> str:
        departures = self.scene.melee.departures.values() if self.scene.started else ()
        theirs = sorted(
            (each for each in departures if each.scorer == self.player), key=lambda each: each.order
        )
        return named((each.player for each in theirs), self.scene.names, 6)

    @property
    def scorer(self) -> str:
        departure = self.row and self.row.standing.departure
        return self.scene.names.get(departure.scorer or 0, "") if departure else ""

    # The rest is only for a player who is in a running game.

    @cached_property
    def reach(self) -> Reach:
        return reach(self.scene.circle, self.player)

    @property
    def attacks(self) -> str:
        return self._unless_entering(self.player, self.scene.circle.ring.neighbour(self.player, LEFT))

    @property
    def attacked_by(self) -> str:
        attacker = self.scene.circle.ring.neighbour(self.player, RIGHT)
        return self._unless_entering(attacker, attacker)

    def _unless_entering(self, attacker: int, shown: int) -> str:
        name = self.scene.names[shown]
        return (
            name
            if self.scene.can_attack(attacker)
            else _("Nobody for now: %(player)s is entering range") % {"player": name}
        )

    @property
    def left_neighbour(self) -> int:
        return self.scene.circle.ring.neighbour(self.player, LEFT)

    @property
    def starts_with_a_marker(self) -> bool:
        return any(seat[0] == self.player for seat in self.scene.first_holders)

    @property
    def attacker(self) -> str:
        return self.scene.names[self.scene.circle.ring.neighbour(self.player, RIGHT)]

    @property
    def in_range(self) -> str:
        return named(self.reach.in_range, self.scene.names)

    @property
    def entering(self) -> str:
        return named(self.reach.entering, self.scene.names)

    @property
    def next_in(self) -> str:
        return named(self.reach.next_in, self.scene.names)

    @property
    def at_risk(self) -> bool:
        return self.player in self.scene.at_risk

    @property
    def turns_until(self) -> int | None:
        return self.scene.turns_until.get(self.player)

    @property
    def step(self) -> Step | None:
        return self.scene.step_of.get(self.player)
