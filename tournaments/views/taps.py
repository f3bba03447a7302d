"""Taps, from the console, a judge or the table. Each gets an answer that says what it did."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from tournaments.actions import play
from tournaments.actions.taps import Receipt, Tap, entry_with_key, paused_since
from tournaments.errors import Refused, Unsure
from tournaments.forms.fields import Form
from tournaments.forms.taps import KeyForm, TurnsForm
from tournaments.live.lanes import TAPS
from tournaments.log.formats import entry_words, undoing_words
from tournaments.log.kinds import REWIND
from tournaments.models import Event, Role
from tournaments.models.reading import existing
from tournaments.screens.current import current_names
from tournaments.views.serving import served_in
from tournaments.views.visits import Visit, visit

STALE_AFTER_SECONDS = 600
PROMPT_SECONDS = 0.3
"""A tap that is younger happened just now."""
OWN_TAPS = {
    "done": gettext_lazy("Your turn is over."),
    "seen": gettext_lazy("The markers have caught up with you."),
    "minute": gettext_lazy("You have one more minute."),
    "tick-off": gettext_lazy("Thank you for moving."),
}
"""What a player is told, by the kind of entry."""


def require_valid(form: Form) -> None:
    if not form.is_valid():
        raise Refused(form.first_error())


def tap_of(here: Visit, game_id: int) -> Tap:
    here.check_game(game_id)
    return keyed_tap(here, game_id)


def keyed_tap(here: Visit, game_id: int, *, ever: bool = False) -> Tap:
    """For an action that looks the game up itself. With `ever`, it is the caller who judges an old tap."""
    here.check_pass(game_id)
    require_valid(form := KeyForm(here.request.POST))
    key, age = form.cleaned_data["key"], form.cleaned_data["age"] or 0
    at = timezone.now() - timedelta(seconds=age) if age >= PROMPT_SECONDS else None
    if at and age > STALE_AFTER_SECONDS:
        age -= paused_since(game_id, at).total_seconds()
    if age > STALE_AFTER_SECONDS and not ever and not entry_with_key(game_id, key):
        words = _("A tap from %(minutes)d minutes ago was too old to count, and changed nothing.")
        raise Refused(words % {"minutes": age // 60})
    return Tap(here.event.pk, game_id, here.actor, key, at)


def answer(receipt: Receipt, **more: object) -> HttpResponse:
    entry, names = receipt.entry, current_names(receipt.entry.game.event)
    message = entry_words(entry, names)
    if entry.role == Role.PLAYER and entry.kind in OWN_TAPS:
        message = str(OWN_TAPS[entry.kind])
    elif entry.undoes and entry.kind == REWIND:
        message = undoing_words(entry, names)
    if receipt.repeated:
        message = _("That tap had already arrived, and counts once: %(what)s") % {"what": message}
    result = "repeated" if receipt.repeated else "applied"
    return JsonResponse(
        {"result": result, "message": message, "version": receipt.version, "entry": entry.number, **more}
    )


def plain_answer(here: Visit, message: str) -> HttpResponse:
    """For a tap that is no move in the game, and that does the same however often it arrives."""
    version = existing(Event.objects.only("version").filter(pk=here.event.pk)).version
    return JsonResponse({"result": "applied", "message": message, "version": version})


def sheet_answer(refused: Refused, sheet: HttpResponse) -> HttpResponse:
    """A refusal with the sheet that puts it right, or that asks whether it was meant."""
    return JsonResponse(
        {
            "result": "refused",
            "message": str(refused),
            "sheet": sheet.content.decode(),
            "asks": isinstance(refused, Unsure),
        },
        status=409,
    )


@served_in(TAPS)
@require_POST
def done(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    tap = keyed_tap(here, game_id)
    require_valid(form := TurnsForm(request.POST))
    turns = form.cleaned_data["turn"]
    try:
        return answer(play.end_turns(tap, turns, sure=not form.cleaned_data["ask"]))
    except Unsure as unsure:
        sheet = here.page(
            "sheets/only_just_begun.html", here.started_scene(game_id), question=unsure, turns=turns
        )
        return sheet_answer(unsure, sheet)


@served_in(TAPS)
@require_POST
def pause(request: HttpRequest, code: str, role: str, game_id: int, paused: bool) -> HttpResponse:
    here = visit(request, code, role, only=[Role.ORGANIZER])
    return answer(play.set_paused(tap_of(here, game_id), paused))
