"""The sheet and the tap for "Someone is out": pick a player, then confirm, seeing who scores."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

import scoring
from scoring import Departure
from seating import LEFT, RIGHT, reach
from seating.actions import Depart
from seating.ring import Side
from tournaments.actions.cover import followers
from tournaments.actions.play import record_departure, refuse_second_departure, scorers_of
from tournaments.actions.taps import refusals_in_words
from tournaments.errors import Outdated, Refused
from tournaments.forms.taps import DepartureForm
from tournaments.live.lanes import STAFF, TAPS
from tournaments.screens.post import post_of
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, outdated_answer, require_valid, tap_of
from tournaments.views.visits import Visit, visit
from tournaments.words.changes import judge_changes, marker_changes
from tournaments.words.phrases import CAUSES, named, points_words

MOST_NEARBY = 8


@dataclass(frozen=True)
class Choice:
    url: str
    name: str
    place: str


@served_in(STAFF)
@require_safe
def departure_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    """Every button on it asks for the sheet anew, so that what it shows is always what it would send."""
    here = visit(request, code, role)
    scene = here.started_scene(game_id)
    if scene.over:
        raise Refused(_("The game is over."))
    if "player" not in request.GET:
        return _pick_player(here, scene, ())
    require_valid(form := DepartureForm(request.GET))
    return _confirmation(here, scene, form.departure(), request.GET)


@served_in(TAPS)
@require_POST
def out(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    tap = tap_of(here, game_id)
    require_valid(form := DepartureForm(request.POST))
    try:
        return answer(record_departure(tap, form.departure(), request.POST.get("scorers", "")))
    except Outdated as outdated:
        sheet = _confirmation(here, here.started_scene(game_id), form.departure(), request.POST)
        return outdated_answer(outdated, sheet)


def _confirmation(here: Visit, scene: Scene, action: Depart, asked: QueryDict) -> HttpResponse:
    refuse_second_departure(scene.game, action.players)
    with refusals_in_words(scene.game):
        after, happened = scoring.apply(scene.melee, action)
    if "more" in asked:
        return _pick_player(here, scene, action.players)
    by_killer = scene.settings.scoring.credit == "killer"
    if by_killer and "by" not in asked and action.cause == "killed":
        return _pick_killer(here, scene, action)
    names, worth = scene.names, points_words(scene.settings.scoring.kill_points)
    busy, needed = (followers(scene.game, circle) for circle in (scene.circle, after.circle))
    consequences = [*marker_changes(scene.circle, after.circle, names), *judge_changes(busy, needed)]
    return here.page(
        "sheets/departure.html",
        scene,
        action=action,
        scorers=scorers_of(scene.game, action),
        who=named(action.players, names),
        scores=[
            (names[d.player], names.get(d.scorer or 0), worth) for d in happened if isinstance(d, Departure)
        ],
        consequences=[_("This ends the game.")] if after.circle.over else consequences,
        causes=[
            (cause, label, _url(here, scene, cause=cause, scores=None)) for cause, label in CAUSES.items()
        ],
        toggle_scores=_url(here, scene, scores=str(not action.scores)),
        more=_url(here, scene, more="1"),
        change_killer=_url(here, scene, by=None, cause="killed", scores=None) if by_killer else "",
    )


def _url(here: Visit, scene: Scene, add: int | None = None, **changes: str | None) -> str:
    query = (here.request.POST or here.request.GET).copy()
    for name, value in {"more": None, "key": None, "scorers": None, **changes}.items():
        query.pop(name, None)
        if value is not None:
            query[name] = value
    if add is not None:
        query.appendlist("player", str(add))
    sheet = reverse("sheet-out", args=[here.event.code, here.actor.role, scene.game.pk])
    return f"{sheet}?{query.urlencode()}"


def _around(scene: Scene, players: Iterable[int], first: Side) -> list[int]:
    """Those players and whoever is in their range, with the neighbours on one side first."""
    ring, players = scene.circle.ring, list(players)
    near = [ring.neighbour(player, first) for player in players] + players
    for player in players:
        seen = reach(scene.circle, player)
        near += [*seen.in_range, *seen.entering]
    return [player for player in dict.fromkeys(near) if ring.is_living(player)]


def _pick_player(here: Visit, scene: Scene, chosen: tuple[int, ...]) -> HttpResponse:
    def choices(players: Iterable[int]) -> list[Choice]:
        left = (player for player in players if player not in chosen)
        return [Choice(_url(here, scene, add=p), scene.names[p], scene.short_place(p)) for p in left]

    own = [card.flag_at for card in post_of(scene, here.actor.judge_id).cards]
    return here.page(
        "sheets/pick.html",
        scene,
        title=_("Who left with %(players)s?") % {"players": named(chosen, scene.names, 3)}
        if chosen
        else _("Who is out?"),
        nearby=choices(_around(scene, chosen or own, LEFT))[:MOST_NEARBY],
        everyone=choices(scene.circle.living),
    )


def _pick_killer(here: Visit, scene: Scene, action: Depart) -> HttpResponse:
    def choices(players: Iterable[int]) -> list[Choice]:
        others = (player for player in players if action.players != (player,))
        return [Choice(_url(here, scene, by=str(p)), scene.names[p], scene.short_place(p)) for p in others]

    return here.page(
        "sheets/pick.html",
        scene,
        title=_("Who took out %(players)s?") % {"players": named(action.players, scene.names, 3)},
        nearby=choices(_around(scene, action.players, RIGHT))[:MOST_NEARBY],
        everyone=choices(scene.circle.living),
        nobody=_url(here, scene, by=""),
    )
