"""Starting a game: among friends from the terminal's QR code, or as a rematch. Listing and deleting games."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments.actions import archive
from tournaments.actions.taps import Tap
from tournaments.commander import starting
from tournaments.commander.forms import StartForm
from tournaments.commander.friends import friends_token
from tournaments.commander.night_scene import NightScene
from tournaments.commander.scene import PodScene
from tournaments.commander.snapshot import COMMANDER_MELEE
from tournaments.commander.views.visits import visit_pods
from tournaments.errors import Refused
from tournaments.limits import SIGN_UPS
from tournaments.live.lanes import DOOR, PUBLIC, STAFF
from tournaments.models import Role
from tournaments.views.passes import enter
from tournaments.views.serving import served_in
from tournaments.views.visits import visit

GAMES_LISTED = 8


@served_in(DOOR)
@require_http_methods(["GET", "POST"])
@never_cache
def among_friends(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever scans second finds the first one's game here."""
    if not (expected := friends_token()) or not constant_time_compare(token, expected):
        raise Http404
    form = StartForm(request.POST or None)
    if form.is_valid():
        SIGN_UPS.spend(request)
        data = form.cleaned_data
        game = starting.start_among_friends(form.names(), form.rules(), data["draw"], data["time_zone"])
        return enter(request, game.passes.get())
    games = starting.games_among_friends().order_by("-pk")
    scenes = [PodScene.read(game.event, game.pk) for game in games[:GAMES_LISTED]]
    context = {
        "form": form,
        "running": [scene for scene in scenes if not scene.state.over],
        "ended": [scene for scene in scenes if scene.state.over],
    }
    return render(request, "commander/friends.html", context, status=400 if form.errors else 200)


@served_in(PUBLIC)
@require_safe
def games(request: HttpRequest, code: str) -> HttpResponse:
    event = visit(request, code, Role.SPECTATOR).event
    scenes = [
        PodScene.read(event, game.pk, public=True) for game in event.side_games(COMMANDER_MELEE).reverse()
    ]
    if len(scenes) == 1:
        return redirect(scenes[0].path)
    night = NightScene.read(event, public=True)
    return render(request, "commander/games.html", {"event": event, "scenes": scenes, "scene": night})


@served_in(STAFF)
@require_POST
def rematch(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    return enter(request, starting.rematch(Tap(at.here.event.pk, at.game.pk, at.here.actor)).passes.get())


@served_in(STAFF)
@require_POST
def delete(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """With no organizer to ask, the players can erase their own games."""
    game = visit_pods(request, code, number).game
    if game.event.real.organizers.exists():
        raise Refused(_("Only this event's organizer can delete it, under Pods."))
    # A deleted game's number is used again, so a sheet left open may be about another game.
    if request.POST.get("game", str(game.pk)) != str(game.pk):
        raise Refused(_("That game was deleted already. This is a newer one, so nothing was deleted."))
    archive.delete_game(game)
    messages.success(request, _("The game is deleted."))
    return redirect("pods-friends", token) if (token := friends_token()) else redirect("home")
