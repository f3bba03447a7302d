"""The organizer's desk: who is registered, and who is here."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from tournaments.desk.actions import players as desk
from tournaments.desk.forms.players import CapForm, CheckInForm, PersonForm, PlayerForm, PlayersForm
from tournaments.errors import Refused
from tournaments.live.lanes import STAFF
from tournaments.models import Role
from tournaments.views.serving import served_in
from tournaments.views.taps import plain_answer, require_valid
from tournaments.views.visits import Visit, visit
from tournaments.words.floor import place_words


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def players(request: HttpRequest, code: str, role: Role = Role.ORGANIZER) -> HttpResponse:
    """A name typed alone is always a new person, even a namesake."""
    here = visit(request, code, role)
    if request.method == "GET":
        return desk_page(here)
    try:
        require_valid(form := PersonForm(request.POST))
        (added,) = desk.add_players(here.event.pk, [form.cleaned_data["name"]], form.cleaned_data["email"])
    except Refused as refused:
        return desk_page(here, str(refused))
    shown = here.event.player_names()[added.pk]
    messages.success(
        request, _("Added and checked in: %(name)s.") % {"name": shown} + _their_chair(here, added.pk)
    )
    if shown != added.name:
        advice = _("Another player has that name. If it is the same person, the organizer can remove one.")
        messages.warning(request, advice)
    return redirect(f"{request.path}?one")


def desk_page(here: Visit, error: str = "") -> HttpResponse:
    context: dict[str, object] = {"error": error, "typed": here.request.POST}
    if here.actor.role == Role.DESK:
        response = here.live_page("desk/volunteer.html", "desk-volunteer", **context)
    else:
        context["cap_form"] = CapForm(initial={"cap": here.event.cap})
        context["desk_pass"] = here.event.passes.filter(role=Role.DESK).first()
        response = here.live_page("desk/players.html", "desk", tab="players", **context)
    response.status_code = 400 if error else 200
    return response


@served_in(STAFF)
@require_POST
def desk_code(request: HttpRequest, code: str) -> HttpResponse:
    desk.issue_desk_pass(visit(request, code).event.pk)
    return redirect(reverse("players", args=[code]) + "?desk")


@served_in(STAFF)
@require_POST
def check_in(request: HttpRequest, code: str, role: Role = Role.ORGANIZER) -> HttpResponse:
    here = visit(request, code, role)
    require_valid(form := CheckInForm(request.POST))
    player, present = form.cleaned_data["player"], form.cleaned_data["present"]
    if not player and role == Role.DESK:
        raise Refused(_("Check players in one by one."))
    name = here.event.player_names().get(player) if player else _("Everyone with a place")
    if name is None:
        raise Refused(_("That player is no longer in the event."))
    desk.check_in(here.event.pk, player, present)
    sentence = _("%(name)s is checked in.") if present else _("%(name)s is no longer checked in.")
    if not present and here.event.players.filter(pk=player, waiting=True).exists():
        sentence = _("%(name)s is on the waiting list.")
    return plain_answer(here, sentence % {"name": name} + _their_chair(here, player if present else None))


@served_in(STAFF)
@require_POST
def sign_up_settings(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    require_valid(form := CapForm(request.POST))
    wanted = request.POST.get("open")
    desk.set_sign_up(
        here.event.pk, None if wanted == "unchanged" else wanted == "True", form.cleaned_data["cap"]
    )
    if wanted == "unchanged":
        messages.success(request, _("The cap is saved."))
    return redirect("players", code)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def prune(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "GET":
        names, rows = here.event.player_names(), desk.removable(here.event).order_by("waiting", "pk")
        return here.page("desk/sheets/prune.html", rows=[(row, names[row.pk]) for row in rows])
    require_valid(form := PlayersForm(request.POST))
    count = desk.prune(here.event.pk, form.cleaned_data["player"])
    sentence = ngettext("Removed %(count)d player.", "Removed %(count)d players.", count)
    messages.success(request, sentence % {"count": count})
    return redirect("players", code)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def player(request: HttpRequest, code: str, player_id: int) -> HttpResponse:
    here = visit(request, code)
    row = get_object_or_404(here.event.players, pk=player_id)
    if request.method == "GET":
        form = PlayerForm(initial=vars(row), auto_id="sheet-%s")
        address = here.address
        return here.page("desk/sheets/player.html", held=row.entry_pass, address=address, form=form)
    if "remove" in request.POST:
        desk.remove_player(here.event.pk, row.pk)
        return plain_answer(here, _("Removed %(name)s.") % {"name": row.name})
    require_valid(form := PlayerForm(request.POST))
    desk.edit_player(here.event.pk, row.pk, **form.edits)
    if form.edits.get("pinned_seat") not in (None, row.pinned_seat) and here.event.current_game().chart:
        return plain_answer(here, _("Saved. The seating is published, so the pin counts from the next draw."))
    return plain_answer(here, _("Saved."))


def _their_chair(here: Visit, player: int | None) -> str:
    """To follow a sentence, once the seating is published."""
    game = here.event.current_game()
    places = chart.places if not game.started_at and (chart := game.chart) else {}
    if (place := places.get(player or 0)) is None:
        return ""
    tables = game.room(0).tables if game.room_data and game.uses_tables else ()
    pulled_up = any(table.label == place.table and table.seats < place.chair for table in tables)
    words = _("%(place)s: they pull that chair up.") if pulled_up else _("%(place)s.")
    if place.table and sum(other.table == place.table for other in places.values()) == 1:
        words = _("%(place)s. Nobody else sits there, so see that the table is set out.")
    return " " + words % {"place": place_words(place)}
