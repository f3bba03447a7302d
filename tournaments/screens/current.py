"""The latest scene of each game, which its sockets, polls and page loads all share."""

from threading import Lock

from tournaments.models import Event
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
        if earlier and earlier.event.version > event.version:
            event = Event.objects.get(pk=event.pk)
        if scene is None or scene.event.version != event.version or not scene.is_current():
            game = event.games.get(pk=audience.game_id) if audience.game_id else event.current_game()
            scene = audience.screen.scene(event, game)
            scene.is_current()  # It notes what it will be compared with.
            if earlier:
                scene.inherit(earlier)
        _scenes[key] = scene
        for oldest in list(_scenes)[:-SCENES_REMEMBERED]:
            del _scenes[oldest]
        return scene


def current_names(event: Event) -> dict[int, str]:
    """From the latest scene, if no name can have changed since."""
    scene = _scenes.get((event.code, None))
    return (
        scene.names if scene and scene.event.layout_version == event.layout_version else event.player_names()
    )
