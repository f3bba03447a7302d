"""A form that arrives twice, after a double click or a lost answer, counts once."""

import time
from collections.abc import Callable
from hashlib import file_digest, sha256

from django.conf import settings
from django.core.cache import caches
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH

from tournaments.views.errors import TurnedBack

REMEMBERED_SECONDS = 600
LONGEST_WAIT_SECONDS = 60
Answer = Callable[[HttpRequest], HttpResponse]


def count_once(get_response: Answer) -> Answer:
    """A middleware. Each rendering of a page has a CSRF token of its own, which therefore names that page.

    If a page sends just what it sent last, it gets the same redirect and cookies again: a browser throws the
    first answer away when it sends the second request.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        token = request.POST.get("csrfmiddlewaretoken", "") if request.method == "POST" else ""
        if len(token) != CSRF_TOKEN_LENGTH or "HX-Request" in request.headers:
            return get_response(request)
        answers, page = caches["forms"], _digest(token)
        files = [_file_digest(file) for field in request.FILES for file in request.FILES.getlist(field)]
        sent = _digest(request.get_full_path(), list(request.POST.lists()), files, _browser(request))
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while not answers.add(f"answering-{page}", True, REMEMBERED_SECONDS) and time.monotonic() < deadline:
            time.sleep(0.02)
        try:
            earlier: tuple[str, HttpResponse] | None = answers.get(page)
            if earlier and earlier[0] == sent:
                return earlier[1]
            response = get_response(request)
            done = isinstance(response, HttpResponseRedirect) and not isinstance(response, TurnedBack)
            answers.set(page, (sent, response) if done else None, REMEMBERED_SECONDS)
            return response
        finally:
            answers.delete(f"answering-{page}")

    return middleware


def _browser(request: HttpRequest) -> str:
    """No other browser may be handed this one's cookies."""
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _file_digest(file: "UploadedFile[bytes]") -> str:
    content = file_digest(file, sha256)
    file.seek(0)
    return _digest(file.name, content.digest())


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()
