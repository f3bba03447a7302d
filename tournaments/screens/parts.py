"""Rendering a template that is sent to live screens."""

from functools import cache
from typing import Any

from django.template import Context, Engine, Template


def render_part(name: str, known: dict[str, Any]) -> str:
    """On one line. Its numbers are ids and coordinates, which no language may reformat."""
    return " ".join(_template(name).render(Context(known, use_l10n=False)).split())


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)
