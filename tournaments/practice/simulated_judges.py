"""Judges who tap through the same actions as real ones, for rehearsals and the demo."""

import random
from contextlib import suppress

from seating import LEFT, Refusal
from seating.actions import Depart
from tournaments.access import Actor
from tournaments.actions.calls import call_judge
from tournaments.actions.catching_up import see, weigh
from tournaments.actions.departures import record_departure
from tournaments.actions.play import end_turns
from tournaments.actions.tables import confirm_moves
from tournaments.actions.taps import Tap
from tournaments.errors import Refused
from tournaments.models import Role
from tournaments.models.codes import new_token
from tournaments.screens.cards import TurnCard
from tournaments.screens.scene import Scene

TICK_SECONDS = 0.5
TURN_SECONDS = (2, 8)
MOST_TAPS_IN_A_TICK = 10
DEADLY_TURNS = 0.11
UNTRACKED_DEPARTURE_ODDS = 0.025
"""At each tick, with real markers: about one in twenty seconds."""
TABLE_ODDS = 0.05
"""Of confirming a table plan at each tick, which leaves a real judge some ten seconds to see it."""
MISSED_TAP_ODDS = 0.3
"""Of not marking a turn done, and seeing the next player at play instead, where that is possible."""
CALL_ODDS = 0.01
"""Of a call, at each tick, from the player whom a real judge stands by."""


class SimulatedJudges:
    def __init__(self, dice: random.Random, patience: float | None = None) -> None:
        """A judge whose phone is connected has their turns left to them, for `patience` seconds if given."""
        self.dice, self.patience = dice, patience

    def tick(self, scene: Scene) -> None:
        if not scene.running or scene.game.paused_at:
            return
        with suppress(Refused):  # A real judge got there first.
            if scene.due_plan and self.dice.random() < TABLE_ODDS:
                confirm_moves(self._tap(scene, None), scene.due_plan, scene.fingerprint)
            if scene.real_markers and self.dice.random() < UNTRACKED_DEPARTURE_ODDS:
                record_departure(self._tap(scene, None), Depart((self.dice.choice(scene.circle.living),)))
            for card in [card for card in scene.playing if self._is_due(scene, card)][:MOST_TAPS_IN_A_TICK]:
                self._finish(scene, card)
            for card in scene.playing:
                if self._is_taken(scene, card) and not scene.calls and self.dice.random() < CALL_ODDS:
                    call_judge(self._tap(scene, card), card.player)

    def _is_taken(self, scene: Scene, card: TurnCard) -> bool:
        return card.judge is not None and card.judge.pk in scene.connected

    def _is_due(self, scene: Scene, card: TurnCard) -> bool:
        usual = random.Random(card.turn).uniform(*TURN_SECONDS)
        length = self.patience if self._is_taken(scene, card) else usual
        began = scene.game.snapshot.clocks[card.turn or 0].began
        return length is not None and scene.game.game_time(scene.now) - began >= length

    def _finish(self, scene: Scene, card: TurnCard) -> None:
        ring = scene.circle.ring
        # Fewer turns run at once as the circle shrinks, so each is deadlier, or the end would drag.
        odds = max(DEADLY_TURNS, 0.8 / (1 + len(scene.circle.markers)) if self.patience else 0)
        if ring.is_living(card.player) and self.dice.random() < odds:
            record_departure(
                self._tap(scene, card), Depart((ring.neighbour(card.player, LEFT),), by=card.player)
            )
        elif self.dice.random() < MISSED_TAP_ODDS and self._only_ends(scene, card):
            see(self._tap(scene, card), ring.neighbour(card.player, LEFT))
            return
        end_turns(self._tap(scene, card), [card.turn or 0])

    def _only_ends(self, scene: Scene, card: TurnCard) -> bool:
        """Seeing the next player would end this turn, and none that a real judge is watching."""
        with suppress(Refusal):
            return weigh(scene.circle, scene.circle.ring.neighbour(card.player, LEFT)).turns == 1
        return False

    def _tap(self, scene: Scene, card: TurnCard | None) -> Tap:
        judge = card.judge if card else None
        actor = Actor(Role.JUDGE, judge.name, judge.pk) if judge else Actor(Role.TABLE)
        return Tap(scene.event.pk, scene.game.pk, actor, new_token())
