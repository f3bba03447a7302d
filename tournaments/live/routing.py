from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.urls import re_path

from tournaments.live.consumer import ScreenConsumer

consumer: Any = ScreenConsumer.as_asgi()
routes: list[Any] = [re_path(r"^e/(?P<code>\w+)/live/(?P<screen>\w+)/$", consumer)]
sockets = AuthMiddlewareStack(URLRouter(routes))
