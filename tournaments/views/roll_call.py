"""The roll call, from a judge's phone or the Start page."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.actions.publishing import publish
from tournaments.actions.roll_call import call_the_roll
from tournaments.errors import Refused
from tournaments.forms.seating import RollCallForm
from tournaments.live.lanes import STAFF, TAPS
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import plain_answer, require_valid, tap_of
from tournaments.views.visits import visit
from tournaments.words.phrases import named


@served_in(STAFF)
@require_safe
def sheet(request: HttpRequest, code: str, role: str, game_id: int, table: int) -> HttpResponse:
    here = visit(request, code, role)
    here.check_game(game_id)
    publish(here.event.pk)
    scene = Scene.read(here.event, game_id)
    found = next((each for each in scene.roll_call if each.number == table), None)
    if found is None:
        raise Refused(_("That table has no roll call any more."))
    return here.page("sheets/roll_call.html", scene, table=found)


@served_in(TAPS)
@require_POST
def call(request: HttpRequest, code: str, role: str, game_id: int) -> HttpResponse:
    here = visit(request, code, role)
    require_valid(form := RollCallForm(request.POST))
    call_the_roll(tap_of(here, game_id), **form.cleaned_data)
    scene = Scene.read(here.event, game_id)
    left_out = [p for p in form.cleaned_data["empty"] if p in scene.names and p not in scene.seat_numbers]
    sentences = [
        _("Left out: %(players)s.") % {"players": named(left_out, scene.names, 4)}
        if left_out
        else _("Table called."),
        *(
            _("%(player)s now sits at %(place)s.") % {"player": name, "place": scene.place(player)}
            for player, name, _known in scene.reseated
            if player in form.cleaned_data["away"]
        ),
    ]
    return plain_answer(here, " ".join(sentences))
