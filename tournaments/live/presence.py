"""Which judges' phones this process has heard from lately."""

import time
from collections.abc import Iterable

ABSENT_AFTER_SECONDS = 12.0

_heard: dict[int, float] = {}


def heard_from(judge_id: int | None) -> None:
    if judge_id is not None:
        _heard[judge_id] = time.monotonic()


def connected(judge_ids: Iterable[int]) -> frozenset[int]:
    since = time.monotonic() - ABSENT_AFTER_SECONDS
    return frozenset(judge for judge in judge_ids if judge in _heard and _heard[judge] > since)
