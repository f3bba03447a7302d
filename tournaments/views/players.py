"""The organizer's first two steps: who plays, and where they sit."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from tournaments.actions import players as registry
from tournaments.actions import seats
from tournaments.errors import Refused
from tournaments.forms.players import NameForm, ReseatForm
from tournaments.rosters.pasted import read_names
from tournaments.screens.phones import phone_address
from tournaments.screens.scene import Scene
from tournaments.views.visits import visit
from tournaments.words.phrases import listed


@require_http_methods(["GET", "POST"])
def players(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    typed, error = request.POST, ""
    if request.method == "POST":
        try:
            _add(request, here.event.pk)
        except Refused as refused:
            error = str(refused)
        else:
            return redirect(request.path + ("?one" if "name" in typed else ""))
    return here.page(
        "organizer/players.html", None, 400 if error else 200, step="players", error=error, typed=typed
    )


def _add(request: HttpRequest, event_id: int) -> None:
    """One name typed alone is always a new person, even a namesake."""
    alone = "name" in request.POST
    form = NameForm(request.POST)
    if alone and not form.is_valid():
        raise Refused(form.first_error())
    names = [form.cleaned_data["name"]] if alone else read_names(request.POST.get("names", ""))
    result = registry.add_players(event_id, names, namesakes=alone)
    if result.added:
        shown = result.added[0].event.player_names()
        sentence = ngettext("Added %(names)s.", "Added %(count)d players.", len(result.added))
        messages.success(request, sentence % {"names": shown[result.added[0].pk], "count": len(result.added)})
        if namesakes := [shown[player.pk] for player in result.added if shown[player.pk] != player.name]:
            words = _(
                "Some players share a name, so screens show: %(names)s. Remove any who were entered twice."
            )
            messages.warning(request, words % {"names": listed(namesakes, 6)})
    if result.skipped:
        words = _("Already here, so not added again: %(names)s. Add a namesake on their own.")
        messages.warning(request, words % {"names": listed(result.skipped, 6)})


@require_http_methods(["GET", "POST"])
def player(request: HttpRequest, code: str, player_id: int) -> HttpResponse:
    here = visit(request, code)
    row = get_object_or_404(here.event.players, pk=player_id)
    if request.method == "GET":
        return here.page(
            "sheets/player.html",
            held=row.entry_pass,
            address=phone_address(here.event, here.origin),
            form=NameForm(initial={"name": row.name}, auto_id="sheet-%s"),
        )
    form = NameForm(request.POST)
    if "remove" in request.POST:
        registry.remove_player(here.event.pk, row.pk)
        messages.success(request, _("Removed %(name)s.") % {"name": row.name})
    elif form.is_valid():
        registry.rename_player(here.event.pk, row.pk, form.cleaned_data["name"])
    else:
        raise Refused(form.first_error())
    return redirect("players", code)


@require_http_methods(["GET", "POST"])
def seating(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "POST":
        if "list-order" in request.POST:
            seats.seat_in_list_order(here.event.pk)
        else:
            seats.draw_seats(here.event.pk, again="again" in request.POST)
        return redirect("seating", code)
    scene = Scene(here.event)
    picked = next((seat for seat in scene.seating if str(seat[0]) == request.GET.get("pick")), None)
    rules = scene.settings.rules
    first_turns = scene.seats[:: rules.spacing][: rules.target(len(scene.seats))]
    return here.page(
        "organizer/seating.html", scene, step="seating", picked=picked, first_turns=set(first_turns)
    )


@require_POST
def reseat(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    form = ReseatForm(request.POST)
    if not form.is_valid():
        raise Refused(form.first_error())
    data = form.cleaned_data
    seats.reseat(here.event.pk, data["player"], data["seat"], swap=data["swap"])
    return redirect("seating", code)
