"""The awards, and the hand-out list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from tournaments.desk.actions import prizes as actions
from tournaments.desk.forms.prizes import AwardForm, HandoutForm, PoolForm
from tournaments.live.lanes import STAFF
from tournaments.screens.scene import Scene
from tournaments.views.serving import served_in
from tournaments.views.taps import plain_answer, require_valid
from tournaments.views.visits import visit
from tournaments.words.phrases import number
from tournaments.words.prizes import award_words, goods_words, offer_words


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def prizes(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    scene = Scene.read(here.event)
    form = AwardForm(request.POST if "kind" in request.POST else None, scene.names)
    saved = {name: number(getattr(scene.event, name)) for name in PoolForm.base_fields}
    pool_form = PoolForm(request.POST if "pool_packs" in request.POST else None, initial=saved)
    if form.is_valid():
        actions.add_award(here.event.pk, **form.cleaned_data)
    elif pool_form.is_valid():
        actions.set_pool(here.event.pk, **pool_form.cleaned_data)
    elif "ante" in request.POST:
        actions.set_ante(here.event.pk, request.POST["ante"] == "True")
    elif request.POST.get("remove", "").isdecimal():
        actions.remove_award(here.event.pk, int(request.POST["remove"]))
    else:
        series = scene.series
        context = {
            "form": form,
            "pool_form": pool_form,
            "awards": [(a, award_words(a, scene.names), offer_words(a, series.pool)) for a in series.awards],
            "pool": goods_words(series.pool),
            "pool_given": series.pool_given,
        }
        return here.live_page("desk/prizes.html", "handouts", tab="prizes", **context)
    return redirect("prizes", code)


@served_in(STAFF)
@require_POST
def hand_out(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    require_valid(form := HandoutForm(request.POST))
    data = form.cleaned_data
    actions.hand_out(here.event.pk, data["player"], data["items"].split(), data["given"])
    return plain_answer(here, _("Ticked off.") if data["given"] else _("No longer ticked off."))
