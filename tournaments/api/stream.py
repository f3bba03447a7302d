"""The API's live stream: a screen whose one region is JSON."""

from tournaments.api.shapes import state_text
from tournaments.live.consumers import ScreenConsumer
from tournaments.live.frames import Encoder, Frame
from tournaments.models import Role
from tournaments.screens.regions import Audience, Region, Screen
from tournaments.screens.scene import Scene


class StateRegion(Region):
    def render(self, scene: Scene, audience: Audience) -> str:
        return state_text(scene)


STREAM = Screen(Role.SPECTATOR, Scene, (StateRegion("state"),))


def _as_message(frame: Frame) -> str:
    state = f', "state": {frame.regions["state"]}' if frame.changes else ""
    return f'{{"version": {frame.version}{state}}}'


class StreamConsumer(ScreenConsumer):
    def screen(self) -> Screen:
        return STREAM

    def origin(self) -> str:
        """It is public, so any site's page may follow it."""
        return ""

    def encoder(self, query: dict[str, str]) -> Encoder:
        return _as_message
