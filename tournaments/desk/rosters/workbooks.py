"""The sheets of an XLSX, XLS or ODS workbook."""

import io
import json
import subprocess
import sys
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import gettext as _

from tournaments.desk.rosters.files import LARGEST_FILE, MOST_LINES, check_length
from tournaments.desk.rosters.rows import MOST_COLUMNS, Row, row_of
from tournaments.errors import Refused

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
GRID_READER = Path(__file__).with_name("grid_reader.py")
MOST_SECONDS = 15

Cells = tuple[str, int, list[str]]
"""A sheet's name, a line, and its cells."""


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


def read_workbook(content: bytes) -> dict[str, list[Row]]:
    """The visible sheets that have anything in them."""
    sheets: dict[str, list[Row]] = {}
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(ZIP) else []
        # zipfile never unpacks more of a member than its stated size.
        if sum(member.file_size for member in members) > LARGEST_FILE:
            words = {"size": LARGEST_FILE // 2**20}
            raise Refused(_("Unpacked, the workbook is larger than %(size)d MB.") % words)
        is_xlsx = members and not any(member.filename == "content.xml" for member in members)
        for sheet, line, cells in _xlsx(content) if is_xlsx else _xls_or_ods(content):
            if (row := row_of(line, cells)).filled:
                sheets.setdefault(sheet, []).append(row)
                check_length(sum(map(len, sheets.values())))
    except Refused:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything, from zip, XML or openpyxl.
        problem = _(
            "The file is damaged, has a password, has cells far outside its table, or is not a workbook. "
            "Save it as XLSX or CSV."
        )
        raise Refused(problem) from error
    return sheets


def _xlsx(content: bytes) -> Iterator[Cells]:
    import openpyxl  # It takes a while to load, and few commands need it.

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # Some tools state a wrong size.
            for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
                yield (
                    sheet.title,
                    line,
                    ["" if value is None else str(value) for value in values[:MOST_COLUMNS]],
                )


def _xls_or_ods(content: bytes) -> list[Cells]:
    # With -P, the modules beside the script do not hide the standard library's.
    command = [sys.executable, "-P", str(GRID_READER), str(MOST_COLUMNS), str(MOST_LINES)]
    done = subprocess.run(command, input=content, capture_output=True, timeout=MOST_SECONDS, check=True)
    rows: list[Cells] = json.loads(done.stdout)
    return rows
