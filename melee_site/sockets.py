"""How many connections this computer can hold, and who gives way when it cannot hold more."""

import re
import select
import selectors
import sys
import time
from collections.abc import Collection

MOST_OPEN_FILES = 10_240
OWN_FILES = 60
"""For the database, the terminal and static files."""
BATCH = 500
"""Windows' `select` takes 512 sockets at once in python.org's build."""
BETWEEN_POLLS_SECONDS = 0.002
GIVING_WAY = [
    (
        0.6,
        re.compile(rb"/e/[^/]+/(live/watch/|range/\d+/|pods/\d+/live/watch/)?|/api/v1/events/[^/]+/live/"),
    ),
    (0.8, re.compile(rb"/e/[^/]+/live/player/")),
]
"""Spectators, and then players' live pages: the share of all connections beyond which they are refused."""
FULL = "So many phones are connected that this server has no room for you just now. Watch the big screen."


class BatchedSelector(selectors.SelectSelector):
    """Watches any number of sockets, some hundreds at a time."""

    def _select(
        self,
        readers: Collection[int],
        writers: Collection[int],
        _errors: object,
        timeout: float | None = None,
    ) -> tuple[list[int], list[int], list[int]]:
        if len(readers) <= BATCH and len(writers) <= BATCH:
            return _ready(list(readers), list(writers), timeout)
        deadline, reading, writing = time.monotonic() + (timeout or 0), list(readers), list(writers)
        while True:
            starts = range(0, max(len(reading), len(writing)), BATCH)
            found = [_ready(reading[n : n + BATCH], writing[n : n + BATCH], 0) for n in starts]
            readable, writable = ([each for ready in found for each in ready[kind]] for kind in (0, 1))
            if readable or writable or (timeout is not None and time.monotonic() >= deadline):
                return readable, writable, []
            time.sleep(BETWEEN_POLLS_SECONDS)


def new_selector() -> selectors.BaseSelector:
    only_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
    return BatchedSelector() if only_select else selectors.DefaultSelector()


def make_room() -> int:
    """How many connections there may be. Each is an open file, and the usual limit is 256 or 1,024."""
    if sys.platform == "win32":
        return MOST_OPEN_FILES - OWN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return max(soft, wanted) - OWN_FILES


def is_crowded(share: float) -> bool:
    """Then no connection is kept open for a further request."""
    return share > GIVING_WAY[0][0] / 2


def must_give_way(path: bytes, share: float) -> bool:
    return any(share > most and paths.fullmatch(path) for most, paths in GIVING_WAY)


def _ready(
    readers: list[int], writers: list[int], timeout: float | None
) -> tuple[list[int], list[int], list[int]]:
    """Windows reports a connection that failed as an error, and not as writable."""
    readable, writable, failed = select.select(readers, writers, writers, timeout)
    return readable, writable + failed, []
