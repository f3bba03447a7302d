"""The pods' live screens, and their socket."""

from tournaments.commander.scene import PodScene
from tournaments.commander.snapshot import COMMANDER_MELEE
from tournaments.live.consumers import ScreenConsumer
from tournaments.models import Event, Role
from tournaments.models.reading import existing
from tournaments.screens.circle_screens import ANNOUNCEMENT
from tournaments.screens.regions import PER_ROLE, Region, Screen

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


class PodConsumer(ScreenConsumer):
    def screen(self) -> Screen | None:
        return POD_SCREENS.get(self.route["name"])

    def game_id(self, event: Event) -> int:
        return existing(
            event.side_games(COMMANDER_MELEE).filter(number=self.route["number"]).only("event")
        ).pk
