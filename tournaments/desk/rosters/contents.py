"""What a cell, or a column of them, looks like."""

import re
from collections.abc import Callable, Sequence

from tournaments.desk.rosters.lexicon import GIVEN_NAMES, LINES, STATUSES, UNKNOWN, UNSPACED, words_of
from tournaments.desk.rosters.rows import SAMPLE
from tournaments.names import EMAIL_ADDRESS, LONGEST_NAME

FIGURE = re.compile(r"[#$€£¥(\[+-]*\s?\d[\d\s.,:/%)\]$€£+TZEe-]*(?:(?:[AP]M|UTC|GMT)\b.*|[A-Z]{3}|kr|zł)?")
DATE = re.compile(r"(?:\w+,? )?(?:\w{3,9}\.? \d\d?|\d\d?\.? \w{3,9}\.?),? \d{4}\b.*")
CODE = re.compile(r"#\S*\d\S*|(?=.*\d)[A-Z\d/_.-]{5,}|[a-z]+[-_#]\S*\d\S*|\w+ #?\d{4,}|(?=.*\d)[\da-f-]{8,}")
LINK = re.compile(r"https?://|www\.", re.I)
TIME_OR_PRICE = re.compile(r"\d[:h]\d\d|\d ?(?:[ap]m|uhr|h)\b|\d[./-]\d\d?[./-]\d|[$€£] ?\d|\d ?[$€£]", re.I)
NAME_WORD = re.compile(r"[\"“(]?[^\W\d_](?:[^\W\d_]|['’.\u0300-\u036f\u0900-\u0e7f-])*[\"”),]?")
EAST_ASIAN_NAME = re.compile(rf"[{UNSPACED}]{{1,4}} ?[{UNSPACED}]{{1,4}}")


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_email(cell: str) -> bool:
    return "@" in cell and bool(EMAIL_ADDRESS.fullmatch(cell[:300]))


def is_figure(cell: str) -> bool:
    """A number, an amount or a date."""
    return bool(FIGURE.fullmatch(cell[:100]) or DATE.fullmatch(cell[:100]))


def is_data(cell: str) -> bool:
    """Nothing that could be a name or a heading."""
    return is_figure(cell) or is_email(cell) or bool(LINK.match(cell))


def is_status(cell: str) -> bool:
    """Whether it has no other words than those of a status, a yes or a no."""
    tags = set(STATUSES.tags(cell))
    return UNKNOWN not in tags and bool(tags - {"filler"})


def is_text(cell: str) -> bool:
    """Whether it could be a name, however odd."""
    return not (is_data(cell) or CODE.fullmatch(cell[:100]) or is_status(cell) or len(cell) > LONGEST_NAME)


def has_given_name(cell: str) -> bool:
    """Whether it starts with a common given name, or has one after a comma."""
    return any(GIVEN_NAMES.tags(part)[:1] == ("given",) for part in cell.split(",")[:2])


def is_name(cell: str) -> bool:
    """Whether it is written as names are: a few words, with capitals where the script has them."""
    words = cell.split()
    if not 0 < len(words) <= 6 or not all(map(NAME_WORD.fullmatch, words)):
        return False
    if has_given_name(cell):
        return len(words) < 4 or len(_small_words(words)) < 2 or cell.islower()
    return not (_small_words(words) or is_status(cell) or {"title", "total"} & set(LINES.tags(cell)))


def is_full_name(cell: str) -> bool:
    return is_name(cell) and (len(cell.split()) > 1 or bool(EAST_ASIAN_NAME.fullmatch(cell)))


def is_note(cell: str) -> bool:
    """Whether it reads as a sentence or an announcement."""
    if is_name(cell) and (has_given_name(cell) or set(LINES.tags(cell)) != {"chatter"} or " " not in cell):
        return False
    words, tags = cell.split(), LINES.tags(cell)
    if LINK.search(cell) or TIME_OR_PRICE.search(cell) or cell.endswith(":"):
        return True
    if len(words) < 2:
        return False
    if tags[:1] == ("byline",):
        return True
    known = sum(tag in ("chatter", "title", "total") for tag in tags)
    if has_given_name(cell):
        return known > 1 and len(words) > 4
    counted = bool(known) and (words[0].isdecimal() or ": " in cell or cell.endswith((".", "!", "?")))
    sentence = len(_small_words(words)) > (3 if cell.islower() else 1)
    return counted or sentence or (known > 1 and 2 * known >= len(tags))


def are_varied(cells: Sequence[str]) -> bool:
    """People differ, where ticket types and "Order 1", "Order 2" do not."""
    different = {tuple(word for word in words_of(cell) if not word.isdecimal()) for cell in cells}
    return 2 * len(different) > len(cells)


def are_people(cells: Sequence[str]) -> bool:
    return are_varied(cells) and mostly(is_full_name, cells)


def odd_ones(names: Sequence[str]) -> list[str]:
    """In a list of full names, those that may be a heading, a note, or a name with a note."""
    if len(names) < 3 or not mostly(is_full_name, names[:SAMPLE]):
        return []
    return [name for name in names if not (is_full_name(name) or (is_name(name) and has_given_name(name)))]


def given_share(cells: Sequence[str]) -> float:
    return sum(map(has_given_name, cells)) / max(1, len(cells))


def _small_words(words: Sequence[str]) -> list[str]:
    return [word for word in words if word.islower() and LINES.tags(word) != ("particle",)]
