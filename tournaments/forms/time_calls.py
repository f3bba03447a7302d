"""Calling time, and calling it off."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seating import actions
from tournaments.actions.corrections import Correction
from tournaments.forms.corrections import CorrectionForm
from tournaments.game_settings import MOST_FINAL_TURNS, USUAL_LAPS
from tournaments.screens.finish_by import is_measured, time_for_laps
from tournaments.words.rules import time_award_words
from tournaments.words.time_calls import laps_title


class LastLapsForm(CorrectionForm):
    slug = "last-laps"
    title = _("Call time")
    intro = _("Every player gets the same number of turns, and departures still score.")
    confirm = _("Call time")
    sheet = "sheets/call_time.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        usual = self.scene.settings.last_laps or 1
        guess = gettext("These times are a guess, since the app has timed no turns.")
        self.fields["laps"] = forms.TypedChoiceField(
            label=_("How many laps"),
            choices=[(laps, self._length(laps)) for laps in sorted({*USUAL_LAPS, usual})],
            coerce=int,
            initial=usual,
            widget=forms.RadioSelect,
            help_text="" if is_measured(self.scene) else guess,
        )

    def _length(self, laps: int) -> str:
        scene, seconds = self.scene, time_for_laps(self.scene, laps).likely
        end = scene.now + timedelta(seconds=seconds)
        words = {
            "laps": laps_title(laps),
            "minutes": max(1, round(seconds / 60)),
            "end": scene.clock_time(end),
        }
        if (stop := scene.game.stop_at) and end > stop:
            return gettext("%(laps)s: about %(minutes)d min, until %(end)s, past the hard stop") % words
        return gettext("%(laps)s: about %(minutes)d min, until %(end)s") % words

    def correction(self) -> Correction:
        return Correction(actions.LastLaps(self.cleaned_data["laps"]))


class CallTimeForm(CorrectionForm):
    slug = "call-time"
    title = _("Call time")
    intro = _("Each marker plays some more turns, so in a large circle some players get none.")
    confirm = _("Call time")
    sheet = "sheets/call_time.html"
    turns = forms.IntegerField(label=_("More turns for each marker"), min_value=0, max_value=MOST_FINAL_TURNS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["turns"].initial = self.scene.settings.final_turns

    def correction(self) -> Correction:
        return Correction(actions.CallTime(self.cleaned_data["turns"]))


class EndGameForm(CorrectionForm):
    slug = "end"
    title = _("End the game now")
    confirm = _("End the game")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.intro = time_award_words(self.scene.settings)

    def correction(self) -> Correction:
        return Correction(actions.EndGame())


class CallOffTimeForm(CorrectionForm):
    slug = "call-off-time"
    title = _("Call off time, and play on")

    def correction(self) -> Correction:
        return Correction(actions.CallOffTime(entirely=True))
