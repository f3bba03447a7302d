"""Telling this process's hub that an event has changed. The hub tells the others."""

from collections.abc import Callable

listener: Callable[[int], object] | None = None


def announce(event_id: int) -> None:
    """It never waits, and is safe from any thread. Without a hub, the others notice at their next beat."""
    if listener:
        listener(event_id)
