"""Copies of the automatic backups in a folder that outlives this computer's disk."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments import backup_trouble
from tournaments.errors import Refused
from tournaments.write_probe import try_writing

NAME = "grand-melee-backups"
KEPT = 5


def second_folder() -> Path | None:
    with suppress(FileNotFoundError):
        return Path(_choice().read_text("utf-8"))
    return None


def choose(typed: str) -> None:
    """The copies go into a folder of their own there, whose absence shows that a stick has been pulled."""
    backup_trouble.note("second", "")
    if not typed:
        _choice().unlink(missing_ok=True)
        return
    try:
        parent = Path(typed).expanduser()
        if not parent.is_absolute() or not parent.is_dir():
            raise Refused(_("There is no folder %(folder)s. Type its whole path.") % {"folder": typed})
        (folder := parent if parent.name == NAME else parent / NAME).mkdir(mode=0o700, exist_ok=True)
        try_writing(folder, 1)
    except (OSError, RuntimeError, ValueError) as error:
        raise Refused(_("Nothing can be saved in %(folder)s.") % {"folder": typed}) from error
    _choice().write_text(str(folder), "utf-8")


def copy_latest() -> None:
    if (folder := second_folder()) is None or settings.BACKUP_FOLDER is None:
        return
    latest, trouble = max(settings.BACKUP_FOLDER.glob("auto-*.sqlite3"), default=None), ""
    try:
        copies = sorted(each for each in folder.iterdir() if each.match("auto-*.sqlite3"))
        if _missed_a_deletion().exists():
            while copies:
                copies.pop().unlink()
            _missed_a_deletion().unlink()
        if latest and folder / latest.name not in copies:
            for old in copies[: 1 - KEPT]:
                old.unlink()
            with latest.open("rb") as source, (draft := folder / ".unfinished").open("wb") as copy:
                shutil.copyfileobj(source, copy)
                copy.flush()
                os.fsync(copy.fileno())
            draft.replace(folder / latest.name)
    except OSError as error:
        with suppress(OSError):
            (folder / ".unfinished").unlink()
        gone = _("%(folder)s cannot be reached. Is the stick plugged in?")
        trouble = (_("%(folder)s is full.") if error.errno == errno.ENOSPC else gone) % {"folder": folder}
    backup_trouble.note("second", trouble)


def copies_to_erase_from() -> list[Path]:
    """A stick that is unplugged has all its copies replaced when it is back."""
    if (folder := second_folder()) and not folder.is_dir():
        _missed_a_deletion().touch()
    return list(folder.glob("auto-*.sqlite3")) if folder else []


def _missed_a_deletion() -> Path:
    return _choice().with_suffix(".stale")


def _choice() -> Path:
    return Path(settings.DATA_FOLDER) / "second-backup-folder"
