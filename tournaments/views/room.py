"""The organizer's page for describing and drawing the room."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tournaments.actions.room import describe_room, edit_room, undo_room
from tournaments.actions.seats import draw_seats
from tournaments.errors import Refused, Unsure
from tournaments.forms.room import EDITS, EachTableForm, LayoutForm, TableForm
from tournaments.live.lanes import STAFF
from tournaments.room.spots import spots_of
from tournaments.screens.floor_plan import FloorPlan
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import require_valid
from tournaments.views.visits import Visit, visit


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def room(request: HttpRequest, code: str) -> HttpResponse:
    """With `ask`, a change that wipes a drawing or moves a published chair comes back as a question."""
    here = visit(request, code)
    scene, wanted = Scene.read(here.event), request.POST.get("save")
    described = scene.game.room(len(scene.seats))
    form = LayoutForm(request.POST if wanted in ("all", "next") else None, described)
    context = {"form": form, "tab": "room", **_editor(scene, request.GET.get("table", ""))}
    if wanted is None:
        return here.page("organizer/room.html", scene, 200, **context)
    try:
        if wanted == "each":
            require_valid(each := EachTableForm(request.POST, described))
            describe_room(here.event.pk, each.room())
        elif wanted not in ("all", "next", "suggestion", "none"):
            raise Refused(_("Nothing was saved. Reload the page and try again."))
        elif wanted != "next" or form.was_edited():
            _save(here, wanted, form, drawn=not form.is_pristine)
    except Refused as refused:
        if scene.started:
            raise
        context |= _objection(request, refused)
        return here.page("organizer/room.html", scene, 409 if "again" in context else 400, **context)
    if wanted == "next":
        draw_seats(here.event.pk, again=False)
    return redirect("seating" if wanted == "next" else "room", code)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, code: str) -> HttpResponse:
    """The editor's markup, after one change if it is a POST."""
    here, objection = visit(request, code), {}
    chosen = (request.POST or request.GET).get("table", "")
    do, sure = request.POST.get("do", ""), "ask" not in request.POST
    try:
        if do == "undo":
            undo_room(here.event.pk, sure=sure)
        elif do in EDITS:
            require_valid(form := EDITS[do](request.POST))
            chosen = form.chosen(edit_room(here.event.pk, form.edit, sure=sure))
    except Refused as refused:
        objection = _objection(request, refused)
    scene = Scene.read(here.event)
    editor = here.page("organizer/room_editor.html", scene, 200, **_editor(scene, chosen), **objection)
    return JsonResponse({"editor": editor.content.decode()})


def _save(here: Visit, wanted: str, form: LayoutForm, drawn: bool) -> None:
    if wanted not in ("suggestion", "none"):
        require_valid(form)
    sure = "ask" not in here.request.POST
    warning = _("This replaces the room that you changed table by table.") if drawn and not sure else ""
    new = form.room() if form.is_bound else None
    describe_room(here.event.pk, new, uses_tables=wanted != "none", sure=sure, warning=warning)


def _objection(request: HttpRequest, refused: Refused) -> dict[str, object]:
    """A question comes with the fields that say yes."""
    again = [(k, v) for k, v in request.POST.items() if k not in ("ask", "csrfmiddlewaretoken")]
    return {"objection": str(refused), **({"again": again} if isinstance(refused, Unsure) else {})}


def _editor(scene: Scene, chosen: str) -> dict[str, object]:
    room = scene.game.room(len(scene.seats))
    floor = None if scene.started else scene.floor
    return {
        "room": room,
        "chairs": len(room.order),
        "plan": FloorPlan(replace(room, chairs=floor.chairs if floor else {}), spots=spots_of(room)),
        "needed": len(floor.standing) if floor else 0,
        "table_form": TableForm.of(room, chosen),
    }
