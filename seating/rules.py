"""The settings that decide how markers move."""

from dataclasses import dataclass
from typing import Literal

Pace = Literal["wave", "rolling"]
Drop = Literal["prompt", "fair", "gap"]


@dataclass(frozen=True)
class Rules:
    """The defaults are those of 1994. Without `markers`, the room passes real ones and no turn is tracked."""

    range: int = 2
    spacing: int = 3
    pace: Pace = "wave"
    drop: Drop = "prompt"
    markers: bool = True

    def __post_init__(self) -> None:
        if self.range < 1:
            raise ValueError("range must be 1 or more")
        if self.spacing <= self.range:
            raise ValueError(f"spacing must be at least range + 1, which is {self.range + 1}")

    def target(self, living: int) -> int:
        """How many markers the circle tracks for that many living players."""
        return self.markers_for(living) if self.markers else 0

    def markers_for(self, living: int) -> int:
        """How many markers they should have, tracked or real."""
        return max(1, living // self.spacing)
