"""The demo's two games, which start again when they are over."""

import asyncio
import logging
import random

from django.utils import timezone

from tournaments.actions.series import next_game
from tournaments.live import lanes
from tournaments.models import Event
from tournaments.practice.demo_event import begin
from tournaments.practice.demo_pods import PodAutoplay
from tournaments.practice.simulated_judges import TICK_SECONDS, SimulatedJudges
from tournaments.screens.scene import Scene

VISITORS_TURN_SECONDS = 15
"""How long a turn is left for a visitor who has that judge's phone open."""
RESULTS_SECONDS = 45

logger = logging.getLogger(__name__)


class Autoplay:
    def __init__(self, event_id: int, seed: int | None = None) -> None:
        self.event_id = event_id
        self.judges = SimulatedJudges(random.Random(seed), VISITORS_TURN_SECONDS)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for tick in (self.tick, PodAutoplay(self.judges.dice).tick):
                try:
                    await lanes.STAFF.run(tick)
                except Exception:
                    logger.exception("The demo could not make its move")

    def tick(self) -> None:
        scene = Scene.read(Event.objects.get(pk=self.event_id))
        self.judges.tick(scene)
        if (ended := scene.game.ended_at) and (timezone.now() - ended).total_seconds() > RESULTS_SECONDS:
            next_game(self.event_id)
            begin(self.event_id)
