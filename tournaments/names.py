"""One person's name: as stored, as searched for, and as screens tell it from others."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping

from anyascii import anyascii

LONGEST_NAME = 80
LONGEST_EMAIL = 254
EMAIL_ADDRESS = re.compile(r"(?<![^\s@<>(),;])[^\s@<>(),;]+@[^\s@<>(),;]+\.[^\s@<>(),;]+")
LIST_MARK = re.compile(
    r"^\s*(?:[#(]?\d+\s*(?:\.[)-]|[.):](?!\d)|\t|[-–](?=\s|$|[A-Z][a-z]))"  # 1. 1) 1.- 1 -
    r"|(?:\d\ufe0f?\u20e3)+|[🔟①-⑳•▪◦‣●]\ufe0f?|[-*–·](?:\s|$))\s*"
)

# Zero-width spaces and fillers, the soft hyphen, the byte order mark, marks of direction, and what XML
# cannot hold. Joiners stay where a script or an emoji may need them, which is after one of its characters.
INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u2800\u3164\ufeff\uffa0"
    "\ufffe\uffff]|(?<![\u0590-\u1dff\u2190-\U0010ffff])[\u200c\u200d]+"
)


def visible(text: str) -> str:
    return text if text.isascii() else INVISIBLE.sub("", text)


def tidy_name(text: str) -> str:
    """One line of printable text with single spaces. It may come out empty."""
    spaced = " ".join(visible(text).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def search_key(name: str) -> str:
    """For finding and sorting only: Łukasz is lukasz."""
    return anyascii(name).lower()


def spelling_key(name: str) -> str:
    """The same for spellings that differ only in case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, search_key(name))) or name


def person_key(name: str) -> str:
    """With one email address, names that have the same key are one person's.

    Chinese characters count as written, since different names are often pronounced alike.
    """
    return spelling_key(name) + "".join(re.findall("[\u3400-\u9fff]", name))


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """A second Sam Lee is "Sam Lee (2)"."""
    taken = {name.casefold() for name in names.values()}
    seen: Counter[str] = Counter()
    shown = {}
    for player, name in names.items():
        key = name.casefold()
        seen[key] += 1
        while seen[key] > 1 and f"{key} ({seen[key]})" in taken:
            seen[key] += 1
        shown[player] = name if seen[key] == 1 else f"{name} ({seen[key]})"
    return shown


def shortened(names: Mapping[int, str]) -> dict[int, str]:
    """A first name and an initial, or up to three letters where that tells two people apart."""

    def short(name: str, letters: int) -> str:
        first, *others = name.split(" ")
        return f"{first} {others[-1][:letters]}." if others else name

    meanings = defaultdict(set)
    for name in names.values():
        for letters in (1, 2):
            meanings[letters, short(name, letters)].add(name)
    return {
        player: short(name, next((n for n in (1, 2) if len(meanings[n, short(name, n)]) == 1), 3))
        for player, name in names.items()
    }


def tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(tidy_name, text.splitlines())))
