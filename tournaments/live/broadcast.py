"""The screens that show one game in this process. Each audience is rendered once, judges first."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Iterable
from functools import partial

from django.db import InterfaceError, OperationalError

from tournaments.errors import Gone
from tournaments.live import lanes
from tournaments.live.frames import Regions
from tournaments.live.viewer import REVOKED, RenderedScreen, Viewer
from tournaments.models import Event, Role
from tournaments.models.reading import existing
from tournaments.screens.current import current_scene
from tournaments.screens.event_scene import EventScene
from tournaments.screens.regions import Audience, render_regions

FIRST = frozenset({Role.JUDGE, Role.TABLE, Role.SIDE_TABLE})
BETWEEN_FLUSHES_SECONDS = 0.02
BURST_SECONDS = 0.05
"""Two changes within this long are a burst, which is drawn once and not for each of its taps."""
STAFF_WAIT_SECONDS = 0.5
OTHERS_WAIT_SECONDS = 1.5
"""How long a burst may hold screens back."""
TRUSTED_FOR_SECONDS = 4.0
"""A broadcast that has not read the database for this long sends no heartbeats, and its screens say so."""
QUIET_SECONDS = 3.0
QUIET_SECONDS_IN_A_BURST = 5.0
"""Before a heartbeat. One for everyone costs as much as thirty taps, and a change is coming anyway."""
SENDS_AT_A_TIME = 1500
"""Letting the loop go lets acknowledgements in ahead of screens not yet served. Holding it delays taps."""

logger = logging.getLogger(__name__)


class Broadcast:
    def __init__(self, event_id: int) -> None:
        self.event_id = event_id
        self.viewers: dict[Audience, set[Viewer]] = {}
        self.latest: dict[Audience, RenderedScreen] = {}
        self.drawn_from: dict[Audience, EventScene] = {}
        self.changed = asyncio.Event()
        self.changed_at = deque([0.0, 0.0], maxlen=2)
        self.read_at = 0.0
        self.behind_since: float | None = None

    def note_change(self) -> None:
        self.changed_at.append(time.monotonic())
        self.changed.set()

    async def join(self, viewer: Viewer) -> None:
        """In a crowd that reconnects, all but the first get what is rendered already."""
        self.viewers.setdefault(viewer.audience, set()).add(viewer)
        if (latest := self.latest.get(viewer.audience)) and self._trusted:
            await viewer.show(latest)
        else:
            viewer.latest = latest  # If the flush finds it still right, the next beat sends it.
            self.changed.set()

    def leave(self, viewer: Viewer) -> None:
        self.viewers[viewer.audience].discard(viewer)
        if not self.viewers[viewer.audience]:
            for by_audience in (self.viewers, self.latest, self.drawn_from):
                by_audience.pop(viewer.audience, None)

    async def run(self) -> None:
        while self.viewers:
            await self.changed.wait()
            deadline = time.monotonic() + STAFF_WAIT_SECONDS
            while self._in_a_burst and time.monotonic() < deadline:
                await asyncio.sleep(BURST_SECONDS / 12)
            self.changed.clear()
            try:
                await self._flush()
            except (OperationalError, InterfaceError):
                logger.error("The database is out of reach, so screens are not being updated.")
            except Exception:
                logger.exception("Could not update the screens of event %s", self.event_id)
            await asyncio.sleep(BETWEEN_FLUSHES_SECONDS)

    async def beat(self) -> None:
        if self._trusted:
            quiet = QUIET_SECONDS_IN_A_BURST if self._in_a_burst or self.behind_since else QUIET_SECONDS
            for viewer in [viewer for viewers in self.viewers.values() for viewer in viewers]:
                await viewer.beat(quiet)

    @property
    def _trusted(self) -> bool:
        return time.monotonic() - self.read_at < TRUSTED_FOR_SECONDS

    @property
    def _in_a_burst(self) -> bool:
        return time.monotonic() - self.changed_at[0] < BURST_SECONDS or lanes.TAPS.busy > 1

    async def _flush(self) -> None:
        # Listed before the scene is read, which must know the pass of everyone it is shown to.
        audiences = list(self.viewers)
        scene = await self._serve([a for a in audiences if a.role in FIRST], None)
        self.behind_since = self.behind_since or time.monotonic()
        if self._in_a_burst and time.monotonic() - self.behind_since < OTHERS_WAIT_SECONDS:
            self.changed.set()
            return
        await self._serve([a for a in audiences if a.role not in FIRST], scene)
        self.read_at, self.behind_since = time.monotonic(), None

    async def _serve(self, audiences: list[Audience], scene: EventScene | None) -> EventScene | None:
        if not audiences:
            return scene
        scene, rendered = await lanes.SCREENS.run(partial(self._render, audiences, scene))
        sent = 0
        for audience, regions in rendered.items():
            viewers = list(self.viewers.get(audience, ()))
            if scene is None or regions is None:
                self.latest.pop(audience, None)
                for viewer in viewers:
                    await viewer.close(REVOKED)
            elif viewers:
                latest = self.latest.get(audience)
                if latest is None or latest.regions != regions:
                    latest = self.latest[audience] = RenderedScreen(scene.event.version, regions)
                latest.version, self.drawn_from[audience] = scene.event.version, scene
                for viewer in viewers:
                    sent += viewer.shown is not latest
                    await viewer.show(latest)
                    if sent == SENDS_AT_A_TIME:
                        sent = 0
                        await asyncio.sleep(0)
        # The server writes what it was given when the loop next polls its sockets.
        await asyncio.sleep(0.001)
        return scene

    def _render(
        self, audiences: Iterable[Audience], scene: EventScene | None
    ) -> tuple[EventScene | None, dict[Audience, Regions | None]]:
        """No regions for an audience whose pass has been revoked, or whose game is gone."""
        try:
            scene = scene or current_scene(
                existing(Event.objects.filter(pk=self.event_id)), next(iter(audiences))
            )
        except Gone:
            return None, dict.fromkeys(audiences)
        rendered: dict[Audience, Regions | None] = {}
        for audience in audiences:
            if not audience.is_admitted(scene):
                rendered[audience] = None
            elif self.drawn_from.get(audience) is not scene:
                rendered[audience] = render_regions(scene, audience)
        return scene, rendered
