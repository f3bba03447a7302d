"""Tags and filters that every template has."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, get_args

import segno
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from seating.actions import Cause, scores_by_default
from tournaments import page_head
from tournaments.addresses import is_loopback, phone_origins
from tournaments.models.codes import as_shown
from tournaments.names import search_key
from tournaments.screens.needs import Fix
from tournaments.screens.parts import render_part
from tournaments.views.serving import serving_of
from tournaments.words import phrases
from tournaments.words.phrases import CAUSES

register = template.Library()
register.filter("number", phrases.number)
register.filter("points", phrases.points_words)
register.filter("minutes", phrases.minutes)
register.filter("listed", phrases.listed)
register.filter("code", as_shown)
register.filter("search_key", search_key)


@register.filter
def names(rows: Iterable[Any], most: int | None = None) -> str:
    return phrases.listed((row.name for row in rows), most)


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str, classes: str = "") -> SafeString:
    """A part of the page that the server keeps up to date."""
    if not context["screen"].has(name):
        raise template.TemplateSyntaxError(f"This page's screen has no region called {name}")
    html = context["regions"].get(name, "")  # One for wide screens comes with the socket's first frame.
    return format_html('<div class="{}" data-region="{}">{}</div>', classes, name, mark_safe(html))


@register.simple_tag(takes_context=True)
def each_card(context: template.Context, part: str, drawing: Any = None) -> SafeString:
    """A part for every marker's card, with its flag in `drawing`. Only those that changed are rendered."""
    scene, role = context["scene"], context.get("role")

    def render(card: Any) -> str:
        flag = drawing and drawing.flag_of(card)
        known = {"scene": scene, "role": role, "card": card, "drawing": drawing, "flag": flag}
        return render_part(part, known)

    slot = part, role, drawing and drawing.geometry
    cards = scene.cards if scene.started else []
    return mark_safe("".join([scene.cached((slot, c.number), (c,), partial(render, c)) for c in cards]))


@register.simple_tag(takes_context=True)
def cached_for_player(context: template.Context, part: str) -> SafeString:
    """A part of a player's page that passing markers on cannot change."""
    known = {name: context[name] for name in ("scene", "event", "me")}
    html: str = known["scene"].cached((part, known["me"].player), None, partial(render_part, part, known))
    return mark_safe(html)


@register.simple_tag(takes_context=True)
def game_url(context: template.Context, route: str, *args: object, **query: str | int) -> str:
    """A route under the scene's game, as the role that the page is for."""
    scene = context["scene"]
    url = _reversed(route, scene.event.code, context["role"], scene.game.pk, *args)
    return f"{url}?{urlencode(query)}" if query else url


@register.simple_tag(takes_context=True)
def fix_url(context: template.Context, fix: Fix) -> str:
    return game_url(context, fix.route, *fix.args, **(fix.fields if fix.is_sheet else {}))


@register.simple_tag(takes_context=True)
def place_of(context: template.Context, player: int) -> str:
    return str(context["scene"].place(player))


@register.simple_tag
def departure_causes() -> list[tuple[str, object, bool]]:
    """Each with its label, and whether it scores unless the judge says otherwise."""
    return [(cause, CAUSES[cause], scores_by_default(cause)) for cause in get_args(Cause)]


@register.simple_tag
def qr_code(origin: str, path: str, label: str) -> SafeString:
    url = origin + path
    return format_html(
        '<span class="qr" role="img" aria-label="{}" data-url="{}">{}</span>', label, url, _qr(url)
    )


@register.simple_tag(takes_context=True)
def phone_origin(context: template.Context) -> str:
    """Empty if phones cannot reach this computer."""
    origin = phone_origins(context["request"].build_absolute_uri("/").rstrip("/"))[0]
    return "" if is_loopback(origin) else origin


@register.simple_tag
def upload_limit(route: str, *args: object) -> SafeString:
    """For a file input, so that the browser refuses what that route would."""
    serving = serving_of(reverse(route, args=args))
    return format_html('data-largest="{}" data-too-large="{}"', serving.largest_upload, serving.too_large)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def first_script() -> SafeString:
    return mark_safe(page_head.first_script(settings.STATICFILES_DIRS[0]))


@register.simple_tag
def icon_address() -> str:
    return page_head.icon_address(settings.STATICFILES_DIRS[0])


@lru_cache(maxsize=2048)
def _qr(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None))


@lru_cache(maxsize=256)
def _reversed(route: str, *args: object) -> str:
    return reverse(route, args=args)
