"""A screen's WebSocket. It only carries state: all that a screen can say on it is "got it"."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from tournaments.access import admit
from tournaments.live.hub import hub
from tournaments.live.presence import heard_from
from tournaments.live.viewer import REVOKED, Viewer
from tournaments.models import Event
from tournaments.screens.regions import SCREENS, Audience


class ScreenConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # The hub listens for everyone.
    joined: tuple[int, Viewer] | None = None

    async def connect(self) -> None:
        scope: Any = self.scope
        origin = _own_origin(
            {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        )
        if origin is None:
            await self.close()
            return
        admitted = await database_sync_to_async(_admit)(scope, origin)
        # A browser sees a close code only on a socket that was accepted.
        await self.accept()
        if admitted is None:
            await self.close(code=REVOKED)
            return
        event_id, audience = admitted
        self.joined = event_id, Viewer(audience, self)
        heard_from(audience.judge_id)
        hub().join(*self.joined)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.joined:
            await self.joined[1].acknowledge()

    async def disconnect(self, code: int) -> None:
        if self.joined:
            hub().leave(*self.joined)
            self.joined = None


def _own_origin(headers: dict[str, str]) -> str | None:
    """The address that the screen is using, or None if another site's page opened the socket."""
    host = headers.get("host", "")
    origin = headers.get("origin", f"http://{host}")
    return origin if origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host else None


def _admit(scope: Any, origin: str) -> tuple[int, Audience] | None:
    route = scope["url_route"]["kwargs"]
    event = Event.objects.filter(code=route["code"]).first()
    if event is None or route["screen"] not in SCREENS:
        return None
    actor = admit(event, SCREENS[route["screen"]].role, scope["user"], scope["cookies"])
    wide = "wide" in parse_qs(scope["query_string"].decode("latin-1"))
    return (event.pk, Audience.of(route["screen"], actor, origin, wide)) if actor else None
