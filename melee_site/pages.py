"""Django's request handling, on a few long-lived threads in lanes.

Django's own ASGI handler starts a thread and opens a database connection for every request, with no
limit: a thousand polls would be a thousand threads between a judge and their answer.
"""

import re
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from tournaments import limits
from tournaments.live import lanes
from tournaments.live.hub import Hub, hub
from tournaments.practice.rehearsals import play_rehearsals

TAP = re.compile(r"/e/\w+/(\w+/games|pods)/\d+/|/api/")
FOR_THE_PUBLIC = re.compile(
    r"/api/v1/events/\w+/(state|standings|record)/"
    r"|/e/\w+/(pods/\d+/)?((live/)?(watch|projector|player)/|range/.*|replay/.*|rules-sheet/)?$"
)
UPLOAD = re.compile(r"/events/load/|/plan/fit/|/e/\w+/players/import/")


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.hub: Hub | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self.hub is None:  # It passes requests' changes on to the other processes.
            self.hub = hub()
            self.hub.spawn(play_rehearsals(self.hub))
        path, stated = scope["path"], dict(scope["headers"]).get(b"content-length", b"0")
        largest = limits.LARGEST_UPLOAD if UPLOAD.match(path) else limits.LARGEST_REQUEST
        if not stated.isdigit() or len(stated) > 18 or int(stated) > largest:
            words = f"That is larger than {largest // 2**20} MB, which is the most that can be sent here."
            await self.send_response(HttpResponse(words, "text/plain", status=413), send)
            return
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        if path.startswith("/static/"):
            lane = lanes.FILES
        elif path.startswith("/plan/"):
            lane = lanes.PLANNER
        elif scope["method"] == "POST":
            lane = lanes.TAPS if TAP.match(path) else lanes.STAFF
        else:
            lane = lanes.PUBLIC if FOR_THE_PUBLIC.match(path) else lanes.STAFF
        await self.send_response(await lane.run(partial(self._respond, scope, body)), send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        with body:
            request, response = self.create_request(scope, body)
            response = self.get_response(request) if request else response
            assert response is not None
            try:
                return _whole(response) if isinstance(response, StreamingHttpResponse) else response
            finally:
                response.close()


def _whole(streaming: StreamingHttpResponse) -> HttpResponse:
    """Read here, so that the server's loop never waits for a file."""
    response = HttpResponse(streaming.getvalue(), status=streaming.status_code, headers=streaming.headers)
    response.cookies, response["Content-Length"] = streaming.cookies, len(response.content)
    return response
