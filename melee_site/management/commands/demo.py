import asyncio

from django.conf import settings
from django.core.management import CommandError

from melee_site.server import ServerCommand
from tournaments.practice.demo import Autoplay
from tournaments.practice.demo_event import stage
from tournaments.practice.demo_pods import stage_pods


class Command(ServerCommand):
    help = "Watch a 40-player game play itself. Its data is temporary, and real events are never opened."

    def prepare(self, here: str) -> list[str]:
        if not settings.DEMO:
            raise CommandError("Start the demo with `melee demo`, which gives it a data folder of its own.")
        stage_pods()
        stage()
        self.autoplay = Autoplay()
        return ["This is the DEMO: made-up players, and nothing is kept.", f"Open: {here}"]

    def on_listening(self) -> None:
        self.task = asyncio.get_event_loop().create_task(self.autoplay.run())
