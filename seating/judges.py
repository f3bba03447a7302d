"""Sharing posts among the judges. A post is a marker to follow, or a table to watch."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

JudgeId = int
Post = TypeVar("Post", bound=Hashable)
Runs = tuple[tuple[int, JudgeId | None], ...]
"""Each run's length, and the judge who keeps it, if one does."""


def share_posts(
    posts: Sequence[Post], judges: Sequence[JudgeId], cover: Mapping[Post, JudgeId]
) -> dict[Post, JudgeId]:
    """Give each judge one run of neighbouring posts, with no run two longer than another.

    As many posts as possible keep the judge that they have in `cover`. Spare judges get none.
    """
    if not judges or not posts:
        return {}
    present = set(judges)
    old = [judge if (judge := cover.get(post)) in present else None for post in posts]
    runs = _best_runs(old, min(len(judges), len(posts)))
    keepers = {keeper for _, keeper in runs}
    others = (judge for judge in judges if judge not in keepers)
    shared: list[JudgeId] = []
    used: set[JudgeId] = set()
    for length, keeper in runs:
        used.add(judge := next(others) if keeper is None or keeper in used else keeper)
        shared += [judge] * length
    return dict(zip(posts, shared, strict=True))


def _best_runs(old: Sequence[JudgeId | None], count: int) -> Runs:
    share, spare = divmod(len(old), count)
    # By how many longer runs there have been, and the latest keeper: posts kept so far, and the runs.
    best: dict[tuple[int, JudgeId | None], tuple[int, Runs]] = {(0, None): (0, ())}
    for done in range(count):
        following: dict[tuple[int, JudgeId | None], tuple[int, Runs]] = {}
        for (longer, latest), (kept, runs) in best.items():
            start = done * share + longer
            for extra in (1, 0):
                if not spare - (count - done - 1) <= longer + extra <= spare:
                    continue
                had = Counter(old[start : start + share + extra])
                ahead = set(old[start + share + extra : start + share + extra + 1])
                for keeper in [*(judge for judge in had if judge not in (None, latest)), None]:
                    last = latest if keeper is None else keeper
                    state = longer + extra, last if last in ahead else None
                    total = kept + (0 if keeper is None else had[keeper])
                    if state not in following or total > following[state][0]:
                        following[state] = total, (*runs, (share + extra, keeper))
        best = following
    return max(best.values(), key=lambda found: found[0])[1]
