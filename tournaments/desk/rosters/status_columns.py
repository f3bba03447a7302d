"""Which columns say who is coming, and what each row says in them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Literal

from django.utils.translation import gettext as _

from tournaments.desk.rosters.contents import are_people, is_data, is_figure, is_name, is_status, mostly
from tournaments.desk.rosters.headings import PEOPLE, tags_of
from tournaments.desk.rosters.lexicon import HEADINGS, STATUSES, UNKNOWN, words_of
from tournaments.desk.rosters.rows import Row, column_title
from tournaments.desk.rosters.statuses import Answer, Status, answer_of
from tournaments.desk.rosters.tables import Table
from tournaments.names import tidy_name

Role = Literal["status", "answer", "arrival", "leaving", "queue", "detail", "aside", "unknown"]
"""What a heading asks. A `detail` may mention a status. An `aside` is about something else."""
YES_AND_NO: dict[Role, tuple[Status, Status]] = {
    "arrival": ("checked-in", "absent"),
    "leaving": ("gone", "registered"),
    "queue": ("waiting", "registered"),
    "detail": ("registered", "registered"),
}
PRECEDENCE: tuple[Status, ...] = ("gone", "checked-in", "waiting", "unsure", "absent", "registered")
DECISIVE = ("gone", "waiting", "checked-in")
NOUGHT = re.compile(r"[^\w]*0[0.,]*[^\w]*(?:[A-Z]{3})?")
QUESTION_MARK = re.compile("[?\N{FULLWIDTH QUESTION MARK}\N{ARABIC QUESTION MARK}]")
MOST_VALUES = 1000


@dataclass(frozen=True)
class Said:
    status: Status = "registered"
    words: str = ""
    """Where the file says so."""


def role_of(heading: str, cells: Sequence[str]) -> Role:
    tags, answer = tags_of(heading), answer_of(heading)
    if (
        tags & {"first", "last", "full", "handle"}
        or tags & {"1st", "attend"} == {"1st"}
        or ("name" in tags and tags & PEOPLE)
    ):
        return "aside"
    if answer == "no" and is_status(heading) and all(map(_is_tick, cells)):
        return "leaving"  # With figures under it, No is short for number.
    if "fulfilment" in tags or {"shipping", "status"} <= tags:
        return "detail"
    if tags & {"thing", "other", "shipping", "email"}:
        return "unknown" if "attend" in tags else "aside"
    # Cancelled at is about leaving, and Quantity less refunds is not.
    strange = [
        word
        for word in words_of(heading)
        if STATUSES.tags(word) == (UNKNOWN,) and HEADINGS.tags(word)[0] not in ("when", "amount", "of")
    ]
    if answer in ("gone", "waiting") and (is_status(heading) or set(strange) <= {"reason", "position"}):
        return "leaving" if answer == "gone" else "queue"
    if "arrive" in tags:
        return "arrival"
    if "status" in tags:
        return "status"
    if "state" in tags:
        words = [cell for cell in cells if len(cell) > 2]
        are_phrases = mostly(lambda cell: answer_of(cell) and not is_name(cell), words)  # Not New York.
        return "status" if are_phrases or any(map(is_status, words)) else "aside"
    if "guest" in tags:
        return "detail"
    if "attend" in tags or ("reply" in tags and tags <= {"reply", "of", "holder"}):
        return "answer"
    # In "Will we find you at the event?", the words that are not known are the question.
    is_about_paying = "amount" in tags or "kept" in STATUSES.tags(heading)
    if QUESTION_MARK.search(heading) and UNKNOWN in tags and not is_about_paying:
        return "unknown"
    return "detail" if tags & {"detail", "when", "amount"} else "unknown"


def _is_tick(cell: str) -> bool:
    return cell.casefold() in ("x", "ok") or answer_of(cell) == "yes"


class StatusColumn:
    def __init__(self, table: Table, column: int, not_coming: Collection[str] = ()) -> None:
        self.column, self.title = column, column_title(table.header, column)
        self._not_coming = set(map(words_of, not_coming))
        cells = [cell for row in table.body if (cell := row.cell(column)) and cell != table.heading(column)]
        self.cells, self._rows = cells[:MOST_VALUES], min(len(table.body), MOST_VALUES)
        self.values = list({tidy_name(cell).casefold(): cell for cell in dict.fromkeys(cells)}.values())[
            :MOST_VALUES
        ]
        self.role = role_of(table.heading(column), self.values)
        self._body = table.body
        self._is_ticket_type = tags_of(table.heading(column)) == {"ticket"}
        self._is_question = bool(QUESTION_MARK.search(table.heading(column)))
        self._is_headed = self.role not in ("detail", "aside", "unknown")
        self._is_statuses = self._is_headed or (
            self.role != "aside" and len(cells) > 1 and mostly(is_status, self.cells)
        )
        words = [answer_of(value) for value in self.values if not is_data(value)]
        self._has_yes, self._has_no = "yes" in words, "no" in words
        self._yes_is_gone = self.role == "unknown" and "yes" in map(answer_of, not_coming)
        self._said: dict[str, Said | None] = {}
        self._answers = {self._answer(value) for value in self.values}

    def _answer(self, cell: str) -> Answer | None:
        if self._not_coming and words_of(cell) in self._not_coming:
            return "gone"
        if self._yes_is_gone and answer_of(cell) == "no":
            return "registered"
        if is_figure(cell):
            if self.role in ("status", "detail") or (self.role == "answer" and len(cell) > 4):
                return None
            return "no" if NOUGHT.fullmatch(cell) else "yes"
        if self.role == "answer" and not cell.strip("-–—"):
            return "no"
        if cell.casefold() == "x":
            return "no" if self._has_yes and not self._has_no else "yes"
        if is_data(cell) or not (self._is_statuses or is_status(cell) or not words_of(cell)):
            return None
        answer = answer_of(cell)
        # Any words under Cancellation reason mean that there was one.
        return "yes" if answer is None and self.role == "leaving" and words_of(cell) else answer

    @property
    def is_telling(self) -> bool:
        """Whether to use it unasked."""
        if self.role == "queue" and are_people(self.cells):
            return False
        if self._is_headed:
            is_dates = self.role in ("status", "answer") and all(
                is_data(value) and len(value) > 4 for value in self.values
            )
            return bool(self.values) and not is_dates
        decides = bool(self._answers & set(DECISIVE))
        return self.role != "aside" and (decides or (self._is_statuses and "registered" in self._answers))

    @property
    def is_understood(self) -> bool:
        return any(self._answers)

    @property
    def may_say_no(self) -> bool:
        """Whether a heading that is not known has a few answers, of which one may be a no."""
        if self.role != "unknown" or not 1 < len(self.values) < 5:
            return False
        answers = {answer_of(value) for value in self.values if not is_data(value) and words_of(value)}
        # Many languages say no by adding a word or a syllable to their yes.
        spellings = {"".join(words_of(value)) for value in self.values}
        is_denial = any(one in other for one, other in permutations(spellings, 2))
        if self.has_strange_answers and (self._is_question or is_denial):
            return True
        return (self._has_no and self._has_yes) or (bool(answers & {"yes", "no"}) and None in answers)

    @cached_property
    def ticks_only_some(self) -> bool:
        """As a poll does, where an empty cell is a no."""
        marks = [value for value in self.values if not re.search(r"\d", value)]
        if self.role != "unknown" or not marks or not all(map(_is_tick, marks)):
            return False
        return any(not row.cell(self.column) and any(map(is_name, row.filled)) for row in self._body)

    @property
    def has_strange_answers(self) -> bool:
        """Whether a few words recur, as statuses do, and neither they nor their heading are known."""
        return (
            self.role == "unknown"
            and not self._is_ticket_type
            and 1 < len(self.values) < min(4, len(self.cells))
            and all(words_of(v) and not is_data(v) and answer_of(v) is None for v in self.values)
        )

    def unclear(self) -> list[str]:
        """The values that may mean that someone is not coming."""
        if self._is_statuses and self.is_telling:
            is_coded = self.role == "status" and len(self.values) > 1
            worded = [v for v in self.values if words_of(v) and (not is_data(v) or (is_coded and len(v) < 3))]
            unknown = [value for value in worded if self._answer(value) is None]
            return unknown if self.role != "detail" or self._answers & set(DECISIVE) else []
        if self.role == "aside":
            return []
        return [v for v in self.values if self._answer(v) is None and answer_of(v) in ("gone", "waiting")]

    @property
    def has_one_ordinary_value(self) -> bool:
        """Whether the one unknown word is what most rows say, and the rest are known to be exceptions."""
        unknown = [cell for cell in self.cells if self._answer(cell) is None]
        is_usual = (
            not any(map(is_figure, unknown))
            and 2 * len(unknown) > self._rows
            and len(set(map(words_of, unknown))) == 1
        )
        return is_usual and self._answers <= {None, "gone", "no", "waiting"}

    def says(self, row: Row) -> Said | None:
        if (cell := row.cell(self.column)) not in self._said:
            self._said[cell] = self._read(cell)
        return self._said[cell]

    def _read(self, cell: str) -> Said | None:
        if not cell:
            empty = _("%(column)s is empty.") % {"column": self.title}
            if self.ticks_only_some and not self._not_coming:
                return Said("gone", empty)
            return Said("unsure", empty) if self.role == "answer" else None
        if (answer := self._answer(cell)) is None:
            return None
        if answer == "yes" or answer == "no":
            status = YES_AND_NO.get(self.role, ("registered", "gone"))[answer == "no"]
        else:
            status = "checked-in" if self.role == "arrival" and answer == "registered" else answer
        if status == "absent" and not self._answers & {"yes", "checked-in"}:
            status = "registered"  # Check-in had not begun.
        words = {"column": self.title, "status": " ".join(cell.split())[:40].rstrip(".")}
        return Said(status, _("%(column)s says %(status)s.") % words)


def status_in(row: Row, columns: Sequence[StatusColumn]) -> Said:
    if any("partly" in STATUSES.tags(row.cell(each.column)) for each in columns):
        # The amount of a partial refund cancels nothing.
        columns = [each for each in columns if each.role != "leaving" or not is_figure(row.cell(each.column))]
    said = filter(None, (each.says(row) for each in columns))
    return min(said, key=lambda each: PRECEDENCE.index(each.status), default=Said())
