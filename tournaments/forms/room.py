"""Describing the room: all tables at once, or one by one."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seating import Floor
from tournaments.forms.fields import Form, NameField
from tournaments.room import LONGEST_LABEL, MOST_CHAIRS, MOST_TABLES, even_room, room_of


class RoomForm(Form):
    shape = forms.ChoiceField(
        label=_("Shape"),
        choices=[
            ("row", _("Rows, with chairs on both sides")),
            ("ring", _("A ring, with chairs on the outside")),
        ],
    )
    tables = forms.IntegerField(label=_("Tables"), min_value=1, max_value=MOST_TABLES)
    chairs = forms.IntegerField(label=_("Chairs on a side"), min_value=1, max_value=MOST_CHAIRS)
    rows = forms.IntegerField(label=_("Rows"), min_value=1, max_value=MOST_TABLES)
    first_label = forms.IntegerField(label=_("First table's number"), min_value=0, max_value=999_999)
    slide = forms.BooleanField(label=_("Tables can be slid together"), required=False)

    def __init__(self, data: Any, room: Floor) -> None:
        first = room.tables[0]
        initial = {
            "shape": room.shape,
            "tables": len(room.tables),
            "chairs": len(first.sides[0]),
            "rows": len({table.row for table in room.tables}),
            "first_label": first.label if first.label.isdecimal() else 1,
            "slide": room.slide,
        }
        super().__init__(data, initial=initial)

    def room(self) -> Floor:
        return even_room(**self.cleaned_data)


class EachTableForm(Form):
    def __init__(self, data: Any, room: Floor) -> None:
        super().__init__(data)
        self.old = room
        for table in room.tables:
            where = {"number": table.number}
            fields = {
                "label": NameField(
                    LONGEST_LABEL, label=gettext("Label of table %(number)d") % where, initial=table.label
                ),
                "chairs": forms.IntegerField(
                    label=gettext("Chairs on a side of table %(number)d") % where,
                    min_value=1,
                    max_value=MOST_CHAIRS,
                    initial=len(table.sides[0]),
                ),
                "row": forms.IntegerField(
                    label=gettext("Row of table %(number)d") % where,
                    min_value=1,
                    max_value=MOST_TABLES,
                    initial=table.row,
                ),
            }
            for name, field in fields.items():
                field.widget.attrs["aria-label"] = field.label
                self.fields[f"{name}-{table.number}"] = field

    def clean(self) -> None:
        if self.errors:
            return
        labels = [label.casefold() for label, _chairs, _row in self._tables()]
        if twice := next((label for label in labels if labels.count(label) > 1), None):
            raise forms.ValidationError(gettext("Two tables are labelled %(label)s.") % {"label": twice})

    def room(self) -> Floor:
        return room_of(self.old.shape, sorted(self._tables(), key=lambda table: table[2]), self.old.slide)

    def _tables(self) -> list[tuple[str, int, int]]:
        data, numbers = self.cleaned_data, [table.number for table in self.old.tables]
        return [(data[f"label-{n}"], data[f"chairs-{n}"], data[f"row-{n}"]) for n in numbers]
