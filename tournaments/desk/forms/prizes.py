"""An award."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import Form, NameField, PlayerField
from tournaments.game_settings import MOST_PLAYERS
from tournaments.models import Award
from tournaments.words.phrases import Names

LARGEST_AMOUNT = 1_000_000


def _amount(label: Any) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, required=False, min_value=0, max_value=LARGEST_AMOUNT, decimal_places=2
    )


class PoolForm(Form):
    pool_packs = _amount(_("Packs for each player"))
    pool_credit = _amount(_("Credit for each player"))


class AwardForm(Form):
    kind = forms.ChoiceField(label=_("For"), choices=Award.Kind.choices)
    number = forms.IntegerField(
        label=_("Which place, or how many"), required=False, min_value=1, max_value=MOST_PLAYERS
    )
    last = forms.IntegerField(
        label=_("Up to place, for a range"), required=False, min_value=1, max_value=MOST_PLAYERS
    )
    target = PlayerField(label=_("On whom"), required=False, empty_value=None)
    unit = forms.ChoiceField(label=_("The prize is"), choices=Award.Unit.choices, required=False)
    amount = _amount(_("How much, for each"))
    prize = NameField(label=_("The thing, if you like"), required=False)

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
        if not self.errors:
            data["last"] = (
                (data["last"] or 0) if kind == Award.Kind.PLACE and data["last"] != data["number"] else 0
            )
            data.update({"prize": ""} if data["unit"] else {"amount": 0})
            self._check_amounts(data)

    def _check_amounts(self, data: dict[str, Any]) -> None:
        unit, amount = data["unit"], data["amount"]
        if 0 < data["last"] < data["number"]:
            self.add_error("last", gettext("The range must not end before it begins."))
        if amount is None:
            self.add_error("amount", gettext("This award needs it."))
        elif unit == Award.Unit.PACKS and amount % 1:
            self.add_error("amount", gettext("Use whole packs."))
        elif unit == Award.Unit.POOL and data["kind"] in (Award.Kind.KILL, Award.Kind.TAKING_PART):
            self.add_error(
                "unit", gettext("This award follows the head count by itself. Give packs or credit.")
            )
        elif not unit and not data["prize"] and data["kind"] in (Award.Kind.KILL, Award.Kind.TAKING_PART):
            self.add_error("prize", gettext("This award needs it."))


class HandoutForm(Form):
    player = forms.IntegerField(min_value=1, max_value=2**62)
    items = forms.RegexField(r"^[\w -]+\Z")
    given = forms.BooleanField(required=False)
