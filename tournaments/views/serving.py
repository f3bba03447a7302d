"""What a view declares to the server, which must know it before it takes a request in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from tournaments.limits import LARGEST_REQUEST
from tournaments.live.lanes import DOOR, Lane

View = TypeVar("View", bound=Callable[..., Any])

AROUND_AN_UPLOAD = 64 * 1024
"""Bytes for a form's other fields."""


@dataclass(frozen=True)
class Serving:
    lane: Lane
    largest_upload: int = 0

    @property
    def largest_body(self) -> int:
        return self.largest_upload + AROUND_AN_UPLOAD if self.largest_upload else LARGEST_REQUEST

    @property
    def too_large(self) -> str:
        words = _("That is larger than %(size)d MB, which is the most that can be sent here.")
        return words % {"size": self.largest_body // 2**20}


def served_in(lane: Lane | Callable[..., Lane], largest_upload: int = 0) -> Callable[[View], View]:
    """Every view has this. A function chooses the lane from the route's arguments."""

    def serving(**route: object) -> Serving:
        return Serving(lane if isinstance(lane, Lane) else lane(**route), largest_upload)

    def declare(view: View) -> View:
        vars(view)["serving"] = serving
        return view

    return declare


@lru_cache(maxsize=1024)
def serving_of(path: str) -> Serving:
    try:
        match = resolve(path)
    except Resolver404:
        return Serving(DOOR)
    declared = vars(match.func).get("serving")  # Only the admin's views have none.
    return declared(**match.kwargs) if declared else Serving(DOOR)
