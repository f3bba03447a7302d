"""One open screen: what it has been sent, and whether it has said that it got it."""

import logging
import time
from collections.abc import Awaitable
from itertools import count

from channels.generic.websocket import AsyncWebsocketConsumer

from tournaments.live.frames import Change, Encoder, Frame, Regions, change, unknown
from tournaments.presence import heard_from
from tournaments.screens.regions import Audience

REVOKED = 4403
STALLED = 4408
PATIENCE_SECONDS = 30.0
FRAME_KEEPS_SECONDS = 0.5
"""A frame carries the time, so one that is older is made again."""

logger = logging.getLogger(__name__)
_serials = count()


class RenderedScreen:
    """What one audience should see. Viewers that come to it from the same earlier one share one frame."""

    def __init__(self, version: int, regions: Regions) -> None:
        self.version, self.regions, self.serial = version, regions, next(_serials)
        self._frames: dict[object, tuple[float, str | bytes, frozenset[str]]] = {}

    def frame_for(self, viewer: "Viewer", now: float) -> tuple[str | bytes, frozenset[str]]:
        """Encoded, and with the regions whose text the socket then holds, to which pieces can be applied."""
        key = viewer.shown.serial if viewer.shown else viewer.first_digests, viewer.holds, viewer.encode
        if key not in self._frames or now - self._frames[key][0] > FRAME_KEEPS_SECONDS:
            changes = self._changes(viewer)
            data = viewer.encode(
                Frame(self.version, self.regions, changes, is_heartbeat=viewer.shown is self)
            )
            self._frames = {
                k: made for k, made in self._frames.items() if now - made[0] <= FRAME_KEEPS_SECONDS
            }
            self._frames[key] = now, data, viewer.holds.union(changes)
        return self._frames[key][1:]

    def _changes(self, viewer: "Viewer") -> dict[str, Change]:
        if viewer.shown is None:
            return {**unknown(self.regions, viewer.first_digests)}
        old = viewer.shown.regions
        return {
            name: change(old[name], html) if name in viewer.holds else html
            for name, html in self.regions.items()
            if old[name] != html
        }


class Viewer:
    """Has at most one frame in flight, so a slow phone holds nobody up and queues nothing."""

    __slots__ = (
        *("audience", "closed", "encode", "first_digests", "holds", "in_flight"),
        *("latest", "sent_at", "shown", "socket"),
    )

    def __init__(
        self, audience: Audience, socket: AsyncWebsocketConsumer, encode: Encoder, first_digests: str
    ) -> None:
        """`first_digests` are those of the regions that the screen showed when it connected."""
        self.audience, self.socket, self.encode, self.first_digests = audience, socket, encode, first_digests
        self.shown: RenderedScreen | None = None
        self.latest: RenderedScreen | None = None
        self.holds: frozenset[str] = frozenset()
        self.sent_at = 0.0
        self.in_flight = self.closed = False

    async def show(self, rendered: RenderedScreen) -> None:
        self.latest = rendered
        if rendered is not self.shown and not self.in_flight:
            await self._send(rendered)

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
            await self._deliver(self.socket.close(code))

    async def _send(self, rendered: RenderedScreen) -> None:
        if not self.closed:
            self.sent_at, self.in_flight = time.monotonic(), True
            data, self.holds = rendered.frame_for(self, self.sent_at)
            self.shown = rendered
            await self._deliver(
                self.socket.send(data) if isinstance(data, str) else self.socket.send(None, data)
            )

    async def _deliver(self, sending: Awaitable[None]) -> None:
        try:
            await sending
        except Exception as error:  # It must not keep the other screens from theirs.
            self.closed = True
            # ASGI asks for an OSError when the socket has just gone, and Daphne has an error of its own.
            if not isinstance(error, OSError) and type(error).__name__ != "Disconnected":
                logger.exception("Could not send to a screen")
