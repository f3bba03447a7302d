"""A screen's WebSocket, in plain ASGI. It only carries state: all that a screen can say on it is "got it".

A Channels consumer would hand every one of those to a thread, to tidy database connections.
"""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.http import parse_cookie

from tournaments.access import admit, signed_in
from tournaments.commander.scene import POD_SCREENS
from tournaments.limits import LARGEST_SOCKET_MESSAGE
from tournaments.live import lanes
from tournaments.live.hub import hub
from tournaments.live.presence import heard_from
from tournaments.live.viewer import REVOKED, Message, Send, Viewer
from tournaments.models import Event, Role
from tournaments.screens.regions import SCREENS, STREAM, Audience, Screen

ROUTE = re.compile(r"/e/(?P<code>\w+)/(?:pods/(?P<number>\d{1,6})/)?live/(?P<screen>\w+)/", re.A)
STREAM_ROUTE = re.compile(r"/api/v1/events/(?P<code>\w+)/live/(?P<number>)", re.A)
"""It is public, so any site's page may follow it."""
TOO_LARGE = 4413


async def screen_socket(scope: Any, receive: Callable[[], Awaitable[Message]], send: Send) -> None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    stream = STREAM_ROUTE.fullmatch(scope["path"])
    route, origin = (stream, "") if stream else (ROUTE.fullmatch(scope["path"]), _own_origin(headers))
    await receive()
    if route is None or origin is None:
        await send({"type": "websocket.close"})
        return
    screen = STREAM if stream else (POD_SCREENS if route["number"] else SCREENS).get(route["screen"])
    lane = lanes.lane_of(screen.role if screen else Role.SPECTATOR)
    cookies = parse_cookie(headers.get("cookie", ""))
    admitted = (
        await lane.run(partial(_admit, route, screen, cookies, origin, "wide" in query)) if screen else None
    )
    # A browser sees a close code only on a socket that was accepted.
    await send({"type": "websocket.accept"})
    if not admitted:
        await send({"type": "websocket.close", "code": REVOKED})
        return
    event_id, audience = admitted
    viewer = Viewer(audience, send, query.get("have", ""), "zip" in query)
    del headers, cookies, query
    heard_from(audience.judge_id)
    try:
        await hub().join(event_id, viewer)
        while (message := await receive())["type"] == "websocket.receive":
            if len(message.get("text") or message.get("bytes") or "") > LARGEST_SOCKET_MESSAGE:
                await viewer.close(TOO_LARGE)
            await viewer.acknowledge()
    finally:
        hub().leave(event_id, viewer)


def _own_origin(headers: dict[str, str]) -> str | None:
    """The address that the screen is using, or None if another site's page opened the socket."""
    host = headers.get("host", "")
    origin = headers.get("origin", f"http://{host}")
    try:
        return origin if origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host else None
    except ValueError:
        return None


def _admit(
    route: re.Match[str], screen: Screen, cookies: dict[str, str], origin: str, wide: bool
) -> tuple[int, Audience] | None:
    event = Event.objects.filter(code=route["code"]).first()
    if event is None:
        return None
    session = cookies.get(settings.SESSION_COOKIE_NAME) if screen.role == Role.ORGANIZER else None
    actor = admit(event, screen.role, signed_in(session), cookies)
    game = None
    if route["number"]:
        game = event.pod_games().filter(number=route["number"]).values_list("pk", flat=True).first()
        if game is None or (actor and actor.game_id not in (None, game)):
            return None
    return (event.pk, Audience.of(screen, actor, origin, wide, game, session)) if actor else None
