"""JSON in which points are exact, which the standard encoder cannot write."""

import json
from decimal import Decimal

from tournaments.words.phrases import number


def to_json(value: object, *, ascii_only: bool = False) -> str:
    """On one line."""

    def write(item: object) -> str:
        if isinstance(item, dict):
            return "{" + ", ".join(f"{write(name)}: {write(each)}" for name, each in item.items()) + "}"
        if isinstance(item, list | tuple):
            return "[" + ", ".join(map(write, item)) + "]"
        return number(item) if isinstance(item, Decimal) else json.dumps(item, ensure_ascii=ascii_only)

    return write(value)
