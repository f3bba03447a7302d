"""Small patches that lead from one stored snapshot back to the one before.

A rewind applies them in turn, so it restores exactly what was stored, whatever the engine would now say.
A patch is a list of `[path, value]` to set and `[path]` to delete.
"""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

from pydantic_core import to_jsonable_python

Patch = list[list[Any]]


def back_patch(before: object, after: object) -> Patch:
    return list(_differences([], before, after))


def apply_patch(data: dict[str, Any], patch: Patch) -> None:
    for (*parents, key), *value in patch:
        target = data
        for parent in parents:
            target = target[parent]
        if value:
            target[key] = value[0]
        else:
            del target[key]


def _differences(path: list[str], before: Any, after: Any) -> Iterator[list[Any]]:
    """Walks the objects, not their JSON: the engines share what is unchanged, so it is quick to skip."""
    if is_dataclass(before) and type(before) is type(after):
        names = before.__dataclass_fields__
        before, after = ({name: getattr(side, name) for name in names} for side in (before, after))
    if not (isinstance(before, Mapping) and isinstance(after, Mapping)):
        if before != after:
            yield [path, to_jsonable_python(before)]
        return
    for key, old in before.items():
        if key not in after:
            yield [[*path, str(key)], to_jsonable_python(old)]
        elif old is not after[key]:
            yield from _differences([*path, str(key)], old, after[key])
    for key in after.keys() - before.keys():
        yield [[*path, str(key)]]
