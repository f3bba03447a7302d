"""Threads for work that blocks, in lanes, so that a crowd of spectators never queues ahead of a judge."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

from tournaments.models import Role

T = TypeVar("T")


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.busy = 0

    async def run(self, work: Callable[[], T]) -> T:
        self.busy += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self.threads, _tidily, work)
        finally:
            self.busy -= 1


def _tidily(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()


TAPS = Lane("taps", 2)
STAFF = Lane("staff", 4)
"""For whatever needs an organizer's account, or a judge's or a table's code."""
PUBLIC = Lane("public", 1)
DOOR = Lane("door", 2)
"""For coming in: the front page, codes, signing up and signing in."""
PLANNER = Lane("planner", 2)
SCREENS = Lane("screens", 2)
LOADS = Lane("loads", 1)
REPLAYS = Lane("replays", 2)
FITS = Lane("fits", 2)
"""These three are for work that can take many seconds."""
LONGEST_WAIT_SECONDS = 0.1
OWN_SHARE_SECONDS = 0.025
"""After that wait, so that long work ends even on a server that is never idle."""
_work = threading.local()


def give_way() -> None:
    """Long work calls this often. It shares the interpreter with taps, and would slow them."""
    now = time.monotonic()
    if now < getattr(_work, "goes_on_until", 0):
        return
    while any(lane.busy for lane in (TAPS, STAFF, PUBLIC, DOOR, PLANNER, SCREENS)):
        if time.monotonic() > now + LONGEST_WAIT_SECONDS:
            _work.goes_on_until = time.monotonic() + OWN_SHARE_SECONDS
            return
        time.sleep(0.001)
    time.sleep(0)  # For the event loop, which a new request reaches first.


def lane_of(role: str) -> Lane:
    return PUBLIC if role in (Role.SPECTATOR, Role.PLAYER) else STAFF
