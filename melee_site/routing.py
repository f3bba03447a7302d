"""The routes of the sockets."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware

from tournaments import urls as circle
from tournaments.api import urls as api
from tournaments.commander import urls as commander
from tournaments.live.consumers import NoSuchSocket, socket_path

routes: list[Any] = [
    *circle.websocket_urlpatterns,
    *commander.websocket_urlpatterns,
    *api.websocket_urlpatterns,
    socket_path("<path:unknown>", NoSuchSocket),
    socket_path("", NoSuchSocket),
]
sockets = CookieMiddleware(URLRouter(routes))
