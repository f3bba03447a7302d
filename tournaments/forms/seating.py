"""Changing the seating by hand."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import Form


class ReseatForm(Form):
    player = forms.IntegerField()
    seat = forms.IntegerField(label=_("Seat"))
    swap = forms.BooleanField(required=False)
