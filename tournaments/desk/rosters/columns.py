"""Which column holds what, and the question to ask when that is not plain."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.desk.rosters.cells import SAMPLE
from tournaments.desk.rosters.headings import Row, Use, find_header, may_be_names, use_of
from tournaments.desk.rosters.statuses import FLAGS, status_of
from tournaments.names import EMAIL_ADDRESS
from tournaments.words.phrases import listed

FIGURE = re.compile(r"[#$€£(+-]*\s?\d[\d\s.,:/%)$€£+TZ-]*(?:[AP]M\b.*)?")


@dataclass(frozen=True)
class Columns:
    header: Row | None
    uses: tuple[Use, ...]
    question: str = ""
    """With one, `uses` is only a suggestion."""

    def columns(self, use: Use) -> list[int]:
        return [column for column, each in enumerate(self.uses) if each == use]

    def title(self, column: int) -> str:
        heading = self.header.cell(column)[:40] if self.header else ""
        return f"“{heading}”" if heading else _("column %(number)d") % {"number": column + 1}


def find_columns(rows: Sequence[Row]) -> Columns:
    header = find_header(rows)
    body = [row for row in rows if header is None or row.line > header.line][:SAMPLE]
    width = max(len(row.cells) for row in [*body, *filter(None, [header])])
    wide = [row for row in body if len(row.filled) > 1] if header is None else body
    cells = [[cell for row in wide or body if (cell := row.cell(column))] for column in range(width)]
    if header:
        return _by_headings(header, cells)
    if wide and (len(wide) > 1) and _heads_its_columns(wide[0], cells):
        layout = _by_contents([column[bool(wide[0].cell(n)) :] for n, column in enumerate(cells)])
        words = {"line": wide[0].line, "headings": listed((cell[:40] for cell in wide[0].filled), 6)}
        question = _("Line %(line)d has the headings %(headings)s. None of them says that it holds names.")
        return Columns(wide[0], layout.uses, question % words)
    return _by_contents(cells)


def _kind(cells: Sequence[str]) -> Use:
    """What most of a column's cells are."""

    def mostly(matches: int) -> bool:
        return matches > len(cells) / 2

    if mostly(sum(bool(EMAIL_ADDRESS.fullmatch(cell[:300])) for cell in cells)):
        return "email"
    if mostly(sum(status_of(cell) is not None for cell in cells)):
        return "status"
    plain = sum(bool(FIGURE.fullmatch(cell[:100])) or cell.casefold() in FLAGS for cell in cells)
    return "-" if not cells or mostly(plain) else "name"


def _heads_its_columns(first: Row, cells: Sequence[Sequence[str]]) -> bool:
    """Whether it has words over a column of figures or addresses."""
    for top, *rest in (column for n, column in enumerate(cells) if first.cell(n) and column[1:]):
        over_figures = not FIGURE.fullmatch(top[:100]) and all(FIGURE.fullmatch(cell[:100]) for cell in rest)
        if over_figures or _kind([top]) == "name" != _kind(rest):
            return True
    return False


def _by_headings(header: Row, cells: Sequence[Sequence[str]]) -> Columns:
    uses = [use_of(header.cell(column)) for column in range(len(cells))]
    for column, values in enumerate(cells):
        if uses[column] in ("-", "name") and _kind(values) == "email":
            uses[column] = "-" if "email" in uses else "email"
    if any(cells):
        uses = [
            use if values or use in ("first", "last") else "-"
            for use, values in zip(uses, cells, strict=True)
        ]

    def having(use: Use) -> list[int]:
        return [column for column, each in enumerate(uses) if each == use]

    names = [c for c in having("name") if _kind(cells[c]) == "name"] or having("name")
    if having("first") and names and not having("last"):
        # In German and French, the plain word for a name is the family name.
        firsts = tuple(cells[having("first")[0]])
        if not all(name.startswith(firsts) for name in cells[names[0]]):
            uses[names.pop(0)] = "last"
    if not (names or having("first") or having("last")):
        names = [c for c in range(len(cells)) if may_be_names(header.cell(c)) and _kind(cells[c]) == "name"]
    keep = {*having("first")[:1], *having("last")[:1]}
    if len(keep) < 2 and names:
        keep = {names[0]}
    rivals = next((columns for columns in (having("first"), having("last")) if len(columns) > 1), [])
    if len(keep) < 2 and any(cells[column] != cells[names[0]] for column in names[1:]):
        rivals = names
    for column, use in enumerate(uses):
        if use in ("name", "first", "last") or column in names:
            uses[column] = "-" if column not in keep else "name" if column in names else use
    layout = Columns(header, tuple(uses))
    return Columns(header, layout.uses, _which_one(layout, rivals)) if rivals else layout


def _by_contents(cells: Sequence[Sequence[str]]) -> Columns:
    uses = [_kind(column) for column in cells]
    if (
        sum(map(bool, cells)) == 1
        and "email" not in uses
        and any(re.search(r"[^\d\s.,]", "".join(c)) for c in cells)
    ):
        return Columns(None, tuple("name" if column else "-" for column in cells))
    names = [column for column, use in enumerate(uses) if use == "name"]
    varied = [column for column in names if len(cells[column]) < 3 or len(set(cells[column])) > 1] or names
    for column in names:
        uses[column] = "name" if varied[:1] == [column] else "-"
    if len(varied) < 2:
        return Columns(None, tuple(uses))
    if not any(" " in cell for cell in cells[varied[0]]):
        uses[varied[0]], uses[varied[1]] = "first", "last"
    question = _("There are no headings.") + " " + _which_one(Columns(None, tuple(uses)), varied)
    return Columns(None, tuple(uses), question)


def _which_one(layout: Columns, columns: Sequence[int]) -> str:
    titles = listed(map(layout.title, columns), 6)
    return _("The names could be in %(columns)s. Say what each column holds.") % {"columns": titles}
