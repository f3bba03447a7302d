"""What the organizer can say about a roster."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.desk.rosters.files import ENCODINGS
from tournaments.desk.rosters.reading import Choices
from tournaments.forms.fields import Form

AUTOMATIC = ("", _("Automatic"))
USES = {
    "-": _("Leave out"),
    "name": _("Name"),
    "first": _("First name"),
    "last": _("Last name"),
    "email": _("Email"),
    "status": _("Status"),
}
SEPARATORS = {
    "comma": _("Commas"),
    "semicolon": _("Semicolons"),
    "tab": _("Tabs"),
    "bar": _("Bars"),
    "none": _("Nothing: one name on each line"),
}


class ChoicesForm(Form):
    encoding = forms.ChoiceField(label=_("Encoding"), required=False, choices=[AUTOMATIC, *ENCODINGS.items()])
    separator = forms.ChoiceField(
        label=_("Cells are divided by"), required=False, choices=[AUTOMATIC, *SEPARATORS.items()]
    )
    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False, widget=forms.HiddenInput)
    header = forms.IntegerField(
        label=_("Line of the headings"),
        required=False,
        min_value=0,
        help_text=_("0: every line is a player."),
    )
    use = forms.MultipleChoiceField(required=False, choices=USES.items(), widget=forms.MultipleHiddenInput)

    def choices(self) -> Choices:
        data: dict[str, Any] = dict(self.cleaned_data)
        return Choices(uses=tuple(data.pop("use")), **data)
