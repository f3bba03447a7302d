"""The floor plan with its players and markers."""

from dataclasses import dataclass
from math import degrees, pi

from seating import Floor
from seating.floor import Chair
from tournaments.screens.cards import TurnCard
from tournaments.screens.drawing import SMALLEST_TYPE, Label
from tournaments.screens.floor_plan import FloorPlan
from tournaments.screens.labels import set_in
from tournaments.screens.scene import Scene


@dataclass(frozen=True)
class DrawnChair:
    at: str
    number: int
    player: int | None
    moving: bool
    label: Label | None


class FloorMap(FloorPlan):
    def __init__(self, scene: Scene, floor: Floor, wide: bool) -> None:
        super().__init__(floor, smallest_font=17 if wide else 26)
        self.scene, self.smallest = scene, max(SMALLEST_TYPE[wide], 0.55 * self.font)

    @property
    def geometry(self) -> object:
        """In one layout, two maps with the same have the same flags."""
        return self.pitch, self.font

    @property
    def flag_scale(self) -> str:
        return f"{self.pitch * 0.047:.2f}"

    def chairs(self) -> list[DrawnChair]:
        scene, floor = self.scene, self.floor
        seated = {
            floor.chairs[player]: player for player in (scene.circle.living if scene.started else scene.seats)
        }
        moving = {moved.player for moved in scene.checklist.moving} if scene.checklist else set()
        return [
            DrawnChair(point.at(), chair.number, player, player in moving, self._label(chair, player))
            for chair, point in self.points.items()
            for player in [seated.get(chair)]
        ]

    def flag_of(self, card: TurnCard) -> str:
        """Where it stands. Nowhere, for a departed player whose table has gone.

        If someone has taken a departed player's chair, it stands on the table in front of it.
        """
        chairs, ring = self.floor.chairs, self.scene.circle.ring
        if (point := self.points.get(chair := chairs[card.flag_at])) is None:
            return ""
        taken = not ring.is_living(card.flag_at) and any(chairs[p] == chair for p in self.scene.circle.living)
        return point.at(-self.pitch if taken else 0)

    def _label(self, chair: Chair, player: int | None) -> Label | None:
        if player is None or chair not in self.name_lengths:
            return None
        point = self.points[chair]
        flipped = point.outward >= pi
        turn = degrees(point.outward) + (90 if flipped else -90)
        names = self.scene.names
        (text, *_none), size = set_in(
            names[player], self.name_lengths[chair], self.font, self.font, self.smallest, names.values()
        )
        return Label(
            text,
            f"{point.at(self.pitch * 0.6)} rotate({turn:.1f})",
            "end" if flipped else "start",
            size,
        )
