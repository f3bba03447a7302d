"""Someone is playing: the sheets that lead to the tap, and the question when it looks like a slip."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import catching_up
from tournaments.actions.reports import report_playing
from tournaments.actions.taps import refusals_in_words
from tournaments.errors import Moot, Refused, Unsure
from tournaments.forms.taps import SeenForm
from tournaments.live.lanes import STAFF, TAPS
from tournaments.screens.floor_map import FloorMap
from tournaments.screens.outlook import Outlook
from tournaments.screens.post import around, players_near
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, keyed_tap, plain_answer, require_valid, sheet_answer
from tournaments.views.visits import visit


@served_in(STAFF)
@require_safe
def seen_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    if not scene.cards:
        raise Refused(_("The game is over.") if scene.over else _("The app is not tracking turns."))
    asked = [player for player in scene.seats if str(player) == request.GET.get("near")]
    near = around(scene, asked) or players_near(scene, here.actor.judge_id)

    def rows(players: Iterable[int]) -> list[tuple[int, str, str, bool]]:
        playing = {card.player for card in scene.playing}
        return [(p, scene.names[p], scene.short_place(p), p in playing) for p in players]

    tables = scene.floor and FloorMap(scene, scene.floor, wide=False)
    return here.page(
        "sheets/seen.html", scene, nearby=rows(near), everyone=rows(scene.circle.living), map=tables
    )


@served_in(STAFF)
@require_safe
def player_sheet(request: HttpRequest, code: str, role: str, game_id: int, player: int) -> HttpResponse:
    """For one who was tapped on a map, or whose name tent was scanned."""
    here = visit(request, code, role)
    me = Outlook(here.started_scene(game_id), player)
    if not me.seated:
        raise Refused(_("That player has no seat in this game."))
    return here.page("sheets/one_player.html", me.scene, me=me)


@served_in(TAPS)
@require_POST
def seen(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    tap = keyed_tap(here, game_id)
    require_valid(form := SeenForm(request.POST))
    player, sure = here.actor.player_id or form.cleaned_data["player"] or 0, form.cleaned_data["sure"] or 0
    try:
        receipt = (
            report_playing(tap, bool(sure)) if here.actor.player_id else catching_up.see(tap, player, sure)
        )
    except Moot as moot:
        return plain_answer(here, str(moot))
    except Unsure as unsure:
        scene = here.started_scene(game_id)
        with refusals_in_words(scene.game):
            catch_up = catching_up.weigh(scene.circle, player)
        sheet = here.page(
            "sheets/catch_up.html",
            scene,
            question=unsure,
            catch_up=catch_up,
            may_reopen=catching_up.may_reopen(scene.game, here.actor),
            me=Outlook(scene, player),
        )
        return sheet_answer(unsure, sheet)
    if receipt is None:
        return plain_answer(here, _("A judge has been asked to confirm it. Play on."))
    return answer(receipt, undo=reverse("tap-take-back", args=[code, role, game_id, receipt.entry.number]))


@served_in(TAPS)
@require_POST
def take_back(request: HttpRequest, code: str, role: str, game_id: int, entry: int) -> HttpResponse:
    return answer(catching_up.take_back(keyed_tap(visit(request, code, role), game_id), entry))


@served_in(TAPS)
@require_POST
def reopen(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    require_valid(form := SeenForm(request.POST))
    player = here.actor.player_id or form.cleaned_data["player"] or 0
    return answer(catching_up.reopen_turn(keyed_tap(here, game_id), player))
