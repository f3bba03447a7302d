"""One player, before the start."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import Form, NameField


class NameForm(Form):
    name = NameField(label=_("Name"))


class ReseatForm(Form):
    player = forms.IntegerField()
    seat = forms.IntegerField(label=_("Seat"))
    swap = forms.BooleanField(required=False)
