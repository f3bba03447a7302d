"""Finding the players and the free text in an action, by the types of its fields."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Any, NewType, Union, get_args, get_origin, get_type_hints

PlayerReference = NewType("PlayerReference", int)
"""Stands for `PlayerId` in `field_types`."""


@cache
def field_types(shape: type) -> dict[str, Any]:
    """`PlayerId` is plain `int`, so it can be told from other numbers only while annotations are text."""
    if not all(isinstance(written, str) for written in get_annotations(shape).values()):
        raise TypeError(f"{shape.__module__} needs `from __future__ import annotations`")
    hints = get_type_hints(shape, localns={"PlayerId": PlayerReference})
    return {field.name: hints[field.name] for field in fields(shape)}


def unless_none(hint: Any) -> Any:
    """The X of `X | None`, and otherwise None."""
    if get_origin(hint) not in (Union, UnionType):
        return None
    (other,) = set(get_args(hint)) - {NoneType}
    return other


def translate(data: Any, hint: Any, player: Callable[[Any], object], text: Callable[[str], str]) -> Any:
    """Plain data of that type, with `player` applied to every player in it, and `text` to all free text."""
    if data is None:
        return None
    if hint is PlayerReference:
        return player(data)
    if hint is str:
        return text(data)
    if isinstance(hint, type) and is_dataclass(hint):
        return {name: translate(data[name], each, player, text) for name, each in field_types(hint).items()}
    if get_origin(hint) is tuple:
        return [translate(item, get_args(hint)[0], player, text) for item in data]
    return translate(data, inner, player, text) if (inner := unless_none(hint)) else data
