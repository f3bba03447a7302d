"""One open screen: what it has been sent, and whether it has said that it got it."""

import json
import time
from typing import Protocol

from tournaments.live.presence import heard_from
from tournaments.screens.regions import Audience, Regions

REVOKED = 4403
STALLED = 4408
QUIET_SECONDS = 2.0
PATIENCE_SECONDS = 30.0


class Socket(Protocol):
    async def send(self, text_data: str) -> None: ...

    async def close(self, code: int) -> None: ...


def frame(version: int, regions: Regions) -> dict[str, object]:
    """What a screen is sent, over its socket or when it polls. `now` sets its clocks by the server's."""
    return {"version": version, "now": round(time.time() * 1000), "regions": regions}


class Viewer:
    """Has at most one frame in flight, so a slow phone holds nobody up and queues nothing."""

    def __init__(self, audience: Audience, socket: Socket) -> None:
        self.audience = audience
        self.socket = socket
        self.sent: Regions = {}
        self.sent_at = 0.0
        self.in_flight = False
        self.latest: tuple[int, Regions] | None = None

    async def show(self, version: int, regions: Regions | None) -> None:
        if regions is None:
            await self.socket.close(code=REVOKED)
            return
        self.latest = version, regions
        if not self.in_flight:
            await self._send_changes()
        elif time.monotonic() - self.sent_at > PATIENCE_SECONDS:
            await self.socket.close(code=STALLED)

    async def acknowledge(self) -> None:
        heard_from(self.audience.judge_id)
        self.in_flight = False
        await self._send_changes()

    async def _send_changes(self) -> None:
        """A frame with no regions is a heartbeat, sent only to a screen that has heard nothing lately."""
        if self.latest is None:
            return
        (version, regions), self.latest = self.latest, None
        changed = {name: html for name, html in regions.items() if self.sent.get(name) != html}
        if changed or time.monotonic() - self.sent_at >= QUIET_SECONDS:
            self.sent, self.sent_at, self.in_flight = regions, time.monotonic(), True
            await self.socket.send(text_data=json.dumps(frame(version, changed), ensure_ascii=False))
