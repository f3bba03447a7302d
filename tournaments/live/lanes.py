"""Threads for work that blocks, in lanes, so that a crowd of spectators never queues ahead of a judge."""

import asyncio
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


def lane_of(role: str) -> Lane:
    return PUBLIC if role in (Role.SPECTATOR, Role.PLAYER) else STAFF
