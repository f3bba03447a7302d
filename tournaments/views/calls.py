"""Judge calls, judges' breaks, and the notes that only staff see."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions import calls
from tournaments.actions.judges import set_resting
from tournaments.forms.hall import NoteForm
from tournaments.limits import CALLS
from tournaments.live.lanes import STAFF, TAPS
from tournaments.models import Role
from tournaments.presence import connected
from tournaments.views.serving import served_in
from tournaments.views.taps import plain_answer, require_valid, tap_of
from tournaments.views.visits import visit

NOTE_TAKERS = (Role.ORGANIZER, Role.JUDGE)
"""Not the table, whose link the players themselves hold."""


@served_in(TAPS)
@require_POST
def call(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    assert here.actor.player_id is not None
    CALLS.spend(request, here.actor.player_id)
    calls.call_judge(tap_of(here, game_id), here.actor.player_id)
    return plain_answer(here, _("A judge has been called."))


@served_in(TAPS)
@require_POST
def claim(request: HttpRequest, code: str, role: str, game_id: int, call_id: int) -> HttpResponse:
    here = visit(request, code, role)
    calls.claim_call(tap_of(here, game_id), call_id)
    return plain_answer(here, _("The call is yours. Tap Resolved when you are done."))


@served_in(TAPS)
@require_POST
def close(request: HttpRequest, code: str, role: str, game_id: int, call_id: int) -> HttpResponse:
    here = visit(request, code, role)
    calls.close_call(tap_of(here, game_id), call_id)
    return plain_answer(here, _("The call is closed."))


@served_in(TAPS)
@require_POST
def rest(request: HttpRequest, code: str, role: str, game_id: int, resting: bool) -> HttpResponse:
    here = visit(request, code, role, only=[Role.JUDGE])
    assert here.actor.judge_id is not None
    set_resting(tap_of(here, game_id).event_id, [here.actor.judge_id], resting)
    if not resting:
        return plain_answer(here, _("Welcome back."))
    if connected(here.event.judges.filter(resting=False).values_list("pk", flat=True)):
        return plain_answer(here, _("Your turns have gone to the others."))
    return plain_answer(here, _("No other judge is connected, so nobody has your turns. Tell the organizer."))


@served_in(STAFF)
@require_safe
def notes_sheet(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role, only=NOTE_TAKERS)
    scene = here.started_scene(game_id)
    notes = [
        (note, scene.names[note.player_id], note.at.astimezone(here.event.zone).strftime("%H:%M"))
        for note in here.event.notes.all()
    ]
    return here.page("sheets/notes.html", scene, form=NoteForm(None, scene), notes=notes)


@served_in(TAPS)
@require_POST
def note(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role, only=NOTE_TAKERS)
    scene = here.started_scene(game_id)
    require_valid(form := NoteForm(request.POST, scene))
    calls.add_note(tap_of(here, game_id), **form.cleaned_data)
    player = form.cleaned_data["player"]
    words = {"player": scene.names[player], "count": here.event.notes.filter(player=player).count()}
    return plain_answer(here, _("Noted. Notes on %(player)s so far: %(count)d.") % words)


@served_in(TAPS)
@require_POST
def withdraw_note(request: HttpRequest, code: str, role: str, game_id: int, note_id: int) -> HttpResponse:
    here = visit(request, code, role, only=[Role.ORGANIZER])
    calls.withdraw_note(tap_of(here, game_id), note_id)
    return plain_answer(here, _("The note is withdrawn."))
