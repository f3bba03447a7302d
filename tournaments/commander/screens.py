"""The pods' live screens, the night's, and their sockets."""

from tournaments.commander.night_scene import NightScene
from tournaments.commander.scene import PodScene
from tournaments.commander.snapshot import COMMANDER_MELEE
from tournaments.commander.watch_codes import WHOLE_NIGHT
from tournaments.live.consumers import ScreenConsumer
from tournaments.models import Event, Role
from tournaments.models.reading import existing
from tournaments.screens.circle_screens import ANNOUNCEMENT
from tournaments.screens.phones import phone_address
from tournaments.screens.regions import PER_ROLE, Region, Screen, Variants

ON_BOTH = (
    ANNOUNCEMENT,
    Region("pods/status", template="commander/regions/status.html"),
    Region("pods/pause", PER_ROLE, template="commander/regions/pause.html"),
    Region("pods/tiles", PER_ROLE, template="commander/regions/tiles.html"),
)
POD_SCREENS = {
    "watch": Screen(
        Role.SPECTATOR, PodScene, (*ON_BOTH, Region("pods/story", template="commander/regions/story.html"))
    ),
    "play": Screen(
        Role.SIDE_TABLE, PodScene, (*ON_BOTH, Region("pods/end", template="commander/regions/end.html"))
    ),
}

WITH_ADDRESS = Variants(
    lambda audience: audience.origin,
    lambda scene, audience: {"address": phone_address(scene.event, audience.origin)},
)


def _night(*names: str) -> tuple[Region, ...]:
    return tuple(
        Region(f"night/{name}", WITH_ADDRESS, template=f"commander/night/{name}.html") for name in names
    )


NIGHT_SCREENS = {
    "projector": Screen(Role.SPECTATOR, NightScene, (ANNOUNCEMENT, *_night("head", "hall", "news"))),
    "organize": Screen(Role.ORGANIZER, NightScene, _night("deal", "time", "results", "games")),
}


class NightConsumer(ScreenConsumer):
    def screen(self) -> Screen | None:
        return NIGHT_SCREENS.get(self.route["name"])

    def game_id(self, event: Event) -> int:
        return WHOLE_NIGHT


class PodConsumer(ScreenConsumer):
    def screen(self) -> Screen | None:
        return POD_SCREENS.get(self.route["name"])

    def game_id(self, event: Event) -> int:
        return existing(
            event.side_games(COMMANDER_MELEE).filter(number=self.route["number"]).only("event")
        ).pk
