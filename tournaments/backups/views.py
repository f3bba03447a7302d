"""Downloading one event as a backup."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.backups import files as backups
from tournaments.live.lanes import STAFF
from tournaments.views.downloads import attachment
from tournaments.views.serving import served_in
from tournaments.views.visits import visit


@served_in(STAFF)
@require_safe
@never_cache
def backup(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    with TemporaryDirectory() as folder:
        backups.back_up_event(
            path := Path(folder) / "event.sqlite3",
            here.event.rehearsal_of_id or here.event.pk,
            here.actor.user_id,
        )
        ending = f"-{timezone.now().astimezone(here.event.zone):%Y-%m-%d-%H%M}.sqlite3"
        return attachment(path.read_bytes(), "application/vnd.sqlite3", here.event, ending)
