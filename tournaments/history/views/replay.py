"""The public replay of a finished game."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.errors import Refused
from tournaments.history.replay import Replay
from tournaments.live.lanes import REPLAYS
from tournaments.models import Game, Role
from tournaments.models.reading import existing
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.visits import Visit, visit


@served_in(REPLAYS)
@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code, Role.SPECTATOR)
    shown = _finished(here)
    games = here.event.series().exclude(ended_at=None).values_list("number", flat=True)
    return here.page("history/replay.html", shown.scene, replay=shown, drawing=shown.drawing, games=games)


@served_in(REPLAYS)
@require_safe
def script(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(_finished(visit(request, code, Role.SPECTATOR)).script, "application/json")


@served_in(REPLAYS)
@require_safe
def story(request: HttpRequest, code: str, player: int) -> HttpResponse:
    here = visit(request, code, Role.SPECTATOR)
    shown = _finished(here)
    if player not in shown.scene.rows:
        raise Http404
    chapters = [(shown.clock(chapter.minute), chapter.words) for chapter in shown.story(player)]
    context = {"name": shown.names[player], "summary": shown.summary(player), "chapters": chapters}
    return here.page("history/story.html", shown.scene, 200, **context)


def _finished(here: Visit) -> Replay:
    games = here.event.series().exclude(ended_at=None)
    game = here.asked_for(games).values_list("pk", "version").last()
    if game is None:
        raise Refused(_("The replay is ready when the game is over."))
    names, awards = here.event.player_names(public=True), here.event.awards.values_list()
    return _replay(
        game[0],
        (
            here.event.code,
            here.event.pool(100),
            game,
            *names.items(),
            *awards,
            *games.values_list("pk", "version"),
        ),
    )


@lru_cache(maxsize=4)
def _replay(game_id: int, _all_that_it_shows: object) -> Replay:
    """A whole hall opens it at once, perhaps while the next game runs."""
    game = existing(Game.objects.filter(pk=game_id))
    return Replay(Scene.read(game.event, game.pk, public=True))
