"""Which columns hold the players' names. Their contents decide, and their headings are a hint."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.desk.rosters import contents
from tournaments.desk.rosters.contents import are_people, are_varied, given_share, is_name, mostly
from tournaments.desk.rosters.headings import Claim, claim_of, is_unknown, part_of, tags_of
from tournaments.desk.rosters.lexicon import LINES, STATUSES, words_of
from tournaments.desk.rosters.rows import Row, Use, column_title
from tournaments.desk.rosters.tables import Table
from tournaments.words.phrases import listed

Parts = dict[int, Use]
"""The columns that together give one name."""
HALVES: tuple[tuple[Use, Use], ...] = (("first", "last"), ("first", "name"), ("last", "name"))
MOST_RIVALS = 12
CLEARLY_GIVEN = 0.3
"""With this share of common given names, a column holds people."""


@dataclass(frozen=True)
class Finding:
    parts: Parts
    question: str = ""
    remark: str = ""


def name_in(row: Row, parts: Mapping[int, Use]) -> str:
    """First and last names, or the full name where one of them is missing. No word is said twice."""
    cells = {
        use: [cell for column in sorted(parts) if parts[column] == use and (cell := row.cell(column))]
        for use in ("first", "name", "middle", "last")
    }
    if {"first", "last"} <= set(parts.values()):
        if cells["first"] and cells["last"]:
            cells["name"] = []
        elif cells["name"]:
            return cells["name"][0]
    pieces = [cell for each in cells.values() for cell in each]
    if len(pieces) > 1:
        pieces = [cell for cell in pieces if cell.strip("-.?")] or pieces
        whole = max(pieces, key=len)
        if (len(whole.split()) > 1 or len(cells["name"]) > 1) and all(_within(p, whole) for p in pieces):
            return whole
        if cells["last"] and contents.EAST_ASIAN_NAME.fullmatch("".join(pieces)):
            pieces.reverse()
    return " ".join(pieces)


def _within(part: str, whole: str) -> bool:
    return bool(words_of(part)) and set(words_of(part)) <= set(words_of(whole))


def find_names(table: Table) -> Finding:
    return _Search(table).finding()


class _Search:
    def __init__(self, table: Table) -> None:
        self.table, self.rows = table, table.sample()
        self.cells = [[cell for row in self.rows if (cell := row.cell(n))] for n in range(table.width)]
        self.texts = [n for n, cells in enumerate(self.cells) if mostly(contents.is_text, cells)]
        self.unknown = [n for n in self.texts if is_unknown(table.heading(n))]

    def finding(self) -> Finding:
        filled = [column for column, cells in enumerate(self.cells) if cells]
        if not filled:
            return Finding({n: use for n in range(self.table.width) if (use := self._part(n)) != "-"})
        if len(filled) == 1 and (self.table.header is None or len(self.table.header.filled) == 1):
            cells = self.cells[filled[0]]
            is_names = not all(map(contents.is_figure, cells)) and not mostly(contents.is_email, cells)
            return Finding({filled[0]: "name"} if is_names else {})
        headed = sorted(self._headed(), key=self._standing, reverse=True)
        if len(headed) > MOST_RIVALS:
            return Finding(headed[0], self._which_one([min(parts) for parts in headed]))
        if headed and (self._is_credible(headed[0]) or not any(map(self._holds_people, self.unknown))):
            return self._by_headings(headed[0], headed[1:])
        return self._by_contents()

    def _part(self, column: int) -> Use:
        return part_of(self.table.heading(column))

    def _names(self, parts: Parts) -> list[str]:
        return [name for row in self.rows if (name := name_in(row, parts))]

    def _claim(self, parts: Parts) -> Claim:
        return max(claim_of(self.table.heading(column)) for column in parts)

    def _holds_people(self, column: int) -> bool:
        return are_people(self.cells[column])

    def _is_credible(self, parts: Parts) -> bool:
        names = self._names(parts)
        if given_share(names) >= CLEARLY_GIVEN:
            return True
        if self._claim(parts) == Claim.QUALIFIED and len(parts) == 1:
            return are_varied(names) and mostly(is_name, names)
        return are_varied(names) and not mostly(_is_product, names)

    def _standing(self, parts: Parts) -> tuple[bool, Claim, int, int]:
        names = self._names(parts)
        return self._is_credible(parts), self._claim(parts), len(parts), len("".join(names).split())

    def _headed(self) -> list[Parts]:
        """Each set of columns whose headings speak of a name, and whose cells could be one."""
        spare: Parts = {n: use for n in self.texts if (use := self._part(n)) != "-"}
        # A particle, or a short list's surnames, can look like anything.
        for column, cells in enumerate(self.cells):
            if self._part(column) in ("first", "middle", "last") and not mostly(contents.is_data, cells):
                spare |= {column: self._part(column)} if cells else {}
        found: list[Parts] = []
        for one, other in HALVES:
            for column in [n for n, use in spare.items() if use == one]:
                partners = [n for n, use in spare.items() if use == other and self._go_together(column, n)]
                if partners:
                    partner = min(partners, key=lambda n: self._distance(column, n))
                    parts: Parts = {column: spare.pop(column), partner: spare.pop(partner)}
                    # Beside a first name, the plain word for a name means the family name, and the reverse.
                    if other == "name" and not self._overlap({column: one}, {partner: "name"}):
                        parts[partner] = "last" if one == "first" else "first"
                    found.append(parts)
        for column, use in spare.items():
            is_extra = use == "middle" or "second_last" in tags_of(self.table.heading(column))
            if is_extra and found:
                min(found, key=lambda parts: abs(min(parts) - column))[column] = use
            elif use != "middle":
                found.append({column: use})
        return found

    def _go_together(self, one: int, other: int) -> bool:
        claims = {claim_of(self.table.heading(column)) for column in (one, other)}
        if self._part(other) == "name" and "ticket" in tags_of(self.table.heading(other)):
            return False
        if self._part(other) == "name" and self._is_label(one) and self._holds_people(other):
            return False
        return len(claims) == 1 or min(claims) >= Claim.QUALIFIED

    def _is_label(self, column: int) -> bool:
        """Whether it repeats one text, as a type of ticket does, under a heading that is partly unknown."""
        return claim_of(self.table.heading(column)) == Claim.QUALIFIED and not are_varied(self.cells[column])

    def _distance(self, one: int, other: int) -> tuple[bool, bool, int, int]:
        heading = self.table.heading(other)
        differs = claim_of(self.table.heading(one)) != claim_of(heading)
        return differs, "second_last" in tags_of(heading), abs(one - other), other

    def _pairs(self, one: Parts, other: Parts) -> list[tuple[str, str]]:
        pairs = [(name_in(row, one), name_in(row, other)) for row in self.rows]
        return [pair for pair in pairs if all(pair)]

    def _overlap(self, one: Parts, other: Parts) -> bool:
        """Whether most rows have the one within the other."""
        pairs = self._pairs(one, other)
        return 2 * sum(_within(a, b) or _within(b, a) for a, b in pairs) > len(pairs)

    def _disagree(self, one: Parts, other: Parts) -> bool:
        """Whether they name different people. One row that differs is a slip, unless the list is tiny."""
        pairs = self._pairs(one, other)
        apart = sum(not (_within(a, b) or _within(b, a)) for a, b in pairs)
        is_split = {"first", "last"} <= set(one.values()) and set(other.values()) == {"name"}
        return 2 * apart > len(pairs) if is_split and self._claim(one) == self._claim(other) else apart > 0

    def _by_headings(self, best: Parts, others: Sequence[Parts]) -> Finding:
        names, claim = self._names(best), self._claim(best)
        rivals = [other for other in others if self._is_rival(best, other)]
        doubtful = claim < Claim.PLAIN or len(set(names)) < len(names)
        for column in self.texts:
            heading = self.table.heading(column)
            if column in best or self._part(column) != "-" or not self._disagree(best, {column: "name"}):
                continue
            # A second list may stand beside the first, or the ticket holders under words not known.
            is_list = (
                set(STATUSES.tags(heading)) & {"waiting", "maybe"}
                and "other" not in tags_of(heading)
                and mostly(is_name, self.cells[column])
            )
            is_open = column in self.unknown or (
                "other" not in tags_of(heading) and given_share(self.cells[column]) >= CLEARLY_GIVEN
            )
            if is_list or (doubtful and is_open and self._holds_people(column)):
                rivals.append({column: "name"})
        if rivals:
            question = self._which_one([min(parts) for parts in (best, *rivals)])
            halves = sorted({*best, *rivals[0]})
            if len(halves) == 2 and not any(map(self._holds_people, halves)):
                return Finding({halves[0]: "first", halves[1]: "last"}, question)
            return Finding(best, question)
        if mostly(_is_product, names) and not self._is_credible(best):
            question = _("%(column)s does not seem to hold people. Say what each column holds.")
            return Finding(best, question % {"column": self._title(min(best))})
        parts = dict(best)
        for other in [*others, *(Parts({n: "name"}) for n in self.unknown if n not in best)]:
            if self._completes(parts, other):
                parts |= other
        return self._with_surnames(parts) if len(parts) == 1 else Finding(parts)

    def _completes(self, best: Parts, other: Parts) -> bool:
        """Whether it has the same people, and some whom the best columns lack in whole or in part."""
        if not self._is_credible(other) or self._disagree(best, other):
            return False
        ours, theirs = self._claim(best), self._claim(other)
        is_headed = self._part(min(other)) != "-" and theirs > Claim.HANDLE
        if is_headed and theirs < Claim.QUALIFIED <= ours:
            return False  # A ticket with no name on it may be for anyone.
        return (is_headed or bool(self._pairs(best, other))) and any(
            len(name_in(row, other).split()) > len(name_in(row, best).split())
            and not all(row.cell(column) for column in best)
            for row in self.rows
        )

    def _is_rival(self, best: Parts, other: Parts) -> bool:
        if not self._is_credible(other):
            return False
        ours, theirs, names = self._claim(best), self._claim(other), self._names(other)
        if theirs > Claim.HANDLE and len(names) > 2 * len(self._names(best)):
            return self._disagree(best, other) or theirs < Claim.QUALIFIED
        if not self._disagree(best, other):
            return False
        if ours == theirs:
            return True
        if theirs < Claim.QUALIFIED:
            return ours == Claim.QUALIFIED and not are_people(self._names(best))
        return are_people(names) and (ours == Claim.PLAIN or not are_people(self._names(best)))

    def _with_surnames(self, parts: Parts) -> Finding:
        """Single words are half a name, if the other half stands beside them."""
        ((column, use),) = parts.items()
        if use == "name" and mostly(lambda cell: len(cell.split()) > 1, self.cells[column]):
            return Finding(parts)
        qualified = [
            n for n in self.texts if self._part(n) == "name" and self._claim({n: "name"}) == Claim.QUALIFIED
        ]
        beside = [
            n
            for n in sorted([*self.unknown, *qualified], key=lambda n: (abs(n - column), -n))
            if n != column
            and mostly(is_name, self.cells[n])
            and (are_varied(self.cells[n]) or abs(n - column) == 1)
        ]
        if not beside:
            return Finding(parts)
        other = beside[0]
        if self._overlap(parts, {other: "name"}):
            return self._the_fuller(column, other)
        given = given_share(self.cells[other]) > given_share(self.cells[column]) + CLEARLY_GIVEN
        first, last = (other, column) if use == "last" or (use == "name" and given) else (column, other)
        joined: Parts = {first: "first", last: "last"}
        # As with Nome and Sobrenome.
        stem = "".join(words_of(self.table.heading(column)))
        is_akin = len(stem) > 2 and stem in "".join(words_of(self.table.heading(other)))
        if (is_akin and other not in qualified) or (given and first == other) or self._is_in_addresses(other):
            return Finding(joined)
        question = _(
            "%(one)s has single words. Is %(other)s the rest of the name? Say what each column holds."
        )
        return Finding(joined, question % {"one": self._title(column), "other": self._title(other)})

    def _the_fuller(self, headed: int, other: int) -> Finding:
        """Of two columns that mostly agree, as a ticket's holder and its buyer do."""
        ours: Parts = {headed: self._part(headed)}
        theirs: Parts = {other: "name"}
        if not any(len(its) > len(own) for own, its in self._pairs(ours, theirs) if _within(own, its)):
            return Finding(ours)
        return Finding(theirs, self._which_one([headed, other]) if self._disagree(ours, theirs) else "")

    def _is_in_addresses(self, column: int) -> bool:
        """Whether most rows' email addresses spell out this cell."""

        def spells(row: Row) -> bool:
            word = max(words_of(row.cell(column)), key=len, default="")
            boxes = (cell.partition("@")[0] for cell in row.filled if contents.is_email(cell))
            return len(word) > 2 and any(word in "".join(words_of(box)) for box in boxes)

        return 2 * sum(map(spells, self.rows)) > len(self.rows)

    def _by_contents(self) -> Finding:
        """No heading says where the names are."""
        columns = [n for n in self.unknown if are_varied(self.cells[n]) or len(self.rows) < 3] or self.unknown
        columns = [n for n in columns if 2 * len(self.cells[n]) > len(self.rows)] or columns
        likely = [n for n in columns if mostly(is_name, self.cells[n])] or columns
        backed = [
            n for n in likely if given_share(self.cells[n]) >= CLEARLY_GIVEN or self._is_in_addresses(n)
        ]
        people = [n for n in likely if self._holds_people(n)]
        header = self.table.header
        if len(people) > 1 and len(backed) == 1:
            people = [n for n in people if n in backed or given_share(self.cells[n])]
        if len(people) == 1 and (backed == people or (not backed and self._stands_alone(people[0], likely))):
            remark = _("No heading speaks of names. They were taken from %(column)s.")
            return Finding(
                {people[0]: "name"}, remark=remark % {"column": self._title(people[0])} * bool(header)
            )
        if len(likely) == 1 and (backed or header is None):
            return Finding({likely[0]: "name"})
        parts: Parts = {(people or backed or likely)[0]: "name"} if likely else {}
        if len(likely) > 1 and not people:
            first = (backed or likely)[0]
            last = min((n for n in likely if n != first), key=lambda n: (abs(n - first), -n))
            parts = {first: "first", last: "last"}
            is_given = given_share(self.cells[first]) > given_share(self.cells[last]) + CLEARLY_GIVEN
            if is_given and self._is_in_addresses(last):
                return Finding(parts)
        if header is None:
            return Finding(
                parts, f"{_('There are no headings.')} {self._which_one(likely)}" if likely else ""
            )
        if named := [self._title(n) for n in range(self.table.width) if self._part(n) != "-"]:
            question = _("There are no names under %(columns)s. Say what each column holds.")
            return Finding(parts, question % {"columns": listed(named, 6)})
        words = {"line": header.line, "headings": listed((cell[:40] for cell in header.filled), 6)}
        question = _("Line %(line)d has the headings %(headings)s. None of them says that it holds names.")
        return Finding(parts, question % words)

    @staticmethod
    def _stands_alone(column: int, likely: Sequence[int]) -> bool:
        """Whether no column beside it could be the rest of the name."""
        return not {column - 1, column + 1} & set(likely)

    def _title(self, column: int) -> str:
        return column_title(self.table.header, column)

    def _which_one(self, columns: Sequence[int]) -> str:
        titles = listed(map(self._title, sorted(columns)), 6)
        return _("The names could be in %(columns)s. Say what each column holds.") % {"columns": titles}


def _is_product(cell: str) -> bool:
    return "title" in LINES.tags(cell) and not contents.has_given_name(cell)
