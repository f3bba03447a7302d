"""How often one visitor may do the things that are open to anyone. Each process counts for itself."""

from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tournaments.errors import TooMany

WINDOW_SECONDS = 600
LARGEST_REQUEST = 1024 * 1024
"""In bytes, unless its view declares an upload."""
LARGEST_SOCKET_MESSAGE = 1024


def address_of(request: HttpRequest) -> str:
    """Behind a proxy, the one that the proxy added."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.SECURE_PROXY_SSL_HEADER else ""
    return forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")


@dataclass(frozen=True)
class Limit:
    """For one address, or for one subject at that address, in ten minutes."""

    name: str
    most: int

    def check(self, request: HttpRequest, subject: object = "") -> None:
        if caches["limits"].get(self._key(request, subject), 0) >= self.most:
            raise TooMany(_("That was tried too often. Wait ten minutes."))

    def spend(self, request: HttpRequest, subject: object = "") -> None:
        self.check(request, subject)
        key, counts = self._key(request, subject), caches["limits"]
        try:
            counts.incr(key)
        except ValueError:
            counts.set(key, 1, WINDOW_SECONDS)

    def _key(self, request: HttpRequest, subject: object) -> str:
        return sha256(repr((self.name, address_of(request), subject)).encode()).hexdigest()


WRONG_PASSWORDS = Limit("passwords", 20)
"""For each account."""
SIGN_INS = Limit("sign-ins", 300)
WRONG_CODES = Limit("codes", 2000)
SIGN_UPS = Limit("sign-ups", 2000)
CALLS = Limit("calls", 20)
"""For each player."""
PLANS = Limit("plans", 60)
REPORTS = Limit("reports", 20)
"""For each player."""
