"""Who may see what: tokens stay out of logs and referrers, and pages out of search engines."""

import logging
import re
from collections.abc import Callable

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponseBase

TOKEN_IN_A_PATH = re.compile(r"(/(?:j|check|welcome|invitation|commander)/)[\w-]{16,}")

View = Callable[[HttpRequest], HttpResponseBase]


class WithoutTokens(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN_IN_A_PATH.sub(r"\1[token]", super().format(record))


def headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Safari before 15.4 does not count a WebSocket to the same host as 'self'.
        socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response: HttpResponseBase = csp_update({"connect-src": [socket]})(get_response)(request)
        response["X-Robots-Tag"] = "noindex"
        if request.path.startswith("/api/"):
            response["Access-Control-Allow-Origin"] = "*"
        if TOKEN_IN_A_PATH.match(request.path):
            response["Referrer-Policy"] = "strict-origin"
        return response

    return middleware
