"""The demo's front page, and its doors into each role, which need no account or code."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from tournaments.live.lanes import DOOR
from tournaments.models import Role
from tournaments.practice.demo_event import ORGANIZER, demo_event
from tournaments.practice.demo_pods import latest_game
from tournaments.practice.demo_replay import finished_event
from tournaments.screens.scene import Scene
from tournaments.views.passes import enter
from tournaments.views.serving import served_in
from tournaments.views.visits import visit


@served_in(DOOR)
@require_safe
def front(request: HttpRequest) -> HttpResponse:
    here = visit(request, demo_event().code, Role.SPECTATOR)
    return here.live_page("practice/demo.html", "projector", address=here.address)


@served_in(DOOR)
@require_safe
def console(request: HttpRequest) -> HttpResponse:
    login(request, User.objects.get(username=ORGANIZER))
    return redirect("console", demo_event().code)


@served_in(DOOR)
@require_safe
def judge(request: HttpRequest) -> HttpResponse:
    """The phone of a judge who still has a marker, and the same one each time while they do."""
    scene = Scene.read(demo_event())
    working = [card.judge for card in scene.cards if card.judge] if scene.started else []
    if not (judges := working or scene.judges):
        return render(request, "join.html")
    return enter(request, max(judges, key=lambda judge: judge.entry_pass.used_at is not None).entry_pass)


@served_in(DOOR)
@require_safe
def player(request: HttpRequest) -> HttpResponse:
    scene = Scene.read(demo_event())
    still_in = scene.circle.living if scene.running else scene.seats
    return enter(request, scene.event.passes.get(player=still_in[0]))


@served_in(DOOR)
@require_safe
def pods(request: HttpRequest) -> HttpResponse:
    return enter(request, latest_game().passes.get())


@served_in(DOOR)
@require_safe
def replay(request: HttpRequest) -> HttpResponse:
    return redirect("replay", finished_event().code)


urlpatterns = [
    path("demo/replay/", replay, name="demo-replay"),
    path("demo/commander/", pods, name="demo-commander"),
    path("demo/player/", player, name="demo-player"),
    path("", front, name="demo"),
    path("demo/console/", console, name="demo-console"),
    path("demo/judge/", judge, name="demo-judge"),
]
