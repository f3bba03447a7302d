"""Simulated judges, who tap through the same actions as real ones."""

import asyncio
import logging
import random
from contextlib import suppress

from django.utils import timezone

from seating import LEFT, Turn
from seating.actions import Depart
from tournaments.access import Actor
from tournaments.actions.series import next_game
from tournaments.actions.tables import confirm_moves
from tournaments.actions.taps import Tap, end_turns, record_departure
from tournaments.demo.cast import ORGANIZER, begin
from tournaments.demo.pods import PodAutoplay
from tournaments.errors import Refused
from tournaments.live import lanes
from tournaments.models import Event, Role
from tournaments.screens.scene import Scene

TICK_SECONDS = 0.5
TURN_SECONDS = (2, 8)
VISITORS_TURN_SECONDS = 15
"""How long a turn is left for a visitor who has opened that judge's phone."""
RESULTS_SECONDS = 45
DEADLY_TURNS = 0.11
TABLE_ODDS = 0.05
"""Of confirming a table plan at each tick, which leaves a visitor some ten seconds to see it."""

logger = logging.getLogger(__name__)


class Autoplay:
    def __init__(self, event_id: int, seed: int | None = None) -> None:
        self.event_id = event_id
        self.dice = random.Random(seed)
        self.lengths: dict[int, float] = {}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            try:
                await lanes.STAFF.run(self.tick)
                await lanes.STAFF.run(PodAutoplay(self.dice).tick)
            except Exception:
                logger.exception("The demo could not make its move")

    def tick(self) -> None:
        """Finish one turn whose time is up, or start the next game once the results have been shown."""
        scene = Scene(Event.objects.get(pk=self.event_id))
        game, now = scene.game, timezone.now()
        if game.ended_at:
            if (now - game.ended_at).total_seconds() > RESULTS_SECONDS:
                next_game(self.event_id)
                begin(self.event_id)
            return
        if not scene.started or game.paused_at:
            return
        if scene.due_plan and self.dice.random() < TABLE_ODDS:
            with suppress(Refused):
                confirm_moves(
                    Tap(self.event_id, game.pk, Actor(Role.ORGANIZER, ORGANIZER)), scene.due_plan, scene.basis
                )
            return
        for marker in scene.circle.in_play:
            if not (turn := marker.turn):
                continue
            judge = next(card.judge for card in scene.cards if card.number == marker.number)
            length = self.lengths.setdefault(turn.id, self.dice.uniform(*TURN_SECONDS))
            if judge and judge.entry_pass.used_at:
                length = VISITORS_TURN_SECONDS
            if game.game_time(now) - game.snapshot.clocks[turn.id].began >= length:
                actor = Actor(Role.JUDGE, judge.name, judge.pk) if judge else Actor(Role.ORGANIZER, ORGANIZER)
                with suppress(Refused):  # A visitor got there first.
                    self._finish(scene, Tap(self.event_id, game.pk, actor), turn)
                return

    def _finish(self, scene: Scene, tap: Tap, turn: Turn) -> None:
        ring = scene.circle.ring
        # Fewer turns run at once as the circle shrinks, so each is deadlier, or the end would drag.
        odds = max(DEADLY_TURNS, 0.8 / (1 + len(scene.circle.markers)))
        if ring.is_living(turn.player) and self.dice.random() < odds:
            record_departure(tap, Depart((ring.neighbour(turn.player, LEFT),), by=turn.player))
        end_turns(tap, [turn.id])
