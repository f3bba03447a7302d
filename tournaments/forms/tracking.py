"""Who tracks the turns, and switching during a game."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from seating.actions import TrackTurns, UseRealMarkers
from tournaments.actions.corrections import Correction
from tournaments.forms.corrections import CorrectionForm
from tournaments.forms.fields import Form

TRACKERS = {
    "judges": (_("Judges"), _("They tap Turn done. With no judges, one phone at the table does.")),
    "players": (_("The players' phones"), _("Each player ends their own turn, and judges help out.")),
    "real": (_("Real markers"), _("Hats or flags go round. Only departures are recorded.")),
}


class TrackerForm(Form):
    tracker = forms.ChoiceField(label=_("Who tracks the turns?"), choices=[(name, name) for name in TRACKERS])


class RealMarkersForm(CorrectionForm):
    slug = "real-markers"
    title = _("Switch to real markers")
    intro = _("The app stops tracking turns, and says at each departure whether a marker goes.")
    confirm = _("Switch")

    def correction(self) -> Correction:
        return Correction(UseRealMarkers())


class TrackTurnsForm(CorrectionForm):
    slug = "track-turns"
    title = _("Who holds a marker?")
    intro = _(
        "Those whom judges have found are ticked. If a marker moves on meanwhile, the app catches up later."
    )
    confirm = _("Track turns")
    sheet = "sheets/track_turns.html"
    holder = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={"required": _("Tick at least one player who holds a marker.")},
        label=_("Holders"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"holder": self.scene.found_holders}
        if isinstance(field := self.fields["holder"], forms.ChoiceField):
            field.choices = self.player_choices("living")

    def ticked(self) -> set[int]:
        return {int(player) for player in self["holder"].value() or () if str(player).isdecimal()}

    def correction(self) -> Correction:
        return Correction(TrackTurns(tuple(self.cleaned_data["holder"])))
