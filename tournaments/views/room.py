"""The organizer's page for describing the room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from tournaments.actions.tables import describe_room
from tournaments.forms.room import EachTableForm, RoomForm
from tournaments.live.lanes import STAFF
from tournaments.screens.floor_map import FloorMap
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.visits import visit


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def room(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    scene, wanted = Scene.read(here.event), request.POST.get("save")
    described = scene.game.room(len(scene.seats))
    form = RoomForm(request.POST if wanted == "all" else None, described)
    each_form = EachTableForm(request.POST if wanted == "each" else None, described)
    filled = next((each for each in (form, each_form) if each.is_valid()), None)
    if filled or wanted in ("suggestion", "none"):
        describe_room(here.event.pk, filled.room() if filled else None, uses_tables=wanted != "none")
        return redirect("room", code)
    context = {
        "form": form,
        "each_form": each_form,
        "room": described,
        "chairs": len(described.order),
        "map": scene.floor and FloorMap(scene, scene.floor, wide=True),
    }
    return here.page("organizer/room.html", scene, 400 if wanted else 200, tab="room", **context)
