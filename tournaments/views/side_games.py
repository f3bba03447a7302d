"""Games of other formats, held beside the circle's. The core only links to their pages."""

from collections.abc import Callable
from dataclasses import dataclass

from tournaments.models import GRAND_MELEE, Event
from tournaments.registry import Registry


@dataclass(frozen=True)
class SidePages:
    title: str
    tab: str
    """Its short label among the organizer's pages."""
    organize: str
    games: str
    """This and `organize` name routes that take an event's code."""
    watch: str
    play: str
    """This and `watch` also take a game's number. Every address of the game begins with `watch`'s."""
    page_for_code: Callable[[str], str | None]
    """Where a typed code leads, if it is one of the format's own."""


SIDE_PAGES = Registry[SidePages]()
"""By format."""


def pages_instead_of_the_circles(event: Event) -> SidePages | None:
    """For an event of side games alone, whose usual pages would say that it has not started."""
    formats = set(event.games.exclude(started_at=None).values_list("format", flat=True))
    return SIDE_PAGES[min(formats)] if formats and GRAND_MELEE not in formats else None
