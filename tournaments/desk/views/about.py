"""The event's public page, for before the night."""

import icalendar
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tournaments.actions.events import describe_event
from tournaments.desk.forms.about import AboutForm
from tournaments.live.lanes import PUBLIC, STAFF
from tournaments.models import Role
from tournaments.screens.circle_screens import SCREENS
from tournaments.screens.current import current_scene
from tournaments.screens.scene import Scene
from tournaments.views.downloads import attachment
from tournaments.views.serving import served_in
from tournaments.views.side_games import pages_instead_of_the_circles
from tournaments.views.visits import visit
from tournaments.words.prizes import award_words, offer_words
from tournaments.words.rules import PRESET_NAMES, meaning_words


@served_in(PUBLIC)
@require_safe
@never_cache
def about(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code, Role.SPECTATOR)
    scene = current_scene(here.event, here.audience(SCREENS["watch"])).for_the_public
    assert isinstance(scene, Scene)
    series, cap = scene.series, scene.event.cap
    return here.page(
        "desk/about.html",
        scene,
        instead=None if scene.event.sign_up_open else pages_instead_of_the_circles(scene.event),
        preset=PRESET_NAMES[scene.settings.preset],
        meaning=meaning_words(scene.settings),
        awards=[(award_words(each, scene.names), offer_words(each, series.pool)) for each in series.awards],
        places_left=cap and cap - len(scene.attendance.placed),
    )


@served_in(PUBLIC)
@require_safe
@never_cache
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    """Its times are in UTC, which every calendar shows in its owner's zone."""
    here = visit(request, code, Role.SPECTATOR)
    event, page = here.event, here.origin + reverse("about", args=[code])
    if event.starts_at is None:
        raise Http404
    entry, file = icalendar.Event(), icalendar.Calendar(prodid="-//Grand Melee//EN", version="2.0")
    properties = {
        "uid": f"{event.code}@grand-melee",
        "dtstamp": timezone.now(),
        "sequence": event.version,
        "summary": event.name,
        "dtstart": event.starts_at,
        "dtend": event.ends_at,
        "location": event.venue,
        "description": f"{event.details}\n{page}".strip(),
        "url": page,
    }
    for name, value in properties.items():
        if value:
            entry.add(name, value)
    file.add_component(entry)
    return attachment(file.to_ical(), "text/calendar; charset=utf-8", event, ".ics")


@served_in(STAFF)
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, code: str) -> HttpResponse:
    here = visit(request, code)
    form = AboutForm(request.POST if request.method == "POST" else None, here.event)
    if form.is_valid():
        describe_event(here.event.pk, **form.cleaned_data)
        messages.success(request, _("The public page is saved."))
        starts_at = form.cleaned_data["starts_at"]
        if starts_at and starts_at.date() < timezone.localdate(timezone=here.event.zone):
            messages.warning(request, _("That day has passed. Check the month and the year."))
        return redirect("edit-about", code)
    status = 400 if form.errors else 200
    return here.page("desk/edit_about.html", None, status, tab="event", form=form, address=here.address)
