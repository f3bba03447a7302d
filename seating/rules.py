"""The settings that decide how markers move."""

from dataclasses import dataclass
from typing import Literal

Pace = Literal["wave", "rolling"]
Drop = Literal["prompt", "fair"]


@dataclass(frozen=True)
class Rules:
    """The defaults are those of 1994. Without `markers` the circle only records who leaves."""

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
        """How many markers that many living players should have."""
        return max(1, living // self.spacing) if self.markers else 0
