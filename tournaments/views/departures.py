"""The sheet and the tap for "Someone is out": pick a player, then confirm, seeing who scores."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

import scoring
from scoring import Departure, Rescored
from seating import LEFT, RIGHT, reach
from seating.actions import Depart
from seating.ring import Side
from tournaments.actions.cover import followers
from tournaments.actions.departures import (
    as_it_happened,
    earliest_news,
    record_departure,
    refuse_second_departure,
    scorers_of,
)
from tournaments.actions.taps import entry_with_key, refusals_in_words
from tournaments.errors import Outdated, Refused
from tournaments.forms.taps import DepartureForm
from tournaments.live.lanes import STAFF, TAPS
from tournaments.screens.post import post_of
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import STALE_AFTER_SECONDS, answer, keyed_tap, require_valid, sheet_answer
from tournaments.views.visits import Visit, visit
from tournaments.words.changes import judge_changes, marker_changes
from tournaments.words.log import consequence_words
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
    if scene.over and "at" not in request.GET:
        raise Refused(_("The game is over."))
    if "player" not in request.GET:
        return _pick_player(here, scene, ())
    require_valid(form := DepartureForm(request.GET))
    return _confirmation(here, scene, form.departure(), form.cleaned_data["at"], request.GET)


@served_in(TAPS)
@require_POST
def out(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    here.check_game(game_id)
    tap = keyed_tap(here, game_id, ever=True)
    require_valid(form := DepartureForm(request.POST))
    waited = timezone.now() - tap.at if tap.at else timedelta()
    tap = replace(tap, at=form.cleaned_data["at"] or tap.at)
    try:
        if waited.total_seconds() > STALE_AFTER_SECONDS and not entry_with_key(game_id, tap.key):
            words = _("A tap from %(minutes)d minutes ago was too old to count. Check it and confirm again.")
            raise Outdated(words % {"minutes": waited.total_seconds() // 60})
        return answer(record_departure(tap, form.departure(), request.POST.get("scorers", "")))
    except Outdated as outdated:
        scene, departure = here.started_scene(game_id), form.departure()
        still_in = tuple(player for player in departure.players if player not in scene.melee.departures)
        sheet = _confirmation(
            here, scene, replace(departure, players=still_in or departure.players), tap.at, request.POST
        )
        return sheet_answer(outdated, sheet)


def _confirmation(
    here: Visit, scene: Scene, action: Depart, at: datetime | None, asked: QueryDict
) -> HttpResponse:
    """`at` is the time of an earlier tap that did not count, which it keeps."""
    refuse_second_departure(scene.game, action.players)
    action = as_it_happened(scene.game, action, earliest_news(scene.game, action, at))
    url = partial(_url, here, scene, at=at.isoformat() if at else None)
    with refusals_in_words(scene.game):
        after, happened = scoring.apply(scene.melee, action)
    if "more" in asked:
        return _pick_player(here, scene, action.players)
    by_killer = scene.settings.scoring.credit == "killer"
    if by_killer and "by" not in asked and action.cause == "killed":
        return _pick_killer(here, scene, action)
    names, worth = scene.names, points_words(scene.settings.scoring.kill_points)
    busy, needed = (followers(scene.game, circle) for circle in (scene.circle, after.circle))
    consequences = [
        *marker_changes(scene.circle, after.circle, names, scene.floor),
        *judge_changes(busy, needed),
    ]
    consequences += consequence_words([each for each in happened if isinstance(each, Rescored)], names, None)
    return here.page(
        "sheets/departure.html",
        scene,
        action=action,
        at=at,
        scorers=scorers_of(scene.game, action),
        who=named(action.players, names),
        scores=[
            (names[d.player], names.get(d.scorer or 0), worth) for d in happened if isinstance(d, Departure)
        ],
        consequences=[_("This ends the game.")] if after.circle.over else consequences,
        causes=[(cause, label, url(cause=cause, scores=None)) for cause, label in CAUSES.items()],
        toggle_scores=url(scores=str(not action.scores)),
        more=url(more="1"),
        change_killer=url(by=None, cause="killed", scores=None) if by_killer else "",
    )


def _url(here: Visit, scene: Scene, add: int | None = None, **changes: str | None) -> str:
    query = (here.request.POST or here.request.GET).copy()
    for name, value in {"more": None, "key": None, "age": None, "scorers": None, **changes}.items():
        query.pop(name, None)
        if value is not None:
            query[name] = value
    out = set(map(str, scene.melee.departures))
    query.setlist("player", [player for player in query.getlist("player") if player not in out])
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
