"""Players signing themselves up."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.access import admit
from tournaments.desk.actions import players
from tournaments.desk.forms.players import SignUpForm
from tournaments.errors import Outdated, Refused
from tournaments.limits import SIGN_UPS
from tournaments.live.lanes import DOOR
from tournaments.models import Role
from tournaments.models.codes import new_token
from tournaments.views.passes import enter
from tournaments.views.serving import served_in
from tournaments.views.visits import visit


@served_in(DOOR)
@require_http_methods(["GET", "POST"])
@never_cache
def sign_up(request: HttpRequest, code: str) -> HttpResponse:
    """A phone keeps its first player's page, so that it can sign up a friend who has none."""
    here = visit(request, code, Role.SPECTATOR)
    owner, friend = admit(here.event, Role.PLAYER, request.user, request.COOKIES), None
    form = SignUpForm(request.POST or None, initial={"key": new_token()})
    if form.is_valid():
        try:
            SIGN_UPS.spend(request)
            player = players.sign_up(here.event.pk, **form.cleaned_data)
        except Refused as refused:
            form.add_error(None, str(refused))
            if isinstance(refused, Outdated):
                form.fields["namesake"].widget = forms.CheckboxInput()
        else:
            if owner is None or owner.player_id == player.pk:
                return enter(request, player.entry_pass)
            form, friend = SignUpForm(initial={"key": new_token()}), player
    return here.page(
        "desk/sign_up.html", None, 400 if form.errors else 200, form=form, owner=owner, friend=friend
    )
