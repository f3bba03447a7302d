"""Which column holds what, and the questions to ask when that is not plain."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.desk.rosters.contents import is_email, mostly
from tournaments.desk.rosters.headings import Claim, claim_of, tags_of
from tournaments.desk.rosters.name_columns import Parts, find_names
from tournaments.desk.rosters.rows import Use, column_title
from tournaments.desk.rosters.status_columns import StatusColumn
from tournaments.desk.rosters.tables import Table
from tournaments.words.phrases import listed

MOST_UNCLEAR = 30


@dataclass
class Columns:
    table: Table
    uses: list[Use]
    statuses: list[StatusColumn] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)
    """Statuses that may mean that someone is not coming."""
    remarks: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    """With any, `uses` is only a suggestion."""

    def having(self, *uses: Use) -> list[int]:
        return [column for column, use in enumerate(self.uses) if use in uses]

    @property
    def name_parts(self) -> Parts:
        return {column: self.uses[column] for column in self.having("name", "first", "middle", "last")}

    def titles(self, *uses: Use) -> str:
        return listed((column_title(self.table.header, column) for column in self.having(*uses)), 6)


def find_columns(table: Table, chosen: Sequence[Use] = (), not_coming: Collection[str] = ()) -> Columns:
    """`chosen` and `not_coming` are the organizer's answers."""
    layout = Columns(table, list(chosen))
    if chosen:
        layout.statuses = [StatusColumn(table, column, not_coming) for column in layout.having("status")]
        layout.unclear = [value for each in layout.statuses for value in each.unclear()]
    else:
        names = find_names(table)
        layout.uses = [names.parts.get(column, "-") for column in range(table.width)]
        layout.questions += filter(None, [names.question])
        layout.remarks += filter(None, [names.remark])
        _find_addresses(layout)
        _find_statuses(layout, not_coming)
    layout.unclear = list(dict.fromkeys(layout.unclear))[:MOST_UNCLEAR]
    if layout.unclear and not layout.questions:
        remark = _("These statuses are not known, so those players are kept: %(statuses)s.")
        layout.remarks.append(remark % {"statuses": listed((value[:40] for value in layout.unclear), 6)})
    return layout


def _find_addresses(layout: Columns) -> None:
    """The players' own, before those of whoever paid."""
    table, rows = layout.table, layout.table.sample()
    ours = max((claim_of(table.heading(column)) for column in layout.name_parts), default=Claim.PLAIN)
    found = {}
    for column in layout.having("-"):
        cells, tags = [cell for row in rows if (cell := row.cell(column))], tags_of(table.heading(column))
        has_any = "email" in tags and any("@" in cell for cell in cells)
        if "other" not in tags and (has_any or mostly(is_email, cells)):
            is_buyers = bool(tags & {"buyer", "order", "shipping"})
            is_theirs = is_buyers == (ours in (Claim.BUYER, Claim.SHIPPING))
            found[column] = (is_theirs, "holder" in tags, len(set(filter(is_email, cells))), -column)
    if found:
        best = max(found, key=found.__getitem__)
        layout.uses[best] = "email"
        for column in found:
            if found[column][0] and any(row.cell(column) and not row.cell(best) for row in rows):
                layout.uses[column] = "email"


def _find_statuses(layout: Columns, not_coming: Collection[str]) -> None:
    table = layout.table
    columns = [StatusColumn(table, column, not_coming) for column in layout.having("-")]
    answers = [each for each in columns if each.role == "answer" and each.is_telling and each.is_understood]
    for each in (each for each in columns if not each.ticks_only_some):
        if answers and each.role == "answer" and not each.is_understood:
            continue
        unclear = each.unclear()
        if each.is_telling or unclear:
            layout.uses[each.column] = "status"
            layout.statuses.append(each)
            layout.unclear += unclear
            if unclear and not not_coming and not each.has_one_ordinary_value:
                question = _("%(column)s says %(statuses)s. Say whether that means that they are not coming.")
                words = {"column": each.title, "statuses": listed((f"“{v[:40]}”" for v in unclear), 6)}
                layout.questions.append(question % words)
        elif answers:
            continue  # The list has its question about coming, so this is another.
        elif each.may_say_no and table.header:
            question = _("Does %(column)s say who is coming? If so, make it a Status.")
            layout.questions.append(question % {"column": each.title})
        elif each.may_say_no:
            remark = _(
                "Some rows say no in %(column)s, and are kept. If they are not coming, make it a Status."
            )
            layout.remarks.append(remark % {"column": each.title})
        elif each.has_strange_answers and table.header:
            remark = _("%(column)s was not understood. If it says who is coming, make it a Status.")
            layout.remarks.append(remark % {"column": each.title})
    if not answers and not any(each.role == "leaving" for each in layout.statuses):
        question = _("Only some rows are ticked in %(column)s. If only they are coming, make it a Status.")
        ticked = [each for each in columns if each.ticks_only_some]
        layout.questions += [question % {"column": each.title} for each in ticked[:3]]
    for row in table.body if len(answers) > 1 else ():
        if {"gone", "registered"} <= {said.status for each in answers if (said := each.says(row))}:
            question = _("%(columns)s disagree about line %(line)d. Leave out what is not about this event.")
            titles = listed((each.title for each in answers), 6)
            layout.questions.append(question % {"columns": titles, "line": row.line})
            break
