"""The Tables sheet: a plan to confirm or postpone, other tables to free, and moves by hand."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from seating import Floor, Reason, Refusal
from seating.checklist import TickOff
from seating.floor import Moved
from seating.moves import MovePlayers, free_chairs, move_players
from seating.table_plans import best_drop, leaves_a_hole, plan_drop, tables_that_can_go
from tournaments.actions import tables
from tournaments.actions.taps import refusals_in_words
from tournaments.errors import Outdated, Refused
from tournaments.forms.taps import MovesForm, TablePolicyForm, TickOffForm
from tournaments.live.lanes import STAFF, TAPS
from tournaments.screens.plans import moves_to_come, plan_title, steps
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, keyed_tap, plain_answer, require_valid, sheet_answer, tap_of
from tournaments.views.visits import Visit, visit
from tournaments.words.floor import move_words, tables_words

MOST_OTHER_TABLES = 6


@served_in(STAFF)
@require_safe
def tables_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    floor, asked = _floor(scene), request.GET
    if "by-hand" in asked:
        return _by_hand(here, scene, floor)
    plan = scene.due_plan
    if "move" in asked:
        require_valid(form := MovesForm(asked))
        plan = form.plan()
    elif "free" in asked:
        can_go = {str(table): table for table in tables_that_can_go(floor, scene.circle.living)}
        if chosen := can_go.get(asked["free"]):
            plan = plan_drop(floor, scene.circle.living, chosen)
        elif (plan := best_drop(floor, scene.circle.living)) is None:
            raise Refused(_("No table can go yet: the players who are still in would not fit at the others."))
    return _plan_sheet(here, scene, plan, by_hand="move" in asked)


@served_in(TAPS)
@require_POST
def move(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    tap = tap_of(here, game_id)
    require_valid(form := MovesForm(request.POST))
    try:
        receipt = tables.confirm_moves(tap, form.plan(), request.POST.get("basis", ""))
        return answer(receipt, message=_("Confirmed. The steps are on the checklist."))
    except Outdated as outdated:
        scene = here.started_scene(game_id)
        plan = scene.due_plan or (best_drop(_floor(scene), scene.circle.living) if form.plan().drop else None)
        return sheet_answer(outdated, _plan_sheet(here, scene, plan))


@served_in(TAPS)
@require_POST
def postpone(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    tables.postpone(tap_of(here, game_id), request.POST.get("basis", "")[:16])
    return plain_answer(here, _("Postponed until someone else leaves. It stays under Tables."))


@served_in(STAFF)
@require_safe
def checklist_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    tables = [scene.checklist.table(number) for number in scene.checklist.clearing] if scene.checklist else []
    return here.page("sheets/checklist.html", scene, tables=tables)


@served_in(TAPS)
@require_POST
def tick_off(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    tap = keyed_tap(visit(request, code, role), game_id)
    require_valid(form := TickOffForm(request.POST))
    return answer(
        tables.tick_steps_off(tap, TickOff(form.cleaned_data["move"], tuple(form.cleaned_data["table"])))
    )


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def policy(request: HttpRequest, code: str) -> HttpResponse:
    """When tables go, with what each choice costs from here."""
    here = visit(request, code)
    if request.method == "POST":
        require_valid(form := TablePolicyForm(request.POST))
        tables.free_tables_early(here.event.pk, form.cleaned_data["early"])
        return plain_answer(here, _("Saved."))
    scene = Scene.read(here.event)
    floor, living = _floor(scene), scene.circle.living if scene.started else scene.seats
    fewest, early = (moves_to_come(floor, living, early) for early in (False, True))
    return here.page("sheets/table_policy.html", scene, fewest=fewest, early=early)


def _floor(scene: Scene) -> Floor:
    with refusals_in_words(scene.game):
        if scene.floor is None or scene.over:
            raise Refusal(Reason.GAME_OVER if scene.over else Reason.NO_TABLES)
        return scene.floor


def _plan_sheet(here: Visit, scene: Scene, plan: MovePlayers | None, by_hand: bool = False) -> HttpResponse:
    floor = _floor(scene)
    costs = tables_that_can_go(floor, scene.circle.living)
    others = sorted((cost, table) for table, cost in costs.items() if not plan or table != plan.drop)
    context: dict[str, object] = {
        "plan": plan,
        "others": [(floor.table(table), cost) for cost, table in others[:MOST_OTHER_TABLES]],
    }
    if plan:
        with refusals_in_words(scene.game):
            planned = steps(scene, floor, move_players(floor, scene.circle, plan)[1])
        context.update(
            title=_("Move by hand") if by_hand else plan_title(plan, floor),
            steps=planned,
            good_moment=scene.circle.paused or not any(step.wait_for for step in planned),
            tables=(carried := floor.carried_away(plan.dropped)) and tables_words(carried, floor),
            slide=leaves_a_hole(floor, plan.dropped),
        )
    return here.page("sheets/tables.html", scene, 200, **context)


def _by_hand(here: Visit, scene: Scene, floor: Floor) -> HttpResponse:
    """A player can move alone only into the empty chairs beside them."""
    choices = [
        (
            f"{player}:{chair.table}:{chair.number}",
            move_words(Moved(player, floor.chairs[player], chair), floor, scene.names),
        )
        for player in scene.circle.living
        for chair in free_chairs(floor, scene.circle, player)
    ]
    return here.page("sheets/move_by_hand.html", scene, choices=choices)
