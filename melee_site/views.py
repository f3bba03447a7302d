"""The site's own routes: static files and the health check."""

import mimetypes

from django.contrib.staticfiles import views as staticfiles
from django.core.exceptions import SuspiciousFileOperation
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from tournaments.live.hub import layer_is_down
from tournaments.live.lanes import DOOR, FILES
from tournaments.models import Event
from tournaments.views.serving import served_in

# Windows' registry often calls scripts plain text, which browsers refuse to run as modules.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("font/woff2", ".woff2")


@served_in(FILES)
@require_safe
@cache_control(public=True, max_age=600)
def static_file(request: HttpRequest, path: str) -> HttpResponseBase:
    """Straight from the package, with no collecting step, and compressed like any page."""
    try:
        return staticfiles.serve(request, path, insecure=True)
    except (SuspiciousFileOperation, ValueError):
        raise Http404 from None


@served_in(DOOR)
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Without Redis a process still serves its game, so only the database decides the status."""
    try:
        Event.objects.exists()
    except DatabaseError:
        return JsonResponse({"database": False, "live": False}, status=503)
    return JsonResponse({"database": True, "live": not layer_is_down()})
