"""From the bytes of a roster to its text, or to the sheets of a workbook."""

import codecs
import io
import re
import warnings
import zipfile
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.rosters.headings import Row

LARGEST_FILE = 10 * 1024 * 1024
MOST_LINES = 50_000
MOST_COLUMNS = 200
ENCODINGS = {
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac_roman": "Mac Roman",
}
UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\xbf]")
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


@dataclass(frozen=True)
class Text:
    text: str
    remark: str = ""
    question: str = ""


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refused(_("The file is larger than %(size)d MB.") % {"size": LARGEST_FILE // 2**20})


def check_length(lines: int) -> None:
    if lines > MOST_LINES:
        raise Refused(_("The file has more than %(most)d lines.") % {"most": MOST_LINES})


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes, encoding: str = "") -> Text:
    """The byte order mark, then UTF-8, then Windows-1252. Detectors misread lists this short."""
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise _not_a_roster()
    marked = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    zeros = content[0:200:2].count(0), content[1:200:2].count(0)
    wide = "utf-16" if marked else "utf-16-be" if zeros[0] > zeros[1] else "utf-16-le"
    looks_wide = marked or max(zeros) * 8 > len(content[:200])
    guesses = [wide] if looks_wide else ["utf-8-sig", "cp1252"]
    for candidate in [wide if encoding == "utf-16" else encoding] if encoding else guesses:
        try:
            text = content.decode(candidate).rstrip("\x1a\x00")
        except UnicodeError:
            continue
        if stray := NOT_TEXT.search(text):
            if not encoding and 50 * len(NOT_TEXT.findall(text)) < len(text):
                problem = _("Line %(line)d has an invisible control character. Retype that line.")
                raise Refused(problem % {"line": 1 + text.count("\n", 0, stray.start())})
            break
        if encoding or candidate != "cp1252":
            return Text(text)
        if UTF8_LETTER.search(content) or content.startswith(codecs.BOM_UTF8):
            return Text(text, question=_("The file is partly UTF-8 and partly not. Choose its encoding."))
        return Text(text, remark=_("The file was read as Windows-1252. Check the accents."))
    if encoding:
        raise Refused(_("The file is not text in %(encoding)s.") % {"encoding": ENCODINGS[encoding]})
    raise _not_a_roster()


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


def _not_a_roster() -> Refused:
    return Refused(_("The file is neither text nor an XLSX workbook. Save it as XLSX or CSV."))
