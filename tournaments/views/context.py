from django.conf import settings
from django.http import HttpRequest

from tournaments.views.side_games import SIDE_PAGES


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "demo": settings.DEMO,
        "developing": settings.DEBUG,
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "side_pages": SIDE_PAGES,
    }
