"""Choosing the rules, and the sheet that explains them to players."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from tournaments.actions.events import change_settings
from tournaments.forms.events import RulesForm
from tournaments.game_settings import for_new_event
from tournaments.live.lanes import PUBLIC, STAFF
from tournaments.models import Role
from tournaments.screens.scene import Scene
from tournaments.views.errors import HtmxRequest
from tournaments.views.serving import served_in
from tournaments.views.visits import visit
from tournaments.words import rules as words
from tournaments.words.phrases import minutes
from tournaments.words.time_calls import ending_words


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def rules(request: HtmxRequest, code: str) -> HttpResponse:
    """An htmx request only tries the settings out, for the sentence that says what they mean."""
    here = visit(request, code)
    scene = Scene.read(here.event)
    form = RulesForm(request.POST or None, here.event.name, scene.settings, started=scene.started)
    settings = form.settings() if form.is_valid() else None if form.is_bound else scene.settings
    if request.htmx.trigger_name == "preset" and (preset := form.cleaned_data.get("preset")):
        fresh = for_new_event(preset)
        settings = replace(
            settings or scene.settings,
            preset=preset,
            rules=fresh.rules,
            scoring=replace(fresh.scoring, ranking=(settings or scene.settings).scoring.ranking),
            turn_limit=fresh.turn_limit,
        )
        form = RulesForm(None, form.cleaned_data.get("name", ""), settings, started=False)
    elif settings and form.is_bound and not request.htmx:
        change_settings(here.event.pk, form.cleaned_data["name"], settings)
        messages.success(request, _("The rules are saved."))
        return redirect("console" if scene.started else "players", code)
    meaning = settings and (words.head_count_words(settings, len(scene.seats)), words.meaning_words(settings))
    return here.page(
        "organizer/rules.html", scene, tab="rules", form=form, meaning=meaning, plan_query=_plan_query(scene)
    )


def _plan_query(scene: Scene) -> str:
    settings, players = scene.settings, len(scene.attendance.placed)
    limit = minutes(settings.turn_limit) if settings.turn_limit else ""
    asked = {"preset": settings.preset, "drop": settings.rules.drop, "turn_limit": limit}
    return urlencode({**asked, "players": players if players > 1 else 40, "judges": len(scene.judges) or ""})


@served_in(PUBLIC)
@require_safe
def rules_sheet(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code, Role.SPECTATOR)
    scene = Scene.read(here.event)
    settings = scene.settings
    context = {
        "preset": words.PRESET_NAMES[settings.preset],
        "credit": words.credit_words(settings),
        "mulligans": words.mulligan_words(settings),
        "ending": ending_words(settings),
        "ranking": words.ranking_words(settings),
        "time_award": words.time_award_words(settings),
    }
    return here.page("print/rules_sheet.html", scene, 200, rules=settings.rules, **context)
