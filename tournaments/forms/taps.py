"""What a tap carries."""

from django import forms

from seating.actions import Cause, Depart
from tournaments.forms.fields import Form, IdsField
from tournaments.words.phrases import CAUSES


class KeyForm(Form):
    key = forms.RegexField(r"^[\w-]{1,64}\Z")


class TurnsForm(Form):
    turn = IdsField()


class DepartureForm(Form):
    player = IdsField()
    by = forms.IntegerField(required=False)
    cause = forms.ChoiceField(choices=CAUSES.items(), required=False)
    scores = forms.NullBooleanField(required=False)

    def departure(self) -> Depart:
        """Unless the tap says otherwise, a no-show or a disqualification scores for nobody."""
        data = self.cleaned_data
        cause: Cause = data["cause"] or "killed"
        scores = cause in ("killed", "conceded") if data["scores"] is None else data["scores"]
        return Depart(tuple(data["player"]), data["by"] or None, cause, scores)
