"""A list of names pasted into a box, one on each line."""

import re

from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.rosters.names import LONGEST_NAME, tidy_name

LIST_MARK = re.compile(r"^\s*(?:#?\d+\s*(?:[.):]\s*(?=\D)|\t|-\s)|[-*•–]\s)\s*")
EMAIL_ADDRESS = re.compile(r"\S@\S+\.\w")


def read_names(text: str) -> list[str]:
    """Skips empty lines, numbering and bullets. Two spreadsheet columns are a first and a last name."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), start=1) if tidy_name(line)]
    if not lines:
        raise Refused(_("Type or paste at least one name."))
    if len(lines) == 1 and len(re.findall("[,;]", lines[0][1])) > 1:
        raise Refused(_("That looks like several names on one line. Put each name on a line of its own."))
    return [name for number, line in lines if (name := _read_line(number, line))]


def _read_line(number: int, line: str) -> str:
    where = {"number": number, "most": LONGEST_NAME}
    line = LIST_MARK.sub("", line)
    name = tidy_name(line)
    if len(name) > LONGEST_NAME:
        raise Refused(_("Line %(number)d is longer than %(most)d characters.") % where)
    if EMAIL_ADDRESS.search(name):
        raise Refused(_("Line %(number)d has an email address. Names are public: paste only names.") % where)
    if sum(bool(cell.strip()) for cell in line.split("\t")) > 2:
        raise Refused(_("Line %(number)d has more than two columns. Paste only the names.") % where)
    return name
