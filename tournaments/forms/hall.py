"""Small forms for running the hall: clocks, staffing, announcements and notes."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import Form, NameField, PlayerField, TurnLimitField
from tournaments.models import Note
from tournaments.screens.scene import Scene


class ClocksForm(Form):
    turn_limit = TurnLimitField()
    stop_time = forms.TimeField(
        label=_("Finish by"),
        required=False,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        help_text=_(
            "The hard stop, in the hall's time. The console says when to call time, to be done by then."
        ),
    )
    planned_minutes = forms.IntegerField(
        label=_("Or this many minutes after the start"), required=False, min_value=1, max_value=18 * 60
    )


class CountdownForm(Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=600)


def _automatic_or(label: Any, automatic: Any, yes: Any, no: Any) -> forms.TypedChoiceField:
    choices = [("", automatic), ("True", yes), ("False", no)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="True".__eq__, empty_value=None, required=False
    )


class StaffingForm(Form):
    zones = _automatic_or(
        _("Each judge covers"),
        _("Zones if judges are few"),
        _("A fixed zone of tables"),
        _("Markers, round the hall"),
    )
    own_turns = _automatic_or(_("Players may end their own turns"), _("If judges are few"), _("Yes"), _("No"))
    own_turns.widget = forms.HiddenInput()  # "Who tracks the turns?" sets it.


class AnnouncementForm(Form):
    text = NameField(140, label=_("Show this on every screen"), required=False)


class NoteForm(Form):
    player = PlayerField("all", label=_("Player"))
    kind = forms.ChoiceField(label=_("Kind"), choices=Note.Kind.choices)
    text = NameField(300, label=_("What happened"))

    def __init__(self, data: Any, scene: Scene) -> None:
        super().__init__(data, auto_id="sheet-%s")
        if isinstance(field := self.fields["player"], PlayerField):
            field.choices = [("", gettext("Choose a player")), *scene.player_choices(scene.seats)]
