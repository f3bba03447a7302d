"""Fitting a name into a space in an SVG, which cannot wrap or clip text by itself."""

import re
import unicodedata

NAMESAKE_MARK = re.compile(r" \(\d+\)$")


def width(text: str) -> float:
    """In ems of the page's typeface, on the generous side. Other scripts fall back to wider faces."""
    total = 0.0
    for character in text:
        if unicodedata.combining(character):
            continue
        if unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So":
            total += 1.3
        elif ord(character) > 0x24F:
            total += 0.78
        elif character in "MWmw@%ÆŒæœ":
            total += 0.8
        elif character in " .,'()Iijlftr":
            total += 0.33
        else:
            total += 0.6 if character.isupper() else 0.52
    return total


def fit(name: str, ems: float) -> str:
    """The whole name, or the first name and an initial, or its beginning. A namesake's number stays."""
    mark = found.group() if (found := NAMESAKE_MARK.search(name)) else ""
    words = name.removesuffix(mark).split(" ")
    initial = [f"{words[0]} {words[-1][0]}.{mark}", words[0] + mark] if len(words) > 1 else []
    for candidate in [name, *initial]:
        if width(candidate) <= ems:
            return candidate
    start = words[0]
    while len(start) > 1 and width(f"{start}…{mark}") > ems:
        start = start[:-1]
    return f"{start}…{mark}"


def two_lines(name: str, ems: float) -> list[str]:
    first, _, rest = name.partition(" ")
    return [fit(name, ems)] if width(name) <= ems or not rest else [fit(first, ems), fit(rest, ems)]
