"""From the bytes of a roster to its text, or to the sheets of a workbook."""

import io
import re
import warnings
import zipfile

from django.utils.translation import gettext as _

from tournaments.desk.rosters.headings import Row
from tournaments.errors import Refused
from tournaments.text_files import Decoded, decode

LARGEST_FILE = 10 * 1024 * 1024
MOST_LINES = 50_000
MOST_COLUMNS = 200
ENCODINGS = {
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-be": "UTF-16 big-endian",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac_roman": "Mac Roman",
}
OTHER_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
"""How old Office files, PDF and RTF begin."""
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refused(_("The file is larger than %(size)d MB.") % {"size": LARGEST_FILE // 2**20})


def check_length(lines: int) -> None:
    if lines > MOST_LINES:
        raise Refused(_("The file has more than %(most)d lines.") % {"most": MOST_LINES})


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read_text(content: bytes, encoding: str = "") -> Decoded:
    """`encoding` is the organizer's choice, if they have made one."""
    if content.startswith(OTHER_DOCUMENTS):
        raise _not_a_roster()
    try:
        decoded = Decoded(content.decode(encoding), ENCODINGS[encoding]) if encoding else decode(content)
    except UnicodeError:
        decoded = None
    if decoded is None:
        raise _not_a_roster(encoding)
    text = decoded.text.rstrip("\x1a\x00")
    if stray := NOT_TEXT.search(text):
        if 50 * len(NOT_TEXT.findall(text)) >= len(text):
            raise _not_a_roster(encoding)
        problem = _("Line %(line)d has an invisible control character. Retype that line.")
        raise Refused(problem % {"line": 1 + text.count("\n", 0, stray.start())})
    return Decoded(text, decoded.encoding)


def read_workbook(content: bytes) -> dict[str, list[Row]]:
    """The visible sheets that have anything in them."""
    import openpyxl  # It takes a while to load, and few commands need it.

    try:
        # zipfile never unpacks more of a member than its stated size.
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > LARGEST_FILE:
            words = {"size": LARGEST_FILE // 2**20}
            raise Refused(_("Unpacked, the workbook is larger than %(size)d MB.") % words)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets: dict[str, list[Row]] = {}
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some tools state a wrong size.
                for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
                    cells = ["" if value is None else str(value) for value in values[:MOST_COLUMNS]]
                    if (row := Row(line, tuple(cells))).filled:
                        sheets.setdefault(sheet.title, []).append(row)
                        check_length(len(sheets[sheet.title]))
            return sheets
    except Refused:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything, from zip, XML or openpyxl.
        raise Refused(
            _("The file is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.")
        ) from error


def _not_a_roster(encoding: str = "") -> Refused:
    if encoding:
        return Refused(_("The file is not text in %(encoding)s.") % {"encoding": ENCODINGS[encoding]})
    return Refused(_("The file is neither text nor an XLSX workbook. Save it as XLSX or CSV."))
