"""The organizer's page for who sits where."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from seating.draw import first_seats, flaws
from tournaments.actions import seats
from tournaments.actions.players import pin_seat
from tournaments.forms.seating import ReseatForm
from tournaments.live.lanes import STAFF
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import require_valid
from tournaments.views.visits import visit
from tournaments.words.phrases import named


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def seating(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "POST":
        if "list-order" in request.POST:
            seats.seat_in_list_order(here.event.pk)
        else:
            seats.draw_seats(here.event.pk, again="again" in request.POST)
        return redirect("seating", code)
    scene = Scene.read(here.event)
    wishes = seats.wishes_for(scene.game)
    picked = next((seat for seat in scene.seating if str(seat[0]) == request.GET.get("pick")), None)
    context = {
        "picked": picked,
        "picked_seat": picked and scene.seat_numbers[picked[0]],
        "first_turns": {
            scene.seats[seat] for seat in first_seats(wishes.rules, len(scene.seats)) if scene.seats
        },
        "pins": wishes.pins,
        "flaws": {name: named(who, scene.names, 8) for name, who in vars(flaws(scene.seats, wishes)).items()},
    }
    return here.page("organizer/seating.html", scene, 200, tab="seating", **context)


@served_in(STAFF)
@require_POST
def reseat(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    require_valid(form := ReseatForm(request.POST))
    player, seat = form.cleaned_data["player"], form.cleaned_data["seat"]
    if "pin" in request.POST:
        pin_seat(here.event.pk, player, seat if seat > 0 else None)
    else:
        seats.reseat(here.event.pk, player, seat, swap=form.cleaned_data["swap"])
    return redirect("seating", code)
