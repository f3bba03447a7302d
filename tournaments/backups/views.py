"""Downloading one event as a backup, and choosing a second folder for the automatic ones."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tournaments import backup_trouble
from tournaments.addresses import is_loopback
from tournaments.backups import files as backups
from tournaments.backups import rotation, second_folder
from tournaments.errors import Refused
from tournaments.live.lanes import STAFF
from tournaments.views.downloads import attachment
from tournaments.views.serving import served_in
from tournaments.views.taps import plain_answer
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


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def second(request: HttpRequest, code: str) -> HttpResponse:
    """It writes wherever it is told to, so it is only for someone who sits at the computer."""
    here = visit(request, code)
    behind_a_proxy = settings.PUBLIC_URL or "X-Forwarded-For" in request.headers
    if (
        behind_a_proxy
        or not settings.BACKUP_FOLDER
        or not is_loopback(f"http://{request.META['REMOTE_ADDR']}")
    ):
        raise Refused(_("Choose the folder on the computer that runs Grand Melee, at its localhost address."))
    if request.method == "GET":
        return here.page("sheets/second_folder.html", folder=second_folder.second_folder())
    second_folder.choose(typed := request.POST.get("folder", "").strip().strip('"'))
    if typed:
        rotation.if_changed(None)
        rotation.copy_to_the_second_folder()
    done = _("Backups are copied there from now on.") if typed else _("There is no second folder now.")
    return plain_answer(here, " ".join(backup_trouble.troubles()) or done)
