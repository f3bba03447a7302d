"""One open screen: what it has been sent, and whether it has said that it got it."""

import logging
import time
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any

from tournaments.live.frames import Change, Regions, change, digests, encode, frame, unknown
from tournaments.live.presence import heard_from
from tournaments.screens.regions import STREAM, Audience

REVOKED = 4403
STALLED = 4408
PATIENCE_SECONDS = 30.0
FRAME_KEEPS_SECONDS = 0.5
"""A frame carries the time, so one that is older is made again."""

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

logger = logging.getLogger(__name__)
_serials = count()


class Picture:
    """What one audience should see. Screens that come to it from the same picture share one frame."""

    def __init__(self, version: int, regions: Regions) -> None:
        self.version, self.regions, self.serial = version, regions, next(_serials)
        self._frames: dict[object, tuple[float, Message, frozenset[str]]] = {}

    def frame_for(self, viewer: "Viewer", now: float) -> tuple[Message, frozenset[str]]:
        """The message, and the regions whose text the socket then holds, to which pieces can be applied."""
        key = viewer.shown.serial if viewer.shown else viewer.have, viewer.holds, viewer.zipped
        if key not in self._frames or now - self._frames[key][0] > FRAME_KEEPS_SECONDS:
            changes = self._changes(viewer)
            have = None if viewer.shown is self else digests(self.regions)
            if viewer.audience.screen is STREAM:
                state = f', "state": {self.regions["state"]}' if changes else ""
                data: str | bytes = f'{{"version": {self.version}{state}}}'
            else:
                data = encode(frame(self.version, changes, have), viewer.zipped)
            message = {"type": "websocket.send", "bytes" if isinstance(data, bytes) else "text": data}
            self._frames = {
                k: made for k, made in self._frames.items() if now - made[0] <= FRAME_KEEPS_SECONDS
            }
            self._frames[key] = now, message, viewer.holds.union(changes)
        return self._frames[key][1:]

    def _changes(self, viewer: "Viewer") -> dict[str, Change]:
        if viewer.shown is None:
            return {**unknown(self.regions, viewer.have)}
        old = viewer.shown.regions
        return {
            name: change(old[name], html) if name in viewer.holds else html
            for name, html in self.regions.items()
            if old[name] != html
        }


class Viewer:
    """Has at most one frame in flight, so a slow phone holds nobody up and queues nothing."""

    __slots__ = (
        *("audience", "closed", "have", "holds", "in_flight"),
        *("latest", "send", "sent_at", "shown", "zipped"),
    )

    def __init__(self, audience: Audience, send: Send, have: str = "", zipped: bool = False) -> None:
        self.audience, self.send, self.have, self.zipped = audience, send, have, zipped
        self.shown: Picture | None = None
        self.latest: Picture | None = None
        self.holds: frozenset[str] = frozenset()
        self.sent_at = 0.0
        self.in_flight = self.closed = False

    async def show(self, picture: Picture) -> None:
        self.latest = picture
        if picture is not self.shown and not self.in_flight:
            await self._send(picture)

    async def acknowledge(self) -> None:
        heard_from(self.audience.judge_id)
        self.in_flight = False
        if self.latest is not self.shown and self.latest:
            await self._send(self.latest)

    async def beat(self, after_seconds: float) -> None:
        """A frame with no regions is a heartbeat, sent only to a screen that has heard nothing lately."""
        quiet = time.monotonic() - self.sent_at
        if self.in_flight and quiet > PATIENCE_SECONDS:
            await self.close(STALLED)
        elif self.latest and not self.in_flight and quiet >= after_seconds:
            await self._send(self.latest)

    async def close(self, code: int) -> None:
        if not self.closed:
            self.closed, self.latest, self.shown = True, None, None
            await self._deliver({"type": "websocket.close", "code": code})

    async def _send(self, picture: Picture) -> None:
        if not self.closed:
            self.sent_at, self.in_flight = time.monotonic(), True
            message, self.holds = picture.frame_for(self, self.sent_at)
            self.shown = picture
            await self._deliver(message)

    async def _deliver(self, message: Message) -> None:
        try:
            await self.send(message)
        except Exception as error:  # It must not keep the other screens from theirs.
            self.closed = True
            # ASGI asks for an OSError when the socket has just gone, and Daphne has an error of its own.
            if not isinstance(error, OSError) and type(error).__name__ != "Disconnected":
                logger.exception("Could not send to a screen")
