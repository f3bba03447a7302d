"""A roster's rows as people, with the reason for each row that is not one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from tournaments.desk.rosters import files
from tournaments.desk.rosters.cells import split_aligned, split_text
from tournaments.desk.rosters.columns import Columns, find_columns
from tournaments.desk.rosters.headings import MOST_LINES_ABOVE_A_LIST, Row, Use, find_header, use_of
from tournaments.desk.rosters.statuses import Status, status_of
from tournaments.errors import Refused
from tournaments.game_settings import MOST_PLAYERS
from tournaments.names import EMAIL_ADDRESS, LIST_MARK, LONGEST_EMAIL, LONGEST_NAME, tidy_name
from tournaments.words.phrases import listed

RULE = re.compile(r"[-=_*\s]{3,}")
TITLE = re.compile(
    r"\b(?:melee|list|roster|players|report|export(?:ed)?|generated|event|tournament|sign-?ups?|registrations?)\b"
    r"|:|\d{4}|^#\D",
    re.I,
)
TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|count)\b[\s:\d]*(?:players|rows)?", re.I)
BARE_NUMBER = re.compile(r"#?(\d{1,4}) (?=\D)")
LONGEST_CELL = 1000


@dataclass(frozen=True)
class Choices:
    """What the organizer has said about a file. Whatever is empty is worked out."""

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    header: int | None = None
    """The line of the headings, or 0 if every line is a player."""
    uses: tuple[Use, ...] = ()


@dataclass(frozen=True)
class RosterLine:
    line: int
    name: str
    email: str = ""
    status: Status = "registered"
    skipped: str = ""
    """Why the row is nobody to add."""


@dataclass
class Roster:
    rows: Sequence[Row]
    layout: Columns
    sheets: list[str]
    entries: list[RosterLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    """Nobody may be added until `Choices` answers these."""


def read_roster(content: bytes, choices: Choices | None = None) -> Roster:
    """Raises `Refused` if the file cannot be read at all."""
    choices = choices or Choices()
    files.check_size(len(content))
    if files.is_workbook(content):
        sheets, remark = files.read_workbook(content), ""
        rows, question = _choose_sheet(sheets, choices.sheet)
    else:
        decoded, sheets = files.read_text(content, choices.encoding), {}
        rows, remark, question = split_text(decoded.text, choices.separator), "", ""
        if decoded.encoding != "UTF-8":
            remark = _("The file was read as %(encoding)s. Check the accents.") % vars(decoded)
        elif "\N{REPLACEMENT CHARACTER}" in decoded.text:
            remark = _("Some characters in the file are damaged. Check the accents.")
    rows = [
        row for row in rows if not RULE.fullmatch("".join(row.cells)[:LONGEST_CELL]) or len(row.cells) > 1
    ]
    if not rows:
        raise Refused(_("There are no names in it: it is empty."))
    aligned = split_aligned(rows)
    roster = Roster(aligned, _chosen_columns(aligned, choices), list(sheets))
    roster.remarks += filter(None, [remark])
    roster.questions += filter(None, [question, roster.layout.question])
    if not {"name", "first", "last"} & set(roster.layout.uses):
        roster.questions.append(_("No column holds names."))
        return roster
    if {"name", "first", "last"} & set(roster.layout.uses) == {"last"}:
        roster.remarks.append(
            _("Only family names were found. Check whether another column has first names.")
        )
    _read_entries(roster, guess_titles=choices.header is None)
    if aligned is rows and not choices.uses:
        _check_widths(roster)
    return roster


def _choose_sheet(sheets: dict[str, list[Row]], chosen: str) -> tuple[list[Row], str]:
    if chosen and chosen not in sheets:
        raise Refused(
            _("The workbook has no sheet called %(sheet)s with anything in it.") % {"sheet": chosen}
        )
    likely = (
        [chosen] if chosen else [name for name, rows in sheets.items() if find_header(rows)] or list(sheets)
    )
    question = _("The names could be on the sheets %(sheets)s. Choose one.") % {"sheets": listed(likely, 6)}
    return sheets[likely[0]] if likely else [], question if len(likely) > 1 else ""


def _chosen_columns(rows: Sequence[Row], choices: Choices) -> Columns:
    layout = find_columns([row for row in rows if row.line >= (choices.header or 0)] or rows)
    if choices.header is not None:
        header = next((row for row in rows if row.line == choices.header), None)
        if choices.header and header is None:
            raise Refused(_("Line %(line)d is empty, so it has no headings.") % {"line": choices.header})
        layout = replace(layout, header=header)
    return replace(layout, uses=choices.uses, question="") if choices.uses else layout


def _read_entries(roster: Roster, guess_titles: bool) -> None:
    layout, header = roster.layout, roster.layout.header
    body = [row for row in roster.rows if header is None or row.line > header.line]
    if len(body) > 2 * MOST_PLAYERS:
        raise _too_many()
    titles = [row for row in roster.rows if header and row.line < header.line]
    if header is None and guess_titles:
        titles = _titles(body)
        body = body[len(titles) :]
    why = _("It is above the headings.") if header else _("It looks like a title.")
    roster.entries += [RosterLine(row.line, _shown(row), skipped=why) for row in titles]
    is_list = header is None or len(header.filled) == 1
    names = [_name_cells(row, layout) for row in body]
    unknown: dict[str, None] = {}
    for row, name in zip(body, _unnumbered(names) if is_list else names, strict=True):
        statuses = {
            cell: status_of(cell, header.cell(column) if header else "")
            for column in layout.columns("status")
            if (cell := row.cell(column))
        }
        unknown.update((cell[:40], None) for cell, status in statuses.items() if status is None)
        roster.entries.append(_entry(row, name, layout, statuses))
    if unknown:
        remark = _("These statuses are not known, so those players are kept: %(statuses)s.")
        roster.remarks.append(remark % {"statuses": listed(unknown, 6)})
    people = sum(not entry.skipped for entry in roster.entries)
    if people > MOST_PLAYERS:
        raise _too_many()
    if not people:
        roster.questions.append(_("No row has a player to add."))


def _titles(rows: Sequence[Row]) -> list[Row]:
    """The first lines of a list with no headings, if they are unlike the rest."""

    def shape(row: Row) -> tuple[bool, bool, bool]:
        text = row.filled[0][:LONGEST_CELL]
        marked = LIST_MARK.match(text)
        return len(row.filled) > 1, bool(marked), not marked and bool(TITLE.search(text))

    shapes = [shape(row) for row in rows[:50]]
    wide, numbered, wordy = (2 * sum(column) > len(shapes) for column in zip(*shapes, strict=True))
    count = 0
    for is_wide, is_numbered, is_wordy in shapes[: min(MOST_LINES_ABOVE_A_LIST, len(rows) - 1)]:
        set_apart = rows[count + 1].line > rows[count].line + 1
        if not (
            (numbered and not is_numbered) or (is_wordy and not wordy) or (wide and not is_wide and set_apart)
        ):
            break
        count += 1
    return list(rows[:count])


def _name_cells(row: Row, layout: Columns) -> str:
    columns = [*layout.columns("first"), *layout.columns("name"), *layout.columns("last")]
    return " ".join(row.cell(column) for column in columns).strip()[:LONGEST_CELL]


def _unnumbered(names: list[str]) -> list[str]:
    """A number with nothing after it, as in 50 Cent, goes only if the whole list counts up."""
    bare = [BARE_NUMBER.match(name) for name in names]
    if len(names) > 1 and all(found and int(found[1]) == n for n, found in enumerate(bare, start=1)):
        return [BARE_NUMBER.sub("", name, count=1) for name in names]
    return [LIST_MARK.sub("", name) for name in names]


def _entry(row: Row, text: str, layout: Columns, statuses: dict[str, Status | None]) -> RosterLine:
    header = layout.header
    cells = [tidy_name(row.cell(column)[:LONGEST_CELL]) for column in layout.columns("email")]
    email = next((found[0] for cell in [*cells, text] if (found := EMAIL_ADDRESS.search(cell))), "")
    name = tidy_name(text)
    if EMAIL_ADDRESS.search(name):  # Names are public.
        name = tidy_name(EMAIL_ADDRESS.sub("", name)).strip(' ,;:<>()-–"')
    gone = next((cell for cell, status in statuses.items() if status == "gone"), None)
    is_list = len(row.filled) == 1
    if header and ([c.casefold() for c in row.filled] == [c.casefold() for c in header.filled]):
        skipped = _("It repeats the headings.")
    elif header and is_list and len(header.filled) == 1 and use_of(name) == "name":
        skipped = _("It is a heading.")
    elif not name:
        skipped = _("It has no name.")
    elif TOTAL.fullmatch(name) and not email and not statuses:
        skipped = _("It looks like a total.")
    elif "\n" in text and len(text) > LONGEST_NAME / 2:
        skipped = _("The name runs over several lines. Check its quotation marks.")
    elif len(name) > LONGEST_NAME:
        skipped = _("The name is longer than %(most)d characters.") % {"most": LONGEST_NAME}
    elif gone:
        column = next(column for column in layout.columns("status") if row.cell(column) == gone)
        skipped = _("%(column)s says %(status)s.") % {"column": layout.title(column), "status": gone[:40]}
    else:
        status = next((each for each in statuses.values() if each in ("waiting", "checked-in")), None)
        return RosterLine(
            row.line, name, email if len(email) <= LONGEST_EMAIL else "", status or "registered"
        )
    return RosterLine(row.line, name[:LONGEST_NAME] or _shown(row), skipped=skipped)


def _check_widths(roster: Roster) -> None:
    """A comma in a name that is not in quotes pushes the row's other cells along."""
    if header := roster.layout.header:
        longer = [
            row for row in roster.rows if row.line > header.line and any(row.cells[len(header.cells) :])
        ]
        if longer:
            question = _(
                "Line %(line)d has more cells than there are headings. Check it, and confirm the columns."
            )
            roster.questions.append(question % {"line": longer[0].line})


def _shown(row: Row) -> str:
    return tidy_name(", ".join(row.filled)[:LONGEST_NAME])


def _too_many() -> Refused:
    return Refused(
        _("It has more than %(most)d players, which is an event's limit.") % {"most": MOST_PLAYERS}
    )
