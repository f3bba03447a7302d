"""Sharing the markers among the judges."""

from collections import Counter
from collections.abc import Mapping, Sequence

JudgeId = int


def share_markers(
    markers: Sequence[int], judges: Sequence[JudgeId], cover: Mapping[int, JudgeId]
) -> dict[int, JudgeId]:
    """Give every marker a judge, so that no judge has two more than another.

    `markers` is in seat order. From nothing, each judge gets a run of neighbouring markers. Otherwise judges
    keep what they have in `cover` as far as an even share allows.
    """
    if not judges:
        return {}
    share, spare = divmod(len(markers), len(judges))
    had = Counter(cover.get(marker) for marker in markers)
    busiest_first = sorted(judges, key=lambda judge: -had[judge])
    room = {judge: share + (rank < spare) for rank, judge in enumerate(busiest_first)}
    shared = {}
    for marker in markers:
        if marker in cover and room.get(cover[marker]):
            shared[marker] = cover[marker]
            room[cover[marker]] -= 1
    free = (judge for judge in judges for _ in range(room[judge]))
    return {marker: shared[marker] if marker in shared else next(free) for marker in markers}
