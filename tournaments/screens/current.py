"""The latest scene of each game, which its sockets, polls and page loads all share."""

from threading import Lock

from tournaments.models import Event
from tournaments.models.reading import existing
from tournaments.screens.event_scene import EventScene
from tournaments.screens.regions import Audience

SCENES_REMEMBERED = 32

_scenes: dict[tuple[str, int | None], EventScene] = {}
_lock = Lock()


def current_scene(event: Event, audience: Audience) -> EventScene:
    """It is at least as new as `event`. Never call it inside a transaction, which may yet be rolled back."""
    key = event.code, audience.game_id
    with _lock:
        scene = earlier = _scenes.pop(key, None)
        if scene is None or not _is_as_new(scene, event) or not scene.is_current():
            scene = audience.screen.scene.read(event, audience.game_id, earlier=earlier)
            scene.is_current()  # It notes what it will be compared with.
        _scenes[key] = scene
        for oldest in list(_scenes)[:-SCENES_REMEMBERED]:
            del _scenes[oldest]
        return scene


def _is_as_new(scene: EventScene, event: Event) -> bool:
    """If it seems newer, either `event` was read a moment ago, or the database was restored."""
    if scene.event.version > event.version:
        event = existing(Event.objects.filter(pk=event.pk))
    return scene.event.version == event.version


def current_names(event: Event) -> dict[int, str]:
    """From the latest scene, if no name can have changed since."""
    scene = _scenes.get((event.code, None))
    return (
        scene.names if scene and scene.event.layout_version == event.layout_version else event.player_names()
    )
