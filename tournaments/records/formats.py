"""A record of either format, from its file."""

from typing import IO

from django.utils.translation import gettext as _

from tournaments.commander import records as pods
from tournaments.records import format as circle
from tournaments.records.circle import Record
from tournaments.records.reading import BadRecord, read_json

READERS: dict[str, type[Record | pods.PodRecord]] = {circle.FORMAT: Record, pods.FORMAT: pods.PodRecord}


def read_record(file: IO[bytes]) -> Record | pods.PodRecord:
    data = read_json(file)
    if not isinstance(data, dict) or "format" not in data:
        raise BadRecord(_('this is not a game record: it has no "format"'))
    if not isinstance(data["format"], str) or data["format"] not in READERS:
        words = {"found": str(data["format"])[:60], "known": ", ".join(READERS)}
        raise BadRecord(_('unknown format "%(found)s"; this version reads %(known)s') % words)
    return READERS[data["format"]](data)
