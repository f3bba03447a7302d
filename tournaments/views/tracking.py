"""Who tracks the turns, and judges' answers when the organizer asks who holds a real marker."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import tracking
from tournaments.forms.taps import HoldersForm
from tournaments.forms.tracking import TRACKERS, RealMarkersForm, TrackerForm
from tournaments.live.lanes import STAFF, TAPS
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import keyed_tap, plain_answer, require_valid
from tournaments.views.visits import visit


def tracker_context(scene: Scene) -> dict[str, object]:
    """For templates/organizer/tracker.html."""
    players = scene.circle.ring.living_count if scene.started else len(scene.seats)
    markers, judges = (
        scene.settings.rules.markers_for(players),
        sum(not judge.resting for judge in scene.judges),
    )
    chosen = "players" if scene.game.staffing(judges, markers)[1] else "judges"
    if not scene.settings.rules.markers and scene.game.found_holders is None:
        chosen = "real"
    suggested = tracking.suggested_tracker(markers, judges)
    return {
        "trackers": TRACKERS,
        "tracker": chosen,
        "tracker_label": TRACKERS[chosen][0],
        "suggested": suggested,
        "suggested_label": TRACKERS[suggested][0],
        "markers": markers,
        "on_duty": judges,
    }


@served_in(STAFF)
@require_POST
def choose(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    require_valid(form := TrackerForm(request.POST))
    tracking.choose_tracker(here.event.pk, tracker := form.cleaned_data["tracker"])
    scene = Scene.read(here.event)
    if scene.running and tracker == "real" and not scene.real_markers:
        sheet = reverse("sheet-correct", args=[code, here.actor.role, scene.game.pk, RealMarkersForm.slug])
        return redirect(f"{reverse('console', args=[code])}#{sheet}")
    if scene.game.found_holders is not None:
        return redirect("console", code)
    return redirect("judges", code)


@served_in(STAFF)
@require_safe
def holders_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    own = set(scene.players_by_judge.get(here.actor.judge_id or 0) or scene.circle.living)
    ticked = (scene.game.found_holders or {}).get(str(here.actor.judge_id or 0), [])
    return here.page(
        "sheets/holders.html", scene, seats=[s for s in scene.seating if s[0] in own], ticked=ticked
    )


@served_in(TAPS)
@require_POST
def holders(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    require_valid(form := HoldersForm(request.POST))
    tracking.name_holders(keyed_tap(here, game_id), form.cleaned_data["holder"])
    return plain_answer(here, _("Thank you. The organizer has your answer."))
