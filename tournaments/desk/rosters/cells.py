"""Cutting a roster's text into rows and cells."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from django.utils.translation import gettext as _

from tournaments.desk.rosters.files import MOST_COLUMNS, check_length
from tournaments.desk.rosters.headings import MOST_LINES_ABOVE, Row, find_header, header_score, use_of
from tournaments.errors import Refused
from tournaments.views.spreadsheets import unguarded

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "none": ""}
SAMPLE = 200
EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?[ \t;,]*(?=\n)', re.I)
QUOTED = re.compile(r'\s*"((?:[^"]|"")*)"\s*')
ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")


def split_text(text: str, separator: str = "") -> list[Row]:
    """`separator` is a name from `SEPARATORS`. Empty rows are left out."""
    text = re.sub("\r\r\n|\r\n|[\r\u2028\u2029]", "\n", text)
    check_length(text.count("\n"))
    if hint := EXCEL_HINT.match(text):
        text = text[hint.end() :]
    mark = SEPARATORS[separator] if separator else hint[1] if hint else _likeliest_mark(text)
    try:
        return list(_rows(text, mark, strict=True))
    except csv.Error:
        # Either a nickname in quotes, which is harmless, or a quote that swallows the lines after it.
        for line, whole in enumerate(text.split("\n"), start=1):
            if whole.count('"') % 2 or len(whole) > csv.field_size_limit():
                problem = _("Line %(line)d has a quotation mark that is never closed, or is far too long.")
                raise Refused(problem % {"line": line}) from None
        return list(_rows(text, mark))


def split_aligned(rows: Sequence[Row]) -> Sequence[Row]:
    """A report whose columns are lined up with spaces is cut at those. Other rows are left as they are."""
    known = find_header(rows)
    if known and len(known.filled) > 1 and 2 * sum(len(row.cells) > 1 for row in rows) > len(rows):
        return rows
    lines = [", ".join(row.filled) for row in rows[:MOST_LINES_ABOVE]]
    top = [Row(row.line, tuple(ALIGNED_CELL.findall(line))) for row, line in zip(rows, lines, strict=False)]
    header = find_header(top)
    if (
        header is None
        or len(header.cells) < 2
        or (known and known.line == header.line and use_of(known.filled[0]) != "-")
    ):
        return rows
    starts = [found.start() for found in ALIGNED_CELL.finditer(lines[top.index(header)])]
    widths = [after - before for before, after in pairwise(starts)]
    return [Row(row.line, _aligned_cells(", ".join(row.filled), widths)) for row in rows]


def _aligned_cells(line: str, widths: Sequence[int]) -> tuple[str, ...]:
    cells: list[str] = []
    began = 0
    for found in ALIGNED_CELL.finditer(line):
        text = found.group()
        if (
            0 < len(cells) <= len(widths)
            and text[0].isalpha()
            and found.end() - began < widths[len(cells) - 1]
        ):
            cells[-1] += f" {text}"  # Two spaces inside one name.
            continue
        began, (most, _space, last) = found.start(), text.rpartition(" ")
        fills_column = len(cells) < len(widths) and len(most) + 1 >= widths[len(cells)]
        cells += [most, last] if fills_column and last.isdecimal() else [text]
    return tuple(cells[:MOST_COLUMNS])


def _likeliest_mark(text: str) -> str:
    samples = {}
    if text.count('"') % 2:
        text = text.replace('"', "")  # An open quote would hide every separator after it.
    for mark in filter(None, SEPARATORS.values()):
        try:
            samples[mark] = list(islice(_rows(text, mark), SAMPLE))
        except csv.Error:
            continue
    headers = {mark: header for mark, rows in samples.items() if (header := find_header(rows))}
    if headers:
        mark = max(headers, key=lambda mark: (header_score(headers[mark]), len(headers[mark].cells)))
        return mark if len(headers[mark].cells) > 1 else ""
    for mark, rows in samples.items():
        # A name may have a comma in it, but never a tab.
        if sum(len(row.cells) > 1 for row in rows) > (0 if mark == "\t" else len(rows) / 2):
            return mark
    return ""


def _rows(text: str, mark: str, strict: bool = False) -> Iterator[Row]:
    if not mark:
        for line, whole in enumerate(text.split("\n"), start=1):
            if (
                cell := quoted[1].replace('""', '"')
                if (quoted := QUOTED.fullmatch(whole))
                else whole.rstrip()
            ):
                yield Row(line, (unguarded(cell),))
        return
    reader, line = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=strict), 1
    for cells in reader:
        if (row := Row(line, tuple(map(unguarded, cells[:MOST_COLUMNS])))).filled:
            yield row
        line = reader.line_num + 1
