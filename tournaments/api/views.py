"""The API's routes. It reads no cookie, so other sites' pages may read it and gain nothing by posting."""

from collections.abc import Callable
from functools import lru_cache, wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from pydantic import ValidationError

from tournaments.access import Actor, bearer
from tournaments.actions.taps import Tap
from tournaments.api import shapes
from tournaments.api.actions import REQUESTS
from tournaments.api.stream import STREAM
from tournaments.history.records.json_text import to_json
from tournaments.history.records.reading import problem_words
from tournaments.history.records.writing import write_record
from tournaments.live.lanes import PUBLIC, TAPS
from tournaments.models import Game, Role
from tournaments.models.reading import existing
from tournaments.screens.current import current_scene
from tournaments.screens.scene import Scene
from tournaments.views.errors import refusal
from tournaments.views.serving import served_in
from tournaments.views.taps import answer
from tournaments.views.visits import Visit, visit


def endpoint(method: str) -> Callable[[Callable[[Visit], HttpResponse]], Callable[..., HttpResponse]]:
    def decorate(view: Callable[[Visit], HttpResponse]) -> Callable[..., HttpResponse]:
        @csrf_exempt
        @never_cache
        @wraps(view)
        def checked(request: HttpRequest, code: str) -> HttpResponse:
            if request.method != method:
                response = refusal(request, _("This takes %(method)s.") % {"method": method}, 405)
                response["Allow"] = method
                return response
            try:
                return view(visit(request, code, Role.SPECTATOR))
            except Http404:
                return refusal(request, _("There is no such event."), 404)

        return checked

    return decorate


@served_in(PUBLIC)
@endpoint("GET")
def state(here: Visit) -> HttpResponse:
    scene = _scene(here)
    return _json(f'{{"version": {scene.event.version}, "state": {shapes.state_text(scene)}}}')


@served_in(PUBLIC)
@endpoint("GET")
def standings(here: Visit) -> HttpResponse:
    return _json(to_json(shapes.standings(_scene(here))))


@served_in(PUBLIC)
@endpoint("GET")
def record(here: Visit) -> HttpResponse:
    public = _bearer(here) is None
    if public and "Authorization" in here.request.headers:
        return _no_token(here)
    game = here.played_scene().game
    return _json(_record(game.pk, public, (here.event.code, here.event.layout_version, game.version)))


@served_in(TAPS)
@endpoint("POST")
def actions(here: Visit) -> HttpResponse:
    if (actor := _bearer(here)) is None:
        return _no_token(here)
    try:
        asked = REQUESTS.validate_json(here.request.body)
    except ValidationError as failure:
        return refusal(here.request, problem_words(failure, within=1), 400)
    game = existing(here.event.series().only("event").filter(number=asked.game)).pk
    Visit(here.request, here.event, actor).check_pass(game)
    return answer(asked.perform(Tap(here.event.pk, game, actor, asked.key)))


def _scene(here: Visit) -> Scene:
    scene = current_scene(here.event, here.audience(STREAM)).for_the_public
    assert isinstance(scene, Scene)
    return scene


def _bearer(here: Visit) -> Actor | None:
    scheme, _space, token = here.request.headers.get("Authorization", "").partition(" ")
    return bearer(here.event, token.strip()) if scheme.lower() == "bearer" else None


def _no_token(here: Visit) -> HttpResponse:
    response = refusal(
        here.request, _("Send a judge's or the table's token for this event, as a Bearer."), 401
    )
    response["WWW-Authenticate"] = "Bearer"
    return response


def _json(text: str) -> HttpResponse:
    return HttpResponse(text, "application/json")


@lru_cache(maxsize=4)
def _record(game_id: int, public: bool, _all_that_it_holds: object) -> str:
    return write_record(existing(Game.objects.filter(pk=game_id)), public)
