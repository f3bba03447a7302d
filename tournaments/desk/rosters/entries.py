"""A table's rows as people, with the reason for each row that is not one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.desk.rosters import contents, lines
from tournaments.desk.rosters.columns import Columns
from tournaments.desk.rosters.headings import part_of, tags_of
from tournaments.desk.rosters.lexicon import LONGEST_TEXT
from tournaments.desk.rosters.rows import Row
from tournaments.desk.rosters.sieve import Sieve
from tournaments.desk.rosters.status_columns import PRECEDENCE, Said, status_in
from tournaments.desk.rosters.statuses import Status
from tournaments.desk.rosters.tables import repeats_headings
from tournaments.game_settings import MOST_PLAYERS
from tournaments.names import EMAIL_ADDRESS, LONGEST_EMAIL, LONGEST_NAME, tidy_name

EXPORTED = ("Registered", "Checked in", "Waiting list")
"""The statuses in the app's own download, whose names are taken as they stand."""


@dataclass(frozen=True)
class RosterLine:
    line: int
    name: str
    email: str = ""
    status: Status = "registered"
    said: str = ""
    """Where the file gives that status."""
    skipped: str = ""
    """Why the row is nobody at all."""
    pinned_seat: int | None = None
    friends: str = ""


def nobody(row: Row, why: str) -> RosterLine:
    return RosterLine(row.line, tidy_name(", ".join(row.filled)[:LONGEST_NAME]), skipped=why)


class Entries:
    """With `literal`, the organizer has said that every line is a player."""

    def __init__(self, layout: Columns, literal: bool, one_to_a_line: bool) -> None:
        self._layout, self._literal, self._one_to_a_line = layout, literal, one_to_a_line
        self._header, self._rows = layout.table.header, layout.table.body
        self._sieve, self._section = Sieve(layout), Said()
        self.questions = self._sieve.questions

    def __iter__(self) -> Iterator[RosterLine]:
        is_elsewhere = False
        lines_of: dict[tuple[str, Status], int] = {}
        above: dict[tuple[str, Status], int] = {}
        for index, row in enumerate(self._rows):
            if self._header and not self._is_exported(row) and self._is_headings(row):
                is_elsewhere = self._moves_the_names(row)
                # A report may list the same people again, with other details.
                above = dict(lines_of) if row.filled != self._header.filled and not above else above
                yield nobody(row, _("It repeats the headings."))
            elif is_elsewhere:
                yield nobody(row, _("It is in another table."))
            else:
                for entry in self._read(index, row):
                    if entry.skipped or entry.email:
                        yield entry
                    elif line := above.get((entry.name, entry.status)):
                        yield replace(entry, skipped=_("It repeats line %(line)d.") % {"line": line})
                    else:
                        lines_of[entry.name, entry.status] = entry.line
                        yield entry
                    self._sieve.has_begun |= not entry.skipped

    def _is_exported(self, row: Row) -> bool:
        is_ours = self._header is not None and self._header.filled[:3] == ["Name", "Email", "Status"]
        return is_ours and row.cell(2) in EXPORTED

    def _seated(self, entry: RosterLine, row: Row) -> RosterLine:
        """With the pin and the group of friends that the app's own download has."""
        if self._header is None or self._header.filled[3:5] != ["Pinned seat", "Group of friends"]:
            return entry
        seat = int(row.cell(3)) if re.fullmatch("[0-9]{1,6}", row.cell(3)) else 0
        pin = seat if 1 <= seat <= MOST_PLAYERS else None
        return replace(entry, pinned_seat=pin, friends=tidy_name(row.cell(4))[:LONGEST_NAME])

    def _is_headings(self, row: Row) -> bool:
        ours = [cell.casefold() for cell in self._header.filled] if self._header else []
        heads_names = all(row.cell(n) == self._layout.table.heading(n) != "" for n in self._layout.name_parts)
        is_like_ours = heads_names and len(row.filled) > 1 and not any(map(contents.is_data, row.filled))
        return [cell.casefold() for cell in row.filled] == ours or is_like_ours or repeats_headings(row)

    def _moves_the_names(self, row: Row) -> bool:
        table = self._layout.table
        if all(part_of(row.cell(n)) == part_of(table.heading(n)) for n in self._layout.name_parts):
            return False
        question = _("Another table starts on line %(line)d, and is left out. Confirm the columns.")
        self.questions.append(question % {"line": row.line})
        return True

    def _read(self, index: int, row: Row) -> Iterator[RosterLine]:
        text, is_marked = self._sieve.texts[index]
        if self._is_exported(row):
            yield self._seated(self._person(row, text, Said()), row)
            return
        if self._literal and text:
            yield self._person(row, text, Said())
            return
        text = lines.unemphasized(text)
        is_alone = len(row.filled) == 1
        if is_alone and not is_marked:
            whole = lines.unemphasized(row.filled[0].lstrip("# "))
            label, colon, rest = lines.labelled(whole)
            section = lines.section_of(f"{label}:") if colon else lines.section_of(whole)
            if section and (not colon or rest.isdecimal()):
                self._section = _under(section, label)
                yield nobody(row, _("It is a heading."))
                return
            names = lines.several_names(rest) if self._sieve.is_list else []
            if not (section or "holder" in tags_of(label) or self._sieve.could_be_players(names)):
                names = []
            if self._sieve.is_list and colon and (names or (section and lines.is_one_name(rest))):
                for name in names or [rest]:
                    yield self._annotated(row, name, _under(section or "registered", label))
                return
            if whole.endswith(":"):
                self._section = Said()
                self._sieve.ask_about_section(index, row, whole)
            elif self._sieve.parts_the_list(index, row, whole):
                self._sieve.ask_about_section(index, row, whole)
                yield nobody(row, _("It is a heading."))
                return
        names = lines.several_names(text) if self._sieve.is_list and not self._one_to_a_line else []
        if names and (is_marked or self._section.words or self._sieve.could_be_players(names)):
            yield from (self._annotated(row, name, self._section) for name in names)
        elif len(text) > LONGEST_TEXT:
            yield nobody(row, _too_long())
        elif why := self._sieve.why_nobody(index, row, text, is_marked):
            yield nobody(row, why)
        else:
            yield self._annotated(row, text, self._section)

    def _annotated(self, row: Row, text: str, section: Said) -> RosterLine:
        found = EMAIL_ADDRESS.search(text)
        name, remark, status = lines.without_remark(lines.unemphasized(lines.without_address(text)))
        if not self._sieve.is_list and status not in ("gone", "waiting"):
            return self._person(row, text, section)
        if remark:
            own = Said(status or "registered", _("The line says “%(remark)s”.") % {"remark": remark[:40]})
            section = min(own, section, key=lambda said: PRECEDENCE.index(said.status))
        return self._person(row, f"{name} {found[0]}" if found else name, section)

    def _person(self, row: Row, text: str, section: Said) -> RosterLine:
        cells = [tidy_name(row.cell(column)) for column in self._layout.having("email")]
        email = next((found[0] for cell in [*cells, text] if (found := EMAIL_ADDRESS.search(cell))), "")
        name = lines.without_address(text)
        if not name:
            return nobody(row, _("It has no name."))
        if "\n" in text and len(text) > LONGEST_NAME / 2:
            return nobody(row, _("The name runs over several lines. Check its quotation marks."))
        if len(name) > LONGEST_NAME:
            return nobody(row, _too_long())
        said = min(
            status_in(row, self._layout.statuses),
            section,
            key=lambda said: (PRECEDENCE.index(said.status), not said.words),
        )
        return RosterLine(
            row.line, name, email if len(email) <= LONGEST_EMAIL else "", said.status, said.words
        )


def _too_long() -> str:
    return _("The name is longer than %(most)d characters.") % {"most": LONGEST_NAME}


def _under(status: Status, label: str) -> Said:
    return Said(status, _("It is under “%(heading)s”.") % {"heading": label.strip(" :-=*_")[:40]})
