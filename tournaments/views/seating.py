"""The organizer's page for who sits where."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from seating.chart import Place, place_of
from seating.draw import first_seats, flaws
from tournaments.actions import publishing, seats
from tournaments.actions.players import pin_seat
from tournaments.errors import Refused
from tournaments.forms.seating import ReseatForm, ToldForm
from tournaments.live.lanes import STAFF
from tournaments.screens.circle_screens import SCREENS
from tournaments.screens.current import current_scene
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import require_valid
from tournaments.views.visits import visit
from tournaments.words.floor import place_words
from tournaments.words.phrases import named


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def seating(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "POST":
        with _refusals_on_the_page(request):
            _change(request, here.event.pk)
        return redirect("seating", code)
    scene = current_scene(here.event, here.audience(SCREENS["seating"]))
    assert isinstance(scene, Scene)
    wishes, starters = seats.wishes_for(scene.game), scene.starters
    picked = next((seat for seat in scene.seating if str(seat[0]) == request.GET.get("pick")), None)
    context = {
        "scene": scene,
        "picked": picked,
        "picked_seat": picked and scene.seats.index(picked[0]) + 1,
        "first_turns": {starters[seat] for seat in first_seats(wishes.rules, len(starters)) if starters},
        "pins": wishes.pins,
        "here": set(starters),
        "chairs": [] if scene.started else list(_chairs(scene)),
        "flaws": {name: named(who, scene.names, 8) for name, who in vars(flaws(scene.seats, wishes)).items()},
    }
    return here.live_page("organizer/seating.html", "seating", tab="seating", **context)


@served_in(STAFF)
@require_POST
def reseat(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    with _refusals_on_the_page(request):
        require_valid(form := ReseatForm(request.POST))
        data = form.cleaned_data
        player, seat = data["player"], data["seat"]
        if "pin" in request.POST:
            pin_seat(here.event.pk, player, seat if seat > 0 else None)
        elif data["empty"]:
            seats.give_empty_chair(here.event.pk, player, Place(data["table"], seat))
        else:
            seats.reseat(here.event.pk, player, seat, swap=data["swap"], other=data["other"])
    return redirect("seating", code)


def _change(request: HttpRequest, event_id: int) -> None:
    if "list-order" in request.POST:
        seats.seat_in_list_order(event_id)
    elif "registered" in request.POST:
        seats.seat_the_registered(event_id, request.POST["registered"] == "True")
    elif "put-back" in request.POST:
        publishing.put_everyone_back(event_id)
    elif "told" in request.POST:
        require_valid(form := ToldForm(request.POST))
        publishing.mark_as_told(event_id, form.cleaned_data["told"])
    else:
        seats.draw_seats(event_id, again="again" in request.POST)


@contextmanager
def _refusals_on_the_page(request: HttpRequest) -> Iterator[None]:
    """For htmx, which would put the refusal's own page in this one's place."""
    try:
        yield
    except Refused as refused:
        if "HX-Request" not in request.headers:
            raise
        messages.error(request, str(refused))


def _chairs(scene: Scene) -> Iterator[dict[str, object]]:
    """Round the circle. Only a published seating has empty ones that will stay so."""
    taken = {p: {"player": p, "name": scene.names[p], "number": scene.seat_numbers[p]} for p in scene.seats}
    if not (scene.published and scene.chart):
        yield from taken.values()
        return
    floor = scene.chart.floor(scene.game.chart_room(len(scene.seats)))
    sitters = {chair: player for player, chair in floor.chairs.items()}
    for chair in floor.order:
        place = place_of(chair, floor)
        yield taken[sitters[chair]] if chair in sitters else {"place": place, "words": place_words(place)}
