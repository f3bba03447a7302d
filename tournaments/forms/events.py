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
from tournaments.game_settings import (
    HOUSE_RULES,
    LONGEST_HOUSE_RULES,
    LONGEST_RULE,
    MOST_COMBO_LOOPS,
    MOST_FINAL_TURNS,
    MOST_LIFE,
    MOST_PLAYERS,
    USUAL_LAPS,
    GameSettings,
)
from tournaments.names import tidy_lines
from tournaments.words.phrases import number
from tournaments.words.rules import PRESET_NAMES
from tournaments.words.time_calls import laps_title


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


class LapsField(forms.TypedChoiceField):
    def __init__(self, saved: int | None = None, **kwargs: Any) -> None:
        choices = [(laps, laps_title(laps)) for laps in sorted({*USUAL_LAPS, saved or 1})]
        final_turns = ("", _("Final turns for each marker"))
        super().__init__(
            choices=[*choices, final_turns], coerce=int, empty_value=None, required=False, **kwargs
        )


class RulesForm(Form):
    FIXED_AT_THE_START = ("preset", *asdict(Rules()), *asdict(Scoring()))
    OPTIONAL = ("ranking", "time_award", "last_laps", *HOUSE_RULES)
    """A request that lacks one leaves it as it is."""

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
    ranking = forms.ChoiceField(
        label=_("Places go by"),
        choices=[("points", _("Points")), ("survival", _("Who lasts longest, then points"))],
    )
    time_award = forms.ChoiceField(
        label=_("At time, the survivor's award goes to"),
        choices=[
            ("leaders", _("Those still in with the most points")),
            ("shared", _("All who are still in")),
        ],
    )
    last_laps = LapsField(label=_("When time is called"))
    final_turns = forms.IntegerField(
        label=_("Final turns, if you choose them"), min_value=0, max_value=MOST_FINAL_TURNS
    )
    turn_limit = TurnLimitField()
    starting_life = forms.IntegerField(label=_("Starting life"), min_value=1, max_value=MOST_LIFE)
    mulligans = NameField(
        label=_("Your own mulligan rule"),
        required=False,
        max_length=LONGEST_RULE,
        help_text=_("Empty: the rule set's."),
    )
    deck_format = NameField(
        LONGEST_RULE, label=_("Deck format"), required=False, help_text=_("Such as: sealed, six boosters.")
    )
    banned_cards = NameField(LONGEST_HOUSE_RULES, label=_("Banned cards"), required=False)
    extra_turns = forms.TypedChoiceField(
        label=_("Extra turns"),
        choices=[(True, _("Allowed")), (False, _("Not allowed"))],
        coerce="True".__eq__,
    )
    combo_cap = forms.IntegerField(
        label=_("Cap on combos"),
        required=False,
        min_value=1,
        max_value=MOST_COMBO_LOOPS,
        help_text=_("How often a loop may repeat in a turn. Empty: no cap."),
    )
    house_rules = forms.CharField(
        label=_("Other house rules"),
        required=False,
        max_length=LONGEST_HOUSE_RULES,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One on each line. House rules go on the rules sheet and the players' pages."),
    )

    def __init__(self, data: Any, name: str, settings: GameSettings, *, started: bool) -> None:
        values = {**settings.flat(), "name": name}
        values.update({key: number(value) for key, value in values.items() if key.endswith("_points")})
        super().__init__(data, initial=values)
        self.old = settings
        if data is not None:
            self.data = {**{field: values[field] for field in self.OPTIONAL}, **dict(data.items())}
        self.fields["last_laps"] = LapsField(settings.last_laps, label=self.fields["last_laps"].label)
        for field in self.FIXED_AT_THE_START if started else ():
            del self.fields[field]

    def clean_house_rules(self) -> str:
        return tidy_lines(self.cleaned_data["house_rules"])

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
