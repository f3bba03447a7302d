"""Taps, from the console, a judge or the table. Each gets an answer that says what it did."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.actions import play
from tournaments.actions.taps import Receipt, Tap, entry_with_key
from tournaments.errors import Outdated, Refused
from tournaments.forms.fields import Form
from tournaments.forms.taps import KeyForm, TurnsForm
from tournaments.live.lanes import TAPS
from tournaments.log.formats import entry_words
from tournaments.log.kinds import REWIND
from tournaments.models import Event, Role
from tournaments.models.reading import existing
from tournaments.screens.current import current_names
from tournaments.views.serving import served_in
from tournaments.views.visits import Visit, visit

STALE_AFTER_SECONDS = 600


def require_valid(form: Form) -> None:
    if not form.is_valid():
        raise Refused(form.first_error())


def tap_of(here: Visit, game_id: int) -> Tap:
    here.check_game(game_id)
    return keyed_tap(here, game_id)


def keyed_tap(here: Visit, game_id: int) -> Tap:
    """For an action that looks the game up itself."""
    here.check_pass(game_id)
    require_valid(form := KeyForm(here.request.POST))
    key, age = form.cleaned_data["key"], form.cleaned_data["age"] or 0
    if age > STALE_AFTER_SECONDS and not entry_with_key(game_id, key):
        words = _("A tap from %(minutes)d minutes ago was too old to count, and changed nothing.")
        raise Refused(words % {"minutes": age // 60})
    return Tap(here.event.pk, game_id, here.actor, key)


def answer(receipt: Receipt) -> HttpResponse:
    entry, names = receipt.entry, current_names(receipt.entry.game.event)
    message = entry_words(entry, names)
    if entry.undoes and entry.kind == REWIND:
        message = _("Undone: %(what)s") % {
            "what": entry_words(entry.game.log.get(number=entry.undoes), names)
        }
    if receipt.repeated:
        message = _("That tap had already arrived, and counts once: %(what)s") % {"what": message}
    result = "repeated" if receipt.repeated else "applied"
    return JsonResponse(
        {"result": result, "message": message, "version": receipt.version, "entry": entry.number}
    )


def plain_answer(here: Visit, message: str) -> HttpResponse:
    """For a tap that is no move in the game, and that does the same however often it arrives."""
    version = existing(Event.objects.only("version").filter(pk=here.event.pk)).version
    return JsonResponse({"result": "applied", "message": message, "version": version})


def outdated_answer(outdated: Outdated, sheet: HttpResponse) -> HttpResponse:
    return JsonResponse(
        {"result": "refused", "message": str(outdated), "sheet": sheet.content.decode()}, status=409
    )


@served_in(TAPS)
@require_POST
def done(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    tap = keyed_tap(here, game_id)
    require_valid(form := TurnsForm(request.POST))
    return answer(play.end_turns(tap, form.cleaned_data["turn"]))


@served_in(TAPS)
@require_POST
def pause(request: HttpRequest, code: str, role: str, game_id: int, paused: bool) -> HttpResponse:
    here = visit(request, code, role, only=[Role.ORGANIZER])
    return answer(play.set_paused(tap_of(here, game_id), paused))
