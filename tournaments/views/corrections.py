"""Undo and corrections: a form, then a preview, then a tap."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments.actions.corrections import Correction, correct, preview
from tournaments.actions.own_undo import is_own, undoable
from tournaments.errors import Outdated, Refused
from tournaments.forms import corrections as forms
from tournaments.forms import departures as departure_forms
from tournaments.forms import time_calls
from tournaments.forms.corrections import CORRECTIONS, CorrectionForm
from tournaments.forms.flags import FlagsForm
from tournaments.forms.tracking import RealMarkersForm, TrackTurnsForm
from tournaments.live.lanes import STAFF, TAPS, lane_of
from tournaments.models import Game, Role
from tournaments.screens.post import players_near, post_of
from tournaments.screens.scene import Scene
from tournaments.views.departures import Choice
from tournaments.views.errors import NotAdmitted
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, require_valid, sheet_answer, tap_of
from tournaments.views.visits import Visit, visit


@served_in(STAFF)
@require_safe
def menu(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role, only=[Role.ORGANIZER])
    scene = here.started_scene(game_id)
    circle, markers = scene.circle, scene.running and scene.settings.rules.markers
    offered: dict[type[CorrectionForm], bool] = {
        FlagsForm: markers,
        departure_forms.ReinstateForm: bool(circle.departed),
        departure_forms.AmendForm: bool(circle.departed),
        departure_forms.SomeoneElseForm: bool(circle.departed),
        departure_forms.LeftEarlierForm: len(circle.departed) + len(scene.melee.reseatings) > 1
        and bool(circle.departed),
        departure_forms.LastTurnDepartureForm: circle.ending == "time",
        forms.LatecomerForm: scene.running,
        forms.SwapForm: scene.running,
        forms.RenameForm: True,
        forms.AdjustPointsForm: True,
        forms.AddMarkerForm: markers,
        forms.RemoveMarkerForm: markers,
        forms.TakeBackExtraTurnForm: markers,
        time_calls.CallOffTimeForm: circle.ending == "time" or (scene.running and circle.time_called),
        time_calls.LastLapsForm: scene.running and not circle.time_called and not scene.settings.last_laps,
        RealMarkersForm: markers,
        TrackTurnsForm: scene.running and not markers,
        time_calls.EndGameForm: scene.running,
    }
    return here.page(
        "sheets/menu.html", scene, kinds=[(form.slug, form.title) for form, on in offered.items() if on]
    )


@served_in(lambda role, **_route: lane_of(role))
@require_safe
def undo_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    """The preview for undoing the likeliest tap, with other recent ones to choose instead."""
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    near = players_near(scene, here.actor.judge_id)
    lines = list(scene.log_lines(undoable(scene.game, here.actor, near)))
    if not lines or not (role == Role.ORGANIZER or is_own(lines[0].entry, here.actor)):
        return here.page("sheets/nothing_to_undo.html", scene, others=lines)
    form = forms.UndoForm(QueryDict(f"entry={lines[0].entry.number}"), scene, here.actor)
    return _preview(here, "undo", form, others=lines[1:])


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def correction_sheet(request: HttpRequest, code: str, role: str, game_id: int, kind: str) -> HttpResponse:
    """Changes nothing. A form with nothing to fill in goes straight to its preview."""
    here = visit(request, code, role)
    scene, shape = here.started_scene(game_id), _form_for(here, kind)
    if shape.pick and request.method == "GET" and not request.GET.get("player", "").isdecimal():
        return _pick_departure(here, scene, shape)
    own = post_of(scene, here.actor.judge_id).cards
    player = (
        int(request.GET["player"])
        if shape.pick and request.method == "GET"
        else own[0].player
        if own
        else None
    )
    blank = shape(None, scene, here.actor, initial={"player": player})
    if request.method == "GET" and blank.visible_fields():
        return here.page(shape.sheet, scene, form=blank, kind=kind)
    form = shape(request.POST if request.method == "POST" else request.GET, scene, here.actor)
    if "edit" in request.POST:
        return here.page(shape.sheet, scene, form=form, kind=kind)
    return _preview(here, kind, form)


@served_in(TAPS)
@require_POST
def confirm(request: HttpRequest, code: str, role: str, game_id: int, kind: str) -> HttpResponse:
    here = visit(request, code, role)
    shape = _form_for(here, kind)

    def plan(game: Game) -> Correction:
        require_valid(form := shape(request.POST, Scene.read(here.event, game.pk), here.actor))
        return form.correction()

    try:
        return answer(correct(tap_of(here, game_id), plan, request.POST.get("digest", "")))
    except Outdated as outdated:
        sheet = _preview(here, kind, shape(request.POST, here.started_scene(game_id), here.actor))
        return sheet_answer(outdated, sheet)


def _pick_departure(here: Visit, scene: Scene, shape: type[CorrectionForm]) -> HttpResponse:
    latest_first = sorted(scene.melee.departures.values(), key=lambda departure: -departure.order)
    choices = [
        Choice(
            f"{here.request.path}?player={each.player}",
            scene.names[each.player],
            scene.short_place(each.player),
        )
        for each in latest_first
    ]
    return here.page("sheets/pick.html", scene, title=shape.pick, everyone=choices)


def _form_for(here: Visit, kind: str) -> type[CorrectionForm]:
    if kind not in CORRECTIONS:
        raise Http404
    if here.actor.role not in CORRECTIONS[kind].roles:
        raise NotAdmitted(Role.ORGANIZER)
    return CORRECTIONS[kind]


def _preview(here: Visit, kind: str, form: CorrectionForm, **context: object) -> HttpResponse:
    problem = ""
    if form.is_valid():
        try:
            context["lines"] = form.undoing()
            context["preview"] = preview(form.scene.game, form.correction())
        except Refused as refused:
            problem = str(refused)
    else:
        problem = form.first_error()
    if problem and form.visible_fields():
        if not form.errors:
            form.add_error(None, problem)
        return here.page(form.sheet, form.scene, 400, form=form, kind=kind)
    status = 409 if problem else 200
    return here.page(
        "sheets/preview.html", form.scene, status, form=form, kind=kind, problem=problem, **context
    )
