"""Table plans for screens. They are made after a tap has been answered, and once for each seating."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.cache import cache
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import Floor, turns_near
from seating.floor import Moved
from seating.moves import MovePlayers
from seating.table_plans import due_plan
from tournaments.screens.hall_scene import HallScene
from tournaments.words.floor import move_words
from tournaments.words.phrases import named


@dataclass(frozen=True)
class Step:
    words: str
    wait_for: str
    """Those near the mover who are mid-turn."""


def proposal(floor: Floor, living: list[int], fingerprint: str) -> MovePlayers | None:
    plan: MovePlayers | None = cache.get_or_set(f"plan-{fingerprint}", lambda: due_plan(floor, living), 3600)
    return plan


def plan_title(plan: MovePlayers, floor: Floor) -> str:
    moves = ngettext("%(count)d move", "%(count)d moves", len(plan.moves)) % {"count": len(plan.moves)}
    if plan.drop is None:
        return _("Close a gap: %(moves)s") % {"moves": moves}
    words = {"table": floor.table(plan.drop).label, "moves": moves if plan.moves else _("nobody moves")}
    return _("Table %(table)s can go: %(moves)s") % words


def steps(scene: HallScene, floor: Floor, moves: Iterable[Moved]) -> list[Step]:
    return [
        Step(
            move_words(moved, floor, scene.names), named(turns_near(scene.circle, moved.player), scene.names)
        )
        for moved in moves
    ]
