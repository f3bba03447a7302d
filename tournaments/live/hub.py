"""The one subscriber to the channel layer in each process. It tells its broadcasts what has changed."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from tournaments import presence
from tournaments.actions.changing import event_changed
from tournaments.live.broadcast import Broadcast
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
        self.broadcasts: dict[int, dict[int | None, Broadcast]] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.to_tell: set[int] = set()
        self.news = asyncio.Event()
        self.layer_is_down = False
        event_changed.connect(self._hear_of_change)  # Weakly, so it ends with the hub.
        self.spawn(self._beat())
        self.spawn(self._keep_in_touch())

    async def join(self, event_id: int, viewer: Viewer) -> None:
        broadcasts, game = self.broadcasts.setdefault(event_id, {}), viewer.audience.game_id
        if game not in broadcasts:
            broadcasts[game] = Broadcast(event_id)
            self.spawn(broadcasts[game].run())
        await broadcasts[game].join(viewer)

    def leave(self, event_id: int, viewer: Viewer) -> None:
        broadcasts, game = self.broadcasts[event_id], viewer.audience.game_id
        broadcasts[game].leave(viewer)
        if not broadcasts[game].viewers:
            broadcasts.pop(game).changed.set()
        if not broadcasts:
            del self.broadcasts[event_id]

    @property
    def rehearsals(self) -> list[int]:
        """The events among those on show that are only practice."""
        scenes = (
            next(iter(broadcast.drawn_from.values()), None)
            for broadcasts in self.broadcasts.values()
            for broadcast in broadcasts.values()
        )
        return [scene.event.pk for scene in scenes if scene and scene.event.rehearsal_of_id]

    def _hear_of_change(self, event_id: int, **_signal: object) -> None:
        """From any thread. In a process with no hub, the others notice the change at their next beat."""
        if not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._announce, event_id)

    def _announce(self, event_id: int) -> None:
        self._mark(event_id)
        self.to_tell.add(event_id)
        self.news.set()

    def _mark(self, event_id: int) -> None:
        for broadcast in self.broadcasts.get(event_id, {}).values():
            broadcast.note_change()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.news.set()
            for broadcast in [
                broadcast for broadcasts in self.broadcasts.values() for broadcast in broadcasts.values()
            ]:
                try:
                    await broadcast.beat()
                except Exception:
                    logger.exception(
                        "Could not send a heartbeat to the screens of event %s", broadcast.event_id
                    )
                broadcast.changed.set()

    async def _keep_in_touch(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                async with asyncio.timeout(LAYER_SECONDS):
                    channel = await layer.new_channel()
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._tell(layer, channel))
                    both.create_task(self._listen(layer, channel))
            except Exception as error:
                if self.layer_is_down:
                    pass  # It has been said.
                elif _is_redis_away(error):
                    logger.warning("Redis is out of reach. Other processes' changes will show a second late.")
                else:
                    logger.exception("The hub lost touch with the channel layer, and is trying again")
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
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("One of the hub's tasks has stopped", exc_info=task.exception())


def _is_redis_away(error: BaseException) -> bool:
    if not settings.REDIS_URL:
        return False
    from redis import exceptions  # Only a hosted server has it.

    if isinstance(error, BaseExceptionGroup):
        return all(map(_is_redis_away, error.exceptions))
    return isinstance(error, OSError | exceptions.ConnectionError | exceptions.TimeoutError)


_hub: Hub | None = None


def hub() -> Hub:
    """Call it on the server's loop."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def layer_is_down() -> bool:
    return _hub is not None and _hub.layer_is_down
