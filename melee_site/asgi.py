"""The ASGI application: pages over HTTP, and live screens over WebSockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from melee_site import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "melee_site.settings")
data_folder.prepare()
pages = get_asgi_application()

from tournaments.live.routing import sockets  # noqa: E402 - it imports models, so Django comes first

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
