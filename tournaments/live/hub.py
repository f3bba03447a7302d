"""The one subscriber to the channel layer in each process. It renders once for each audience."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any
from weakref import WeakKeyDictionary

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from tournaments.live.announcing import HUBS
from tournaments.live.viewer import Viewer
from tournaments.models import Event
from tournaments.screens.regions import Audience, Regions, render_regions
from tournaments.screens.scene import Scene

HEARTBEAT_SECONDS = 3.0
BETWEEN_FLUSHES_SECONDS = 0.05

logger = logging.getLogger(__name__)


class Room:
    """The screens that show one event."""

    def __init__(self, event_id: int) -> None:
        self.event_id = event_id
        self.viewers: set[Viewer] = set()
        self.changed = asyncio.Event()
        self.scene: Scene | None = None

    async def run(self) -> None:
        while self.viewers:
            await self.changed.wait()
            self.changed.clear()
            try:
                await self._flush()
            except Exception:
                # Viewers get no heartbeat either, so their screens say that they are stale.
                logger.exception("Could not update the screens of event %s", self.event_id)
            await asyncio.sleep(BETWEEN_FLUSHES_SECONDS)

    async def _flush(self) -> None:
        """Staff are served before anything is rendered for the public."""
        scene = self.scene = await database_sync_to_async(self._current_scene, thread_sensitive=False)()
        for for_staff in (True, False):
            viewers = [viewer for viewer in self.viewers if viewer.audience.is_staff == for_staff]
            if not viewers:
                continue
            audiences = {viewer.audience for viewer in viewers}
            rendered = await database_sync_to_async(_render, thread_sensitive=False)(scene, audiences)
            for viewer in viewers:
                await viewer.show(scene.event.version if scene else 0, rendered[viewer.audience])

    def _current_scene(self) -> Scene | None:
        event = Event.objects.filter(pk=self.event_id).first()
        if event is None:
            return None
        unchanged = self.scene and self.scene.event.version == event.version and self.scene.is_current()
        return self.scene if unchanged else Scene(event)


def _render(scene: Scene | None, audiences: set[Audience]) -> dict[Audience, Regions | None]:
    """None for an audience whose pass has been revoked, or whose event is gone."""
    return {
        audience: render_regions(scene, audience) if scene and audience.is_admitted(scene) else None
        for audience in audiences
    }


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self._spawn(self._listen())

    def join(self, event_id: int, viewer: Viewer) -> None:
        if event_id not in self.rooms:
            self.rooms[event_id] = Room(event_id)
            self._spawn(self.rooms[event_id].run())
        self.rooms[event_id].viewers.add(viewer)
        self.rooms[event_id].changed.set()

    def leave(self, event_id: int, viewer: Viewer) -> None:
        room = self.rooms[event_id]
        room.viewers.discard(viewer)
        if not room.viewers:
            del self.rooms[event_id]
            room.changed.set()

    async def _listen(self) -> None:
        layer = get_channel_layer()
        if layer is None:
            raise RuntimeError("CHANNEL_LAYERS is not set")
        channel = await layer.new_channel()
        self._spawn(self._beat(layer, channel))
        while True:
            message = await layer.receive(channel)
            if room := self.rooms.get(message["event"]):
                room.changed.set()

    async def _beat(self, layer: Any, channel: str) -> None:
        """A heartbeat is a flush, which checks the database, so a lost announcement only delays a change."""
        while True:
            await layer.group_add(HUBS, channel)  # The layer forgets members after a day.
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for room in self.rooms.values():
                room.changed.set()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        # In a context of its own, not that of whichever socket happened to come first.
        task = asyncio.create_task(work, context=Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
