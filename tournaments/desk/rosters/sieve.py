"""Telling a title, a note, a total or a heading from a player, by its words and by the lines round it."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.desk.rosters import contents, lines
from tournaments.desk.rosters.columns import Columns
from tournaments.desk.rosters.contents import has_given_name, is_full_name, is_name, is_note, mostly
from tournaments.desk.rosters.headings import is_heading, part_of, tags_of
from tournaments.desk.rosters.lexicon import LINES, UNKNOWN
from tournaments.desk.rosters.name_columns import name_in
from tournaments.desk.rosters.rows import SAMPLE, Row
from tournaments.desk.rosters.tables import MOST_LINES_ABOVE_A_LIST


class Sieve:
    """Ask it about the rows in order, and set `has_begun` at the first player."""

    def __init__(self, layout: Columns) -> None:
        self._header, self._rows = layout.table.header, layout.table.body
        self.is_list = self._header is None or len(self._header.filled) == 1
        parts = layout.name_parts
        texts = [name_in(row, parts) for row in self._rows]
        self.texts = lines.unnumbered(texts) if self.is_list else [(text, False) for text in texts]
        marked = [text for text, is_marked in self.texts if is_marked]
        unmarked = [text for text, is_marked in self.texts if not is_marked]
        self._first_mark = next((n for n, (_text, is_marked) in enumerate(self.texts) if is_marked), 0)
        self._is_numbered = len(marked) > 1 and len(marked) >= sum(map(is_name, unmarked))
        self._is_wide = 2 * sum(len(row.filled) > 1 for row in self._rows) > len(self._rows)
        sample = list(filter(None, marked if self._is_numbered else texts))[:SAMPLE]
        self._are_names = mostly(is_name, sample)
        self._are_full_names = mostly(is_full_name, sample)
        self._are_titles = mostly(lambda text: "title" in LINES.tags(text), sample) and len(sample) > 2
        self.has_begun = self._is_in_summary = False
        self.questions: list[str] = []

    def could_be_players(self, names: Sequence[str]) -> bool:
        """Among lines of one name each, a line with commas may be an address, or what to bring."""
        if not names or is_note(names[0]):
            return False
        is_usual = not self._is_numbered and not (self._are_names and len(self._rows) > 2)
        return (
            is_usual or any(map(has_given_name, names)) or (self.has_begun and all(map(is_full_name, names)))
        )

    def parts_the_list(self, index: int, row: Row, text: str) -> bool:
        """Whether it stands where a heading would, in words that are not known and with no colon."""
        if not (self.is_list and self.has_begun) or index == len(self._rows) - 1:
            return False
        if has_given_name(text) or "@" in text or text.islower() or lines.is_vacant(text):
            return False
        below, is_one_word = self._rows[index + 1], " " not in text and is_name(text)
        is_set_apart = row.line > self._rows[index - 1].line + 1 and below.line == row.line + 1
        if not self._is_numbered:
            return is_one_word and is_set_apart and self._are_full_names
        is_over_more = self.texts[index + 1][1] and is_name(self.texts[index + 1][0])
        return is_over_more and (not is_full_name(text) or is_set_apart or lines.is_first(below.filled[0]))

    def ask_about_section(self, index: int, row: Row, heading: str) -> None:
        """The names under a heading that is not understood may be waiting, or not coming."""
        if not self.has_begun or re.search(r"\d", lines.label_of(heading)):
            return
        question = _(
            "Line %(line)d, “%(heading)s”, starts another list, whose names will be added. Confirm it."
        )
        if any(map(is_name, self._later(index)[:3])):
            self.questions.append(question % {"line": row.line, "heading": heading[:40]})

    def why_nobody(self, index: int, row: Row, text: str, is_marked: bool) -> str:
        if lines.is_vacant(text) and not any(map(contents.is_email, row.filled) if text else ()):
            return _("It is a free place.") if is_marked or text else _("It has no name.")
        if any(map(contents.is_email, row.filled)) and not self.is_list:
            return _("It has no name.") if lines.is_vacant(text) else ""
        name = lines.without_remark(lines.without_address(text))[0]
        if is_marked:
            is_sentence = self._are_names and is_note(name) and len(name.split()) > 3
            return _("It looks like a note.") if is_sentence else ""
        tags = set(LINES.tags(name))
        if "total" in tags and not has_given_name(name) and (UNKNOWN not in tags or not _is_two_words(name)):
            return _("It looks like a total.")
        if self._header and (is_heading(name) or contents.is_status(name)) and not has_given_name(name):
            is_long = len(name) > 3 and not name[-1].isdecimal()
            if (
                is_long and (part_of(name) != "-" or "sort" in tags_of(name) or not is_name(name))
            ) or self._is_sum(row):
                return _("It is a heading.")
        if not self.has_begun and self._header is None and self._is_title(index, row, name):
            return _("It looks like a title.")
        is_after_gap = index > 0 and (row.line > self._rows[index - 1].line + 1 or self._is_in_summary)
        self._is_in_summary = (
            is_after_gap
            and self._are_names
            and any(map(contents.is_figure, row.filled))
            and not (is_name(name) or has_given_name(name) or name.islower())
            and " " in name
        )
        if self._is_in_summary:
            return _("It looks like a total.")
        is_odd = not is_name(name) and (
            self._is_numbered
            or (self._are_names and self._is_wide and (len(row.filled) == 1 or contents.is_figure(name)))
        )
        is_odd |= self._is_numbered and tags == {"chatter"}
        is_odd &= not (
            has_given_name(name) or (name.islower() and len(name.split()) < 3 and not tags - {UNKNOWN})
        )
        is_out_of_place = self.is_list or len(row.filled) <= 2
        if is_odd or (is_out_of_place and is_note(name) and not self._are_titles):
            return _("It looks like a note.")
        return ""

    def _is_sum(self, row: Row) -> bool:
        """Whether it is a label and a figure, below wider rows."""
        return len(row.filled) == 2 < len(self._rows[0].filled) and contents.is_figure(row.filled[1])

    def _is_title(self, index: int, row: Row, name: str) -> bool:
        if index == len(self._rows) - 1:
            return False
        if self._is_numbered:
            return index < self._first_mark and not (has_given_name(name) and is_name(name))
        if has_given_name(name) or (self._is_wide and any(map(contents.is_email, row.filled))):
            return False
        if not is_full_name(name) and self._is_above_the_players(index):
            return True
        is_set_apart = self._rows[index + 1].line > row.line + 1
        is_either = _is_two_words(name) and set(LINES.tags(name)) == {"title", UNKNOWN}
        if is_either and not (is_set_apart or "Melee" in name or is_note(self.texts[index + 1][0])):
            return self._ask_if_title(row, name)  # Franz List is a person.
        is_wordy = "title" in LINES.tags(name) or re.search(r":|\b\d{4}\b|^#\D", name)
        if (
            is_wordy
            and not self._are_titles
            and (self._are_names or not mostly(_is_wordy, self._later(index)))
        ):
            return True
        if self._is_wide and len(row.filled) == 1 and is_set_apart:
            return True
        later = self._later(index)
        is_long = len(name.split()) > 2 and not any(
            LINES.tags(word) == ("particle",) for word in name.split()
        )
        if is_long and is_note(later[0]):
            return True
        is_close = len(later) > 1 and self._rows[index + 2].line == self._rows[index + 1].line + 1
        is_unlike = len(later) > 2 and not is_full_name(name) and all(map(is_full_name, later))
        is_unlike &= self._is_wide and not any(map(contents.is_data, row.filled))
        if index < MOST_LINES_ABOVE_A_LIST and ((is_set_apart and is_close) or is_unlike):
            return self._ask_if_title(row, name)
        return False

    def _is_above_the_players(self, index: int) -> bool:
        """Whether a heading such as "Accepted (12)" follows, with no names in between."""
        for text in self._later(index)[:MOST_LINES_ABOVE_A_LIST]:
            if (section := lines.section_of(text)) or is_name(text):
                return section == "registered"
        return False

    def _ask_if_title(self, row: Row, name: str) -> bool:
        question = _("Is line %(line)d, “%(text)s”, a player? If not, give it as the line of the headings.")
        self.questions.append(question % {"line": row.line, "text": name[:40]})
        return False

    def _later(self, index: int) -> Sequence[str]:
        return [text for text, _is_marked in self.texts[index + 1 : index + SAMPLE]]


def _is_two_words(text: str) -> bool:
    return text.istitle() and bool(re.fullmatch(r"(?!Total )[^\W\d]+ [^\W\d]+", text))


def _is_wordy(text: str) -> bool:
    return bool(re.search(r":|\d{4}|^#\D", text))
