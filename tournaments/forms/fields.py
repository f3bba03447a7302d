"""Fields, and the form that the others build on."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.game_settings import LONGEST_TURN_LIMIT, MOST_POINTS
from tournaments.names import LONGEST_NAME, tidy_name
from tournaments.words.phrases import minutes


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["label_suffix"] = ""
        super().__init__(*args, **kwargs)

    def first_error(self) -> str:
        name, errors = next(iter(self.errors.items()))
        label = self.fields[name].label or name if name in self.fields else ""
        return _("%(field)s: %(error)s") % {"field": label, "error": errors[0]} if label else str(errors[0])


class NameField(forms.CharField):
    def __init__(self, max_length: int = LONGEST_NAME, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.TextInput({"autocomplete": "off"}), **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class PointsField(forms.DecimalField):
    def __init__(self, min_value: int = 0, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=MOST_POINTS, decimal_places=3, **kwargs)


class IdsField(forms.Field):
    """Any number of whole numbers under one name."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return [forms.IntegerField(min_value=0, max_value=2**62).clean(item) for item in value or []]


class PlayerField(forms.TypedChoiceField):
    """Its form fills in the choices: the players who are still in, those who left, or all."""

    def __init__(self, among: str = "living", **kwargs: Any) -> None:
        messages = {"invalid_choice": _("That player cannot be chosen any more.")}
        super().__init__(coerce=int, error_messages=messages, **kwargs)
        self.among = among


class TurnLimitField(forms.CharField):
    """Typed as minutes or as 2:30, and cleaned to seconds."""

    def __init__(self) -> None:
        hint = gettext_lazy("Such as 2:00. It warns, and never ends a turn. Empty: no limit.")
        super().__init__(label=gettext_lazy("Turn limit"), required=False, help_text=hint)

    def prepare_value(self, value: Any) -> Any:
        return minutes(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        if not (text := super().clean(value)):
            return None
        typed = re.fullmatch(r"(\d{1,2})(?::([0-5]\d))?", text)
        seconds = int(typed[1]) * 60 + int(typed[2] or 0) if typed else 0
        if not 0 < seconds <= LONGEST_TURN_LIMIT:
            raise forms.ValidationError(_("Use minutes and seconds, from 0:01 to 60:00."))
        return seconds
