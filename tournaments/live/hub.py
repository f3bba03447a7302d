"""The one subscriber to the channel layer in each process. It tells its rooms what has changed."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

from channels.layers import get_channel_layer

from tournaments.live import announcing, presence
from tournaments.live.room import Room
from tournaments.live.viewer import Viewer

HUBS = "hubs"
BEAT_SECONDS = 1.0
LAYER_SECONDS = 2.0

logger = logging.getLogger(__name__)


class Hub:
    """Every beat also checks the database, so a lost message, or a lost Redis, only delays a change."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.name = secrets.token_hex(8)
        self.rooms: dict[int, dict[int | None, Room]] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.to_tell: set[int] = set()
        self.news = asyncio.Event()
        self.layer_is_down = False
        announcing.listener = lambda event_id: self.loop.call_soon_threadsafe(self._announce, event_id)
        self.spawn(self._beat())
        self.spawn(self._keep_in_touch())

    async def join(self, event_id: int, viewer: Viewer) -> None:
        rooms, game = self.rooms.setdefault(event_id, {}), viewer.audience.game_id
        if game not in rooms:
            rooms[game] = Room(event_id)
            self.spawn(rooms[game].run())
        await rooms[game].join(viewer)

    def leave(self, event_id: int, viewer: Viewer) -> None:
        rooms, game = self.rooms[event_id], viewer.audience.game_id
        rooms[game].leave(viewer)
        if not rooms[game].viewers:
            rooms.pop(game).changed.set()
        if not rooms:
            del self.rooms[event_id]

    @property
    def rehearsals(self) -> list[int]:
        """The events among those on show that are only practice."""
        scenes = (
            next(iter(room.drawn_from.values()), None)
            for rooms in self.rooms.values()
            for room in rooms.values()
        )
        return [scene.event.pk for scene in scenes if scene and scene.event.rehearsal_of_id]

    def _announce(self, event_id: int) -> None:
        self._mark(event_id)
        self.to_tell.add(event_id)
        self.news.set()

    def _mark(self, event_id: int) -> None:
        for room in self.rooms.get(event_id, {}).values():
            room.note_change()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.news.set()
            for room in [room for rooms in self.rooms.values() for room in rooms.values()]:
                await room.beat()
                room.changed.set()

    async def _keep_in_touch(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                async with asyncio.timeout(LAYER_SECONDS):
                    channel = await layer.new_channel()
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._tell(layer, channel))
                    both.create_task(self._listen(layer, channel))
            except Exception:
                if not self.layer_is_down:
                    logger.warning("Redis is out of reach. Other processes' changes will show a second late.")
                self.layer_is_down = True
            await asyncio.sleep(BEAT_SECONDS)

    async def _tell(self, layer: Any, channel: str) -> None:
        while True:
            events, self.to_tell = list(self.to_tell), set()
            self.news.clear()
            news = {"type": "news", "from": self.name, "events": events, "judges": presence.take_news()}
            async with asyncio.timeout(LAYER_SECONDS):
                await layer.group_add(HUBS, channel)  # A layer forgets its members after a day.
                await layer.group_send(HUBS, news)
            await self.news.wait()

    async def _listen(self, layer: Any, channel: str) -> None:
        """A hub hears its own news at every beat, so silence means that the subscription is lost."""
        while True:
            async with asyncio.timeout(BEAT_SECONDS + 3 * LAYER_SECONDS):
                news = await layer.receive(channel)
            self.layer_is_down = False
            if news["from"] != self.name:
                presence.heard_elsewhere(news["judges"])
                for event_id in news["events"]:
                    self._mark(event_id)

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        # In a context of its own, not that of whichever socket happened to come first.
        task = asyncio.create_task(work, context=Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)


_hub: Hub | None = None


def hub() -> Hub:
    """Call it on the server's loop."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def layer_is_down() -> bool:
    return _hub is not None and _hub.layer_is_down
