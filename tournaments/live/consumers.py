"""A screen's WebSocket. It only carries state: all that a screen can say on it is "got it"."""

from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from channels.consumer import get_handler_name
from channels.exceptions import DenyConnection, StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.urls import path

from tournaments.access import admit, signed_in
from tournaments.errors import Gone
from tournaments.limits import LARGEST_SOCKET_MESSAGE
from tournaments.live.frames import Encoder, as_text, as_zip
from tournaments.live.hub import hub
from tournaments.live.lanes import lane_of
from tournaments.live.viewer import REVOKED, Viewer
from tournaments.models import Event, Role
from tournaments.models.reading import existing
from tournaments.presence import heard_from
from tournaments.screens.circle_screens import SCREENS
from tournaments.screens.regions import Audience, Screen

TOO_LARGE = 4413


class LightConsumer(AsyncWebsocketConsumer):
    """One that does not listen to the channel layer, and uses the database only in a lane.

    For every message, Channels would make a task to wait on both the socket and the layer, and visit a
    thread to tidy database connections. One tap brings 1,400 messages.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: Any) -> None:
        await self.disconnect(message.get("code"))
        raise StopConsumer


def socket_path(route: str, consumer: type[LightConsumer]) -> Any:
    """Django's `path`, whose types do not allow for a consumer."""
    application: Any = consumer.as_asgi()
    return path(route, application)


class NoSuchSocket(LightConsumer):
    async def connect(self) -> None:
        raise DenyConnection


class ScreenConsumer(LightConsumer):
    """For the circle's screens. It needs `CookieMiddleware`, and its route has the event's `code`."""

    viewer: Viewer | None = None

    @property
    def route(self) -> dict[str, Any]:
        return dict(self.scope["url_route"]["kwargs"])

    def screen(self) -> Screen | None:
        return SCREENS.get(self.route["screen"])

    def game_id(self, event: Event) -> int | None:
        """None for a screen that follows the series."""
        return None

    def encoder(self, query: dict[str, str]) -> Encoder:
        return as_zip if "zip" in query else as_text

    def origin(self) -> str:
        """The address that the screen is using. It turns away a socket that another site's page opened."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        origin = headers.get(b"origin", f"http://{host}")
        with suppress(ValueError):
            if origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host:
                return origin
        raise DenyConnection

    async def connect(self) -> None:
        origin, screen = self.origin(), self.screen()
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        admitted = None
        if screen:
            admitted = await lane_of(screen.role).run(partial(self._admit, screen, origin, "wide" in query))
        await self.accept()  # A browser sees a close code only on a socket that was accepted.
        if not admitted:
            await self.close(REVOKED)
            return
        self.event_id, audience = admitted
        self.viewer = Viewer(audience, self, self.encoder(query), query.get("have", ""))
        heard_from(audience.judge_id)
        await hub().join(self.event_id, self.viewer)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer:
            if len(text_data or bytes_data or "") > LARGEST_SOCKET_MESSAGE:
                await self.viewer.close(TOO_LARGE)
            await self.viewer.acknowledge()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # `disconnect` is not called after an error, or when the server cancels it.
            if self.viewer:
                hub().leave(self.event_id, self.viewer)
                self.viewer = None

    def _admit(self, screen: Screen, origin: str, wide: bool) -> tuple[int, Audience] | None:
        try:
            event = existing(Event.objects.filter(code=self.route["code"]))
            game = self.game_id(event)
        except Gone:
            return None
        cookies = self.scope["cookies"]
        session = cookies.get(settings.SESSION_COOKIE_NAME) if screen.role == Role.ORGANIZER else None
        actor = admit(event, screen.role, signed_in(session), cookies)
        if actor is None or (game and actor.game_id not in (None, game)):
            return None
        return event.pk, Audience.of(screen, actor, origin, wide, game, session)
