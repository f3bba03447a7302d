from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    return {"demo": settings.DEMO, "csrf_cookie": settings.CSRF_COOKIE_NAME}
