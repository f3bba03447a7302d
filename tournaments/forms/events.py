"""Setting up an event: its name and its rules."""

from dataclasses import asdict
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring import Scoring
from seating import Rules
from tournaments.forms.fields import Form, NameField, PointsField, TurnLimitField
from tournaments.game_settings import LONGEST_RULE, MOST_FINAL_TURNS, MOST_LIFE, MOST_PLAYERS, GameSettings
from tournaments.words.phrases import number
from tournaments.words.rules import PRESET_NAMES


class InZoneForm(Form):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def clean_time_zone(self) -> str:
        """The organizer's browser names the hall's time zone."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in available_timezones() else "UTC"


class NewEventForm(InZoneForm):
    name = NameField(label=_("Event name"), initial=_("Grand Melee"))
    preset = forms.ChoiceField(
        label=_("Rules"), choices=PRESET_NAMES.items(), initial="radcon", widget=forms.RadioSelect
    )


class RulesForm(Form):
    FIXED_AT_THE_START = ("preset", *asdict(Rules()), *asdict(Scoring()))

    name = NameField(label=_("Event name"))
    preset = forms.ChoiceField(label=_("Rule set"), choices=PRESET_NAMES.items(), widget=forms.RadioSelect)
    markers = forms.TypedChoiceField(
        label=_("Turn markers"),
        choices=[(True, _("Tracked by the app")), (False, _("Real ones, passed by hand"))],
        coerce=lambda value: value == "True",
    )
    range = forms.IntegerField(label=_("Spell range"), min_value=1, max_value=MOST_PLAYERS)
    spacing = forms.IntegerField(label=_("Players for each marker"), min_value=2, max_value=MOST_PLAYERS + 1)
    pace = forms.ChoiceField(
        label=_("Turns begin"),
        choices=[("wave", _("All together, in waves")), ("rolling", _("Each as soon as it may"))],
    )
    drop = forms.ChoiceField(
        label=_("A spare marker drops"),
        choices=[
            ("fair", _("Fairly: when it costs nobody a turn")),
            ("prompt", _("Promptly, as in rule 807")),
            ("gap", _("At the gap: it plays on to where the player sat")),
        ],
    )
    credit = forms.ChoiceField(
        label=_("A departure scores for"),
        choices=[("neighbour", _("The right-hand neighbour")), ("killer", _("Whoever dealt the blow"))],
    )
    kill_points = PointsField(label=_("Points for a departure"))
    survivor_points = PointsField(label=_("Points for the sole survivor"))
    time_points = PointsField(label=_("Points for being in at time"))
    final_turns = forms.IntegerField(label=_("Final turns at time"), min_value=0, max_value=MOST_FINAL_TURNS)
    turn_limit = TurnLimitField()
    starting_life = forms.IntegerField(label=_("Starting life"), min_value=1, max_value=MOST_LIFE)
    mulligans = NameField(
        label=_("Your own mulligan rule"),
        required=False,
        max_length=LONGEST_RULE,
        help_text=_("Empty: the rule set's."),
    )

    def __init__(self, data: Any, name: str, settings: GameSettings, *, started: bool) -> None:
        values = {**settings.flat(), "name": name}
        values.update({key: number(value) for key, value in values.items() if key.endswith("_points")})
        super().__init__(data, initial=values)
        self.old = settings
        for field in self.FIXED_AT_THE_START if started else ():
            del self.fields[field]

    def clean(self) -> None:
        reach, spacing = self.cleaned_data.get("range"), self.cleaned_data.get("spacing")
        if reach and spacing and spacing <= reach:
            words = gettext("Use at least %(least)d: one more than the spell range.") % {"least": reach + 1}
            self.add_error("spacing", words)

    def settings(self) -> GameSettings:
        return self.old.changed(self.cleaned_data)


class CloneForm(Form):
    name = NameField(label=_("The copy's name"))
    people = forms.BooleanField(label=_("With the same players and judges"), required=False)


class RowForm(Form):
    """Names an organizer to remove, or an invitation to withdraw."""

    remove = forms.IntegerField(required=False, min_value=1, max_value=2**31)
    withdraw = forms.IntegerField(required=False, min_value=1, max_value=2**31)
