"""An award."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import Form, NameField, PlayerField
from tournaments.game_settings import MOST_PLAYERS
from tournaments.models import Award
from tournaments.words.phrases import Names


class AwardForm(Form):
    kind = forms.ChoiceField(label=_("For"), choices=Award.Kind.choices)
    number = forms.IntegerField(
        label=_("Which place, or how many"), required=False, min_value=1, max_value=MOST_PLAYERS
    )
    target = PlayerField(label=_("On whom"), required=False, empty_value=None)
    prize = NameField(label=_("The prize, if you like"), required=False)

    def __init__(self, data: Any, names: Names) -> None:
        super().__init__(data)
        if isinstance(field := self.fields["target"], PlayerField):
            by_name = sorted(names.items(), key=lambda choice: choice[1].casefold())
            field.choices = [("", gettext("Choose a player")), *by_name]

    def clean(self) -> None:
        data, kind = self.cleaned_data, self.cleaned_data.get("kind")
        needs = {
            "number": kind in (Award.Kind.PLACE, Award.Kind.LAST_STANDING),
            "target": kind == Award.Kind.BOUNTY,
        }
        for name, needed in needs.items():
            if not needed:
                data[name] = 0 if name == "number" else None
            elif not data.get(name) and name not in self.errors:
                self.add_error(name, gettext("This award needs it."))


class HandoutForm(Form):
    player = forms.IntegerField(min_value=1, max_value=2**62)
    items = forms.RegexField(r"^[\w -]+\Z")
    given = forms.BooleanField(required=False)
