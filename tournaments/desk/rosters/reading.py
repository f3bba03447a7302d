"""From a roster's bytes to its people, or to the questions that must be answered first."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from tournaments.desk.rosters import files, workbooks
from tournaments.desk.rosters.cells import is_rule, split_again, split_aligned, split_text, unfolded
from tournaments.desk.rosters.columns import Columns, find_columns
from tournaments.desk.rosters.contents import is_email, odd_ones
from tournaments.desk.rosters.entries import Entries, RosterLine, nobody
from tournaments.desk.rosters.headings import part_of
from tournaments.desk.rosters.rows import Row, Use
from tournaments.desk.rosters.tables import Table, find_header, find_table
from tournaments.errors import Refused
from tournaments.game_settings import MOST_PLAYERS
from tournaments.words.phrases import listed


@dataclass(frozen=True)
class Choices:
    """What the organizer has said about a file. Whatever is empty is worked out."""

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    header: int | None = None
    """The line of the headings, or 0 if every line is a player."""
    uses: tuple[Use, ...] = ()
    not_coming: tuple[str, ...] = ()
    """Statuses that mean so, beyond those that are known."""


@dataclass
class Roster:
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
    if workbooks.is_workbook(content):
        sheets, remark = workbooks.read_workbook(content), ""
        rows, question = _choose_sheet(sheets, choices.sheet)
    else:
        decoded, sheets = files.read_text(content, choices.encoding), {}
        rows, remark, question = split_text(decoded.text, choices.separator), "", ""
        if decoded.encoding != "UTF-8":
            remark = _("The file was read as %(encoding)s. Check the accents.") % vars(decoded)
        elif "\N{REPLACEMENT CHARACTER}" in decoded.text:
            remark = _("Some characters in the file are damaged. Check the accents.")
    rows = [row for row in (rows if choices.separator else split_again(rows)) if not is_rule(row)]
    if not rows:
        raise Refused(_("There are no names in it: it is empty."))
    aligned = split_aligned(rows)
    table = _table(aligned, choices)
    roster = Roster(find_columns(table, choices.uses, choices.not_coming), list(sheets))
    roster.remarks += filter(None, [remark, *roster.layout.remarks])
    roster.questions += filter(None, [question, *roster.layout.questions])
    if not roster.layout.name_parts:
        roster.questions.append(_("No column holds names."))
        return roster
    if set(roster.layout.name_parts.values()) == {"last"}:
        roster.remarks.append(
            _("Only family names were found. Check whether another column has first names.")
        )
    elif set(roster.layout.name_parts.values()) == {"first"} and not choices.uses and table.width > 1:
        roster.remarks.append(
            _("Only first names were found. Check whether another column has family names.")
        )
    _read_entries(roster, choices)
    if aligned is rows and not choices.uses:
        roster.questions += filter(
            None, [_check_widths(table, {each.line for each in roster.entries if not each.skipped})]
        )
    return roster


def _choose_sheet(sheets: dict[str, list[Row]], chosen: str) -> tuple[list[Row], str]:
    if chosen and chosen not in sheets:
        raise Refused(
            _("The workbook has no sheet called %(sheet)s with anything in it.") % {"sheet": chosen}
        )
    headed = [
        name
        for name, rows in sheets.items()
        if (header := find_header(rows)) and any(part_of(cell) != "-" for cell in header.filled)
    ]
    likely = [chosen] if chosen else headed or list(sheets)
    question = _("The names could be on the sheets %(sheets)s. Choose one.") % {"sheets": listed(likely, 6)}
    return sheets[likely[0]] if likely else [], question if len(likely) > 1 else ""


def _table(rows: Sequence[Row], choices: Choices) -> Table:
    table = find_table(rows, choices.header)
    if choices.header and table.header is None:
        raise Refused(_("Line %(line)d is empty, so it has no headings.") % {"line": choices.header})
    if len(table.body) > 2 * MOST_PLAYERS:
        raise _too_many()
    return table if choices.header == 0 or len(choices.uses) > 1 else unfolded(table)


def _read_entries(roster: Roster, choices: Choices) -> None:
    table = roster.layout.table
    entries = Entries(roster.layout, literal=choices.header == 0, one_to_a_line=choices.separator == "none")
    roster.entries += [nobody(row, _("It is above the headings.")) for row in table.above]
    roster.entries += [nobody(row, _("It is a second row of headings.")) for row in table.more_headings]
    roster.entries += islice(entries, 2 * MOST_PLAYERS + 1)  # A line may have many names.
    if len(roster.entries) > 2 * MOST_PLAYERS + len(table.above) + len(table.more_headings):
        raise _too_many()
    if not choices.uses:
        roster.questions += entries.questions[:3]
    named = {entry.line for entry in roster.entries if not entry.skipped}
    if nameless := [
        row.line for row in table.body if row.line not in named and any(map(is_email, row.filled))
    ]:
        remark = _("These lines have an email address and no player, and are left out: %(lines)s.")
        roster.remarks.append(remark % {"lines": listed(map(str, nameless), 6)})
    people = [entry for entry in roster.entries if not entry.skipped]
    if sum(entry.status != "gone" for entry in people) > MOST_PLAYERS:
        raise _too_many()
    if choices.header != 0 and (odd := odd_ones([each.name for each in people if each.status != "gone"])):
        remark = _("These are added, but do not look like the other names: %(names)s.")
        roster.remarks.append(remark % {"names": listed((f"“{name}”" for name in odd), 6)})
    if not people:
        roster.questions.append(_("No row has a player to add."))


def _check_widths(table: Table, lines: Collection[int]) -> str:
    """A comma in a name that is not in quotes pushes the row's other cells along."""
    width = len(table.header.cells) if table.header else None
    line = next(
        (row.line for row in table.body if width and row.line in lines and any(row.cells[width:])), None
    )
    question = _("Line %(line)d has more cells than there are headings. Check it, and confirm the columns.")
    return question % {"line": line} if line else ""


def _too_many() -> Refused:
    return Refused(
        _("It has more than %(most)d players, which is an event's limit.") % {"most": MOST_PLAYERS}
    )
