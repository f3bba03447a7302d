"""The search behind table plans."""

from collections.abc import Mapping

Path = tuple[int, "Path | None", list[int]]
"""How many keys it has, the path before its last step, and that step's keys."""


def longest_rising(values: Mapping[int, int], spread: int) -> list[int]:
    """The most keys, in order, whose values never fall and end at most `spread` above where they began.

    It is quick when the values fall in few places, as they do at a missing table or a gap.
    """
    stretches: list[dict[int, list[int]]] = []
    previous = None
    for key, value in values.items():
        if previous is None or value < previous:
            stretches.append({})
        stretches[-1].setdefault(value, []).append(key)
        previous = value
    levels = sorted(set(values.values()))
    best: Path = (0, None, [])
    for start, lowest in enumerate(levels):
        path = _climb(stretches, [level for level in levels[start:] if level <= lowest + spread])
        best = path if path[0] > best[0] else best
        if lowest + spread >= levels[-1]:
            break
    keys: list[int] = []
    step: Path | None = best
    while step:
        keys += reversed(step[2])
        step = step[1]
    return keys[::-1]


def _climb(stretches: list[dict[int, list[int]]], levels: list[int]) -> Path:
    """The best path that goes only up through the levels, and only onward through the stretches."""
    paths: list[Path] = [(0, None, [])] * len(stretches)
    for level in levels:
        for index, stretch in enumerate(stretches):
            if index and paths[index - 1][0] > paths[index][0]:
                paths[index] = paths[index - 1]
            if keys := stretch.get(level):
                paths[index] = (paths[index][0] + len(keys), paths[index], keys)
    return paths[-1]
