"""What the organizer can say about a roster."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.desk.rosters.files import ENCODINGS
from tournaments.desk.rosters.reading import Choices
from tournaments.forms.fields import Form, IdsField

AUTOMATIC = ("", _("Automatic"))
USES = {
    "-": _("Leave out"),
    "name": _("Name"),
    "first": _("First name"),
    "middle": _("Middle of the name"),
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
OFFERS = {
    "check-in": _("Check them in"),
    "remove": _("Take them off the list"),
    "place": _("Give them a place"),
    "wait": _("Move them to the waiting list"),
}


class TextsField(forms.MultipleChoiceField):
    widget = forms.MultipleHiddenInput

    def valid_value(self, value: str) -> bool:
        return True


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
    not_coming = TextsField(required=False)
    answered = forms.BooleanField(required=False, widget=forms.HiddenInput)
    apart = IdsField(required=False)
    """The entries that are someone else than the one of their name whom the organizer was asked about."""

    def choices(self) -> Choices:
        data = self.cleaned_data
        plain = {name: data[name] for name in ("encoding", "separator", "sheet", "header")}
        return Choices(uses=tuple(data["use"]), not_coming=tuple(data["not_coming"]), **plain)

    def apart_entries(self) -> set[int] | None:
        return set(self.cleaned_data["apart"]) if self.cleaned_data["answered"] else None


class AcceptForm(Form):
    digest = forms.CharField(required=False)
    update = IdsField(required=False)
    """The registered players whose new status is to be taken."""
