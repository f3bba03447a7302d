"""The organizer's page for a night of Commander MELEE, and its projector."""

from math import ceil

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scoring import commander
from scoring.commander.actions import CallTime
from tournaments.commander import night_actions, starting
from tournaments.commander.attendance import in_the_circle, running_games
from tournaments.commander.forms import ClockForm, DealForm, StartForm, TimeCallForm
from tournaments.commander.night_scene import NightScene
from tournaments.commander.scene import MOST_NAMED, PodScene
from tournaments.commander.screens import NIGHT_SCREENS
from tournaments.commander.snapshot import COMMANDER_MELEE
from tournaments.commander.watch_codes import WHOLE_NIGHT
from tournaments.errors import Refused, Unsure
from tournaments.live.frames import digests_of
from tournaments.live.lanes import PUBLIC, STAFF, Lane, lane_of
from tournaments.models import Game, Role
from tournaments.screens.current import current_scene
from tournaments.screens.regions import render_regions
from tournaments.views.downloads import spreadsheet
from tournaments.views.serving import served_in
from tournaments.views.spreadsheets import Cell
from tournaments.views.taps import require_valid
from tournaments.views.visits import Visit, visit
from tournaments.words.phrases import named


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def organize(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    form, question = StartForm(request.POST or None), ""
    if form.is_valid():
        draw, sure = form.cleaned_data["draw"], "sure" in request.POST
        try:
            game = starting.start_pods(here.event.pk, here.actor, form.names(), form.rules(), draw, sure)
        except Unsure as unsure:
            question = str(unsure)
        else:
            _say_it_started(here, game)
            return redirect("pods-organize", code)
    # The page's frame is the organizer's usual one, so its scene is not that of its regions.
    audience = here.audience(NIGHT_SCREENS["organize"], WHOLE_NIGHT)
    regions = render_regions(current_scene(here.event, audience), audience)
    context = {
        "form": form,
        "question": question,
        "deal_form": DealForm(auto_id="deal-%s"),
        "tab": "pods-organize",
        "screen": audience.screen,
        "regions": regions,
        "digests": digests_of(regions),
        "live": reverse("night-live-organize", args=[code]),
    }
    return here.page("commander/organize.html", None, 400 if form.is_bound else 200, **context)


@served_in(PUBLIC)
@require_safe
@never_cache
def projector(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code, Role.SPECTATOR)
    audience = here.audience(NIGHT_SCREENS["projector"], WHOLE_NIGHT)
    return here.page_for(audience, "commander/projector.html", reverse("night-live-projector", args=[code]))


def _by_screen(name: str, **_route: object) -> Lane:
    return lane_of(NIGHT_SCREENS[name].role)


@served_in(_by_screen)
@require_safe
@never_cache
def poll(request: HttpRequest, code: str, name: str) -> HttpResponse:
    here = visit(request, code, NIGHT_SCREENS[name].role)
    return here.poll(here.audience(NIGHT_SCREENS[name], WHOLE_NIGHT))


@served_in(STAFF)
@require_POST
def deal(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    require_valid(form := DealForm(request.POST))
    data = form.cleaned_data
    games = night_actions.deal(here.event.pk, here.actor, form.rules(), data["several"], data["minutes"])
    sentence = ngettext(
        "The game is dealt. Have a phone in each pod scan its code.",
        "The games are dealt. Have a phone in each pod scan its game's code.",
        len(games),
    )
    messages.success(request, sentence)
    return redirect("pods-organize", code)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def clock(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "GET":
        form = ClockForm(auto_id="sheet-%s", initial={"minutes": _minutes_left(here)})
        return here.page("commander/sheets/clock.html", form=form)
    require_valid(form := ClockForm(request.POST))
    night_actions.set_clock(here.event.pk, form.cleaned_data["minutes"])
    return redirect("pods-organize", code)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def call_time(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    if request.method == "GET":
        night = NightScene.read(here.event)
        if not (running := [scene for scene in night.running if not scene.state.time_called]):
            raise Refused(_("No game is waiting for time to be called."))
        ended = [commander.apply(scene.state, CallTime())[0] for scene in running]
        winners = [named(commander.winners(state), night.names, MOST_NAMED) for state in ended]
        return here.page("commander/sheets/call_time.html", night, games=zip(running, winners, strict=True))
    require_valid(form := TimeCallForm(request.POST))
    if form.cleaned_data["off"]:
        night_actions.call_off_time(here.event.pk, here.actor)
    else:
        night_actions.call_time(here.event.pk, here.actor, form.cleaned_data["game"])
    return redirect("pods-organize", code)


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def remove(request: HttpRequest, code: str, game_id: int) -> HttpResponse:
    """By id, since a removed game's number is used again."""
    here = visit(request, code)
    games = here.event.side_games(COMMANDER_MELEE).filter(pk=game_id)
    if request.method == "GET":
        return here.page(
            "commander/sheets/remove.html", PodScene.read(here.event, get_object_or_404(games).pk)
        )
    for game in games:
        night_actions.remove_game(game)
    messages.success(
        request, _("The game is removed. Names that were only in it can be removed under Players.")
    )
    return redirect("pods-organize", code)


@served_in(STAFF)
@require_safe
def standings(request: HttpRequest, code: str, kind: str) -> HttpResponse:
    scene = NightScene.read(visit(request, code).event)
    games = [_("Game %(number)d") % {"number": game.number} for game in scene.night.finished]
    rows: list[list[Cell]] = [[_("Place"), _("Player"), _("Points"), _("Knockouts"), *games]]
    for name, total in scene.night.rows:
        by_game: list[Cell] = ["" if points is None else points for points in total.by_game]
        rows.append([total.place, name, total.points, total.boosters, *by_game])
    return spreadsheet(rows, kind, scene.event, "-night")


def _minutes_left(here: Visit) -> int | None:
    timed = running_games(here.event).exclude(stop_time=None).first()
    if not timed or not timed.stop_at:
        return None
    return max(0, ceil((timed.stop_at - timezone.now()).total_seconds() / 60)) or None


def _say_it_started(here: Visit, game: Game) -> None:
    messages.success(here.request, _("The game has started. Have its players scan its code."))
    living = in_the_circle(here.event)
    if both := [player for player in game.seat_order() if player in living]:
        players = named(both, here.event.player_names(), MOST_NAMED)
        messages.warning(
            here.request, _("Also still in the Grand Melee: %(players)s.") % {"players": players}
        )
