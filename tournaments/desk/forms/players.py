"""One player, and the desk's settings."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import Form, IdsField, NameField
from tournaments.game_settings import MOST_PLAYERS
from tournaments.names import EMAIL_ADDRESS, LONGEST_EMAIL


class PersonForm(Form):
    name = NameField(label=_("Name"))
    email = forms.EmailField(label=_("Email, if you like"), required=False, max_length=LONGEST_EMAIL)

    def clean_name(self) -> str:
        if EMAIL_ADDRESS.search(name := str(self.cleaned_data["name"])):
            raise forms.ValidationError(gettext("Names are public, so leave the email address out of it."))
        return name


class PlayerForm(PersonForm):
    pinned_seat = forms.IntegerField(
        label=_("Pinned seat"),
        required=False,
        min_value=1,
        max_value=MOST_PLAYERS,
        help_text=_("Every draw gives them this seat. Seat 1 is the first chair of the first table."),
    )
    friends = NameField(
        label=_("Group of friends"),
        required=False,
        help_text=_("Any word. The draw keeps players with the same word out of each other's range."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def edits(self) -> dict[str, Any]:
        """What differs from when the sheet was opened. Someone else may have changed the rest since."""
        opened = "initial-name" in self.data
        return {k: v for k, v in self.cleaned_data.items() if k in self.changed_data or not opened}


class SignUpForm(PersonForm):
    key = forms.RegexField(r"^[\w-]{16,32}\Z", widget=forms.HiddenInput)
    namesake = forms.BooleanField(label=_("I am someone else with that name"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].label = _("Your name")
        self.fields["name"].help_text = _("It appears on the hall's screens.")
        self.fields["email"].help_text = _("Only the organizer sees it.")
        self.fields["namesake"].widget = forms.HiddenInput()


class CapForm(Form):
    cap = forms.IntegerField(
        label=_("Places"),
        required=False,
        min_value=1,
        max_value=MOST_PLAYERS,
        help_text=_("Anyone beyond that joins the waiting list. Empty: no cap."),
    )


class CheckInForm(Form):
    player = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    present = forms.BooleanField(required=False)


class PlayersForm(Form):
    player = IdsField(required=False)
