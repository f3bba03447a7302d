"""The health check."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.live.hub import layer_is_down
from tournaments.live.lanes import DOOR
from tournaments.models import Event
from tournaments.views.serving import served_in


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
