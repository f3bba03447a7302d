"""Small pieces that many sentences use."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

Names = Mapping[int, str]

CAUSES = {
    "killed": gettext_lazy("Killed"),
    "conceded": gettext_lazy("Conceded"),
    "no-show": gettext_lazy("No-show"),
    "disqualified": gettext_lazy("Disqualified"),
}


def number(value: Decimal) -> str:
    """Exact, with no trailing zeros."""
    return f"{value.normalize() + 0:f}"


def points_words(value: Decimal) -> str:
    return ngettext("%(n)s point", "%(n)s points", 1 if abs(value) == 1 else 2) % {"n": number(value)}


def listed(items: Iterable[str], most: int | None = None) -> str:
    """As in "Ana, Ben and Cy", or "Ana, Ben and 5 more"."""
    words = list(items)
    if most is not None and len(words) > most:
        words[most - 1 :] = [_("%(count)d more") % {"count": len(words) - most + 1}]
    if len(words) < 2:
        return "".join(words)
    return _("%(others)s and %(last)s") % {"others": ", ".join(words[:-1]), "last": words[-1]}


def named(players: Iterable[int], names: Names, most: int | None = None) -> str:
    return listed((names[player] for player in players), most)


def minutes(seconds: int) -> str:
    """As in "2:00"."""
    return f"{seconds // 60}:{seconds % 60:02}"


def marker_words(numbers: Sequence[int]) -> str:
    if not numbers:
        return ""
    return ngettext("Marker %(n)s", "Markers %(n)s", len(numbers)) % {"n": listed(map(str, numbers), 5)}
