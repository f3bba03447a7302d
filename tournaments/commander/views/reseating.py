"""A latecomer joins, or someone goes home."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring import commander
from scoring.commander.reseating import pods_of_size
from seating.pods import POD_SIZE
from tournaments.actions.taps import Decision, refusals_in_words
from tournaments.commander import actions as pods
from tournaments.commander import forms, reseating
from tournaments.commander.attendance import free_players
from tournaments.commander.snapshot import PodAction, state_of
from tournaments.commander.views.visits import visit_pods
from tournaments.commander.words import going_home_lines
from tournaments.errors import Refused
from tournaments.live.lanes import STAFF, TAPS
from tournaments.models import Game
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, require_valid


@served_in(STAFF)
@require_safe
def join_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    scene, state = at.scene, at.running_state()
    threes = [scene.pod_at[index] for index in pods_of_size(state, POD_SIZE)]
    # An event that shortens its public names does not show its roster to whoever holds a table's code.
    free = [] if scene.event.short_names else [player.pk for player in free_players(scene.event)]
    return at.page(
        "sheets/join",
        form=forms.JoinForm(auto_id="sheet-%s"),
        threes=sorted(threes, key=lambda pod: (pod.index != at.pod, pod.stopped)),
        known=[scene.names.get(player, "") for player in dict.fromkeys([*state.gone, *free])],
        held=min(state.emblems.values()),
    )


@served_in(TAPS)
@require_POST
def join(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.JoinForm(request.POST))
    return answer(reseating.join(at.tap, **form.cleaned_data))


@served_in(STAFF)
@require_safe
def go_home_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    state = at.running_state()
    if (player := next((p for p in state.emblems if str(p) == request.GET.get("player")), None)) is None:
        return at.page("sheets/go_home", pods=sorted(at.scene.pods, key=lambda pod: pod.index != at.pod))
    with refusals_in_words(at.game):
        after, _outcomes = commander.apply(state, reseating.going_home(at.scene.game, player))
    changes = list(going_home_lines(after, at.scene.names))
    return at.page("sheets/go_home", player=player, changes=changes, basis=pods.seating_fingerprint(state))


@served_in(TAPS)
@require_POST
def go_home(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.NumberForm(request.POST))

    def decide(game: Game) -> Decision[PodAction]:
        if request.POST.get("basis") != pods.seating_fingerprint(state_of(game)):
            raise Refused(_("The pods have changed since, so nobody has gone home. Try it again."))
        return Decision(reseating.going_home(game, form.cleaned_data["number"]))

    return answer(pods.play(at.tap, decide))
