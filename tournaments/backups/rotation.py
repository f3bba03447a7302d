"""The automatic backups in the data folder."""

import logging
import shutil
import sqlite3
import time
from collections.abc import Mapping
from pathlib import Path
from threading import RLock, Thread

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import backup_trouble
from tournaments.backups import files
from tournaments.backups.second_folder import copies_to_erase_from, copy_latest
from tournaments.models import Event, League

EVERY_SECONDS = 120
ABANDONED_SECONDS = 600
LATEST_KEPT = 10
HOURS_KEPT = 24
SPARE_BYTES = 200 * 2**20
"""A backup is not worth the room that the next taps need."""

logger = logging.getLogger(__name__)
_lock = RLock()


def keep(reason: str) -> Path | None:
    """Make one now, and thin out the older ones that were made for the same reason."""
    if (folder := settings.BACKUP_FOLDER) is None:
        return None
    with _lock:
        folder.mkdir(mode=0o700, exist_ok=True)
        for left_by_a_crash in folder.glob(".unfinished-*"):
            if time.time() - left_by_a_crash.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(left_by_a_crash, ignore_errors=True)
        files.back_up(path := folder / f"{reason}-{timezone.now():%Y%m%dT%H%M%S.%fZ}.sqlite3")
        newest_first = sorted(folder.glob(f"{reason}-*.sqlite3"), reverse=True)
        by_hour = {each.name[: len(f"{reason}-20260101T00")]: each for each in newest_first}
        for old in set(newest_first[LATEST_KEPT:]) - set(list(by_hour.values())[:HOURS_KEPT]):
            old.unlink(missing_ok=True)
        return Path(path)


def forget(sender: type[Model], lookup: Mapping[str, object], **_signal: object) -> None:
    """Erase deleted rows from the backups. One of an earlier version is brought up to this one first."""
    if (folder := settings.BACKUP_FOLDER) is not None:
        with _lock:
            for path in [*folder.glob("*.sqlite3"), *copies_to_erase_from()]:
                files.erase(path, sender, lookup)


def keep_backing_up() -> None:
    if settings.BACKUP_FOLDER:
        Thread(target=_run, name="backups", daemon=True).start()


def if_changed(saved: object) -> object:
    """Make a backup unless the events are as in the last one. Returns what to pass next time."""
    try:
        versions = list(Event.objects.order_by("pk").values_list("pk", "version"))
        versions += League.objects.order_by("pk").values_list("pk", "version")
        if versions and versions != saved:
            if shutil.disk_usage(settings.DATA_FOLDER).free < SPARE_BYTES:
                raise OSError(_("the disk is nearly full"))
            keep("auto")
    except (DatabaseError, sqlite3.Error, OSError) as error:
        logger.warning("No automatic backup was made: %s", error)
        backup_trouble.note("own", _("No automatic backup was made: %(why)s.") % {"why": error})
        return saved
    backup_trouble.note("own", "")
    return versions


def copy_to_the_second_folder() -> None:
    with _lock:
        copy_latest()


def _run() -> None:
    saved: object = None
    while True:
        time.sleep(EVERY_SECONDS)
        made = [path.stat().st_mtime for path in settings.DATA_FOLDER.glob("backups/auto-*")]
        if time.time() - max(made, default=0) > EVERY_SECONDS / 2:  # Another process may have just made one.
            saved = if_changed(saved)
            connection.close()
        copy_to_the_second_folder()
