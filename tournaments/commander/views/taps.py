"""Taps on the pod screen, and the sheets that lead to them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring import commander
from scoring.commander import actions
from scoring.commander.relocation import may_cross
from seating.actions import EndGame
from seating.pods import pod_of
from tournaments.actions.taps import Decision, refusals_in_words
from tournaments.commander import actions as pods
from tournaments.commander import forms
from tournaments.commander.checklists import checklists
from tournaments.commander.knockout_sheet import KnockoutSheet
from tournaments.commander.snapshot import PodAction
from tournaments.commander.undo import plan, preview, undoable
from tournaments.commander.views.visits import visit_pods
from tournaments.commander.words import letter
from tournaments.errors import Refused
from tournaments.live.lanes import STAFF, TAPS
from tournaments.models import Game
from tournaments.views.serving import served_in
from tournaments.views.taps import answer, require_valid
from tournaments.words.phrases import named

FEW_PODS = 5
"""The buttons for more would push the rest of More off a phone that has chosen its pod already."""


@served_in(TAPS)
@require_POST
def count(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.CountForm(request.POST))
    return answer(pods.count(at.tap, form.count(), form.cleaned_data["relocations"]))


@served_in(STAFF)
@require_safe
def counters_sheet(request: HttpRequest, code: str, number: int, player: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    state = at.scene.state
    if player not in state.counters:
        raise Http404
    if player in state.gone:
        raise Refused(_("%(player)s has gone home.") % {"player": at.scene.names[player]})
    index, damage = pod_of(state.pods, player), state.counters[player].damage
    opponents = dict.fromkeys(
        [
            *(p for p in state.pods[index].seated if p != player),
            *sorted(damage.keys() & state.counters.keys()),
        ]
    )
    return at.page(
        "sheets/counters",
        pod=index,
        tile=next(tile for tile in at.scene.pod_at[index].tiles if tile.player == player),
        dealers=[(by, at.scene.names[by], damage.get(by, (0, 0))) for by in opponents],
        partners=any(pair[1] for pair in [state.counters[player].tax, *damage.values()]),
    )


@served_in(TAPS)
@require_POST
def next_turn(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    return answer(pods.next_turn(at.tap, request.POST.get("turn", "")))


@served_in(STAFF)
@require_safe
def knockout_sheet(request: HttpRequest, code: str, number: int, pod: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    state, report = at.running_state(), None
    if pod >= len(state.pods):
        raise Http404
    if pod not in state.in_play:
        raise Refused(_("The pods have changed since. Check the screen."))
    fingerprint = pods.pause_fingerprint(state, pod)
    # Choices made before another phone's knockout would replace it, so the sheet starts again from that.
    overtaken = request.GET.get("basis", fingerprint) != fingerprint
    if "turn" in request.GET and not overtaken:
        require_valid(form := forms.ReportForm(request.GET))
        report = form.report()
        named_players = {report.turn, *(p for each in report.out for p in (each.player, each.by) if p)}
        if not named_players <= set(state.pods[pod].order):
            raise Refused(_("The pods have changed since. Check the screen."))
    sheet = KnockoutSheet(at.scene, pod, report)
    if victim := next((p for p in state.counters if str(p) == request.GET.get("victim")), None):
        sheet.include(victim)
    return at.page("sheets/knockout", sheet=sheet, pod=at.scene.pod_at[pod], overtaken=overtaken)


@served_in(TAPS)
@require_POST
def report(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.ReportForm(request.POST))
    return answer(pods.report(at.tap, form.report(), request.POST.get("basis", "")))


@served_in(STAFF)
@require_safe
def die_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    for pause in at.scene.pauses:
        if at.pod in (None, *(pod.index for pod in pause.pods)):
            return at.page("sheets/die", pause=pause)
    raise Refused(_("Nobody is out, so there is nothing to roll for."))


@served_in(TAPS)
@require_POST
def relocate(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.RelocateForm(request.POST))
    fingerprint = request.POST.get("basis", "")
    return answer(pods.relocate(at.tap, form.cleaned_data["turn"], form.rolled(), fingerprint))


@served_in(STAFF)
@require_safe
def relocation_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    state, names = at.scene.state, at.scene.names
    latest = state.latest if at.pod is None else state.latest_in(at.pod)
    if "number" in request.GET:
        latest = next((r for n, r in state.relocations.items() if str(n) == request.GET["number"]), None)
    if state.over or latest is None:
        raise Refused(_("Nobody has to move."))
    draws = [
        [(names[player], player in latest.action.drawn) for player in may_cross(pod, latest.action.out)]
        for pod in latest.before.pods
        if set(pod.order) & set(latest.action.drawn)
    ]
    crossing = named((fate.player for fate in latest.fates if fate.seat_of), names)
    concerned = [index for index in latest.pause if at.pod not in latest.pause or index == at.pod]
    return at.page(
        "sheets/relocation",
        relocation=latest,
        entry=at.scene.relocation_entries[latest.number][0],
        pod=at.pod,
        crossing=crossing,
        draws=draws,
        going_on=[(letter(i), names[state.pods[i].order[0]]) for i in concerned if i in state.in_play],
        checklists=checklists(state, latest, names, at.pod if at.pod in latest.pause else None),
    )


@served_in(TAPS)
@require_POST
def play_now(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.NumberForm(request.POST))
    return answer(pods.play(at.tap, lambda _game: Decision(actions.PlayNow(form.cleaned_data["number"]))))


@served_in(STAFF)
@require_safe
def undo_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    lines = list(at.scene.log_lines(undoable(at.game, at.pod)))
    if not lines:
        raise Refused(
            _("There is nothing to undo.")
            if at.pod is None
            else _("This pod has nothing that can be undone.")
        )
    chosen = next((line for line in lines if str(line.entry.number) == request.GET.get("number")), lines[0])
    changes = preview(at.game, plan(at.game, chosen.entry.number))
    others = [line for line in lines if line is not chosen]
    return at.page("sheets/undo", line=chosen, preview=changes, others=others, pod=at.pod)


@served_in(TAPS)
@require_POST
def undo(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.NumberForm(request.POST))

    def decide(game: Game) -> Decision[PodAction]:
        decision = plan(game, form.cleaned_data["number"])
        if preview(game, decision).digest != request.POST.get("digest"):
            raise Refused(_("The game moved on, so nothing was changed. Tap Undo again."))
        return decision

    return answer(pods.play(at.tap, decide))


@served_in(STAFF)
@require_safe
def more_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    return at.page("sheets/more", shows_last=at.pod is not None and len(at.scene.pods) > FEW_PODS)


@served_in(STAFF)
@require_safe
def share_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    return at.page("sheets/share", address=at.here.address)


@served_in(STAFF)
@require_safe
def end_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    with refusals_in_words(at.game):
        ended, _outcomes = commander.apply(at.scene.state, EndGame())
    return at.page("sheets/end", winners=named(commander.winners(ended), at.scene.names))


@served_in(TAPS)
@require_POST
def end(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    return answer(pods.play(at.tap, lambda _game: Decision(EndGame())))


@served_in(STAFF)
@require_safe
def rename_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    if not (players := pods.may_rename(at.game)):
        raise Refused(_("These names are on the event's list, so only the organizer can change them."))
    return at.page("sheets/rename", form=forms.RenameForm(None, players, at.scene.names))


@served_in(TAPS)
@require_POST
def rename(request: HttpRequest, code: str, number: int) -> HttpResponse:
    at = visit_pods(request, code, number)
    require_valid(form := forms.RenameForm(request.POST, at.scene.state.emblems, at.scene.names))
    return answer(pods.rename(at.tap, **form.cleaned_data))
