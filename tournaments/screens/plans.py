"""Table plans for screens. They are made after a tap has been answered, and once for each seating."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core.cache import cache
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import Floor, turns_near
from seating.checklist import getting_up, waits_for
from seating.floor import Moved
from seating.move_counts import plans_until_the_end
from seating.moves import MovePlayers
from seating.table_plans import due_plan
from tournaments.screens.hall_scene import HallScene
from tournaments.words.floor import tables_words, way_words
from tournaments.words.phrases import named

MOST_SIMULATED = 400


@dataclass(frozen=True)
class Step:
    name: str
    way: str
    wait_for: str
    """Those near the mover who are mid-turn."""
    moved: Moved
    after: str
    """Whoever has to leave the chair first."""
    gets_up: bool = False
    """They free their chair at once, since the movers all wait for each other."""

    @property
    def words(self) -> str:
        return f"{self.name}: {self.way}"

    @property
    def value(self) -> str:
        """As forms send it."""
        return f"{self.moved.player}:{self.moved.to.table}:{self.moved.to.number}"


def proposal(floor: Floor, living: list[int], fingerprint: str, early: bool) -> MovePlayers | None:
    plan: MovePlayers | None = cache.get_or_set(
        f"plan-{early}-{fingerprint}", lambda: due_plan(floor, living, early=early), 3600
    )
    return plan


def moves_to_come(floor: Floor, living: Sequence[int], early: bool) -> int | None:
    """In one game with random departures from here. None if that would take too long to work out."""
    if len(living) > MOST_SIMULATED:
        return None
    leaving = random.Random(0).sample(living, len(living))
    return sum(len(plan.moves) for plan, _floor in plans_until_the_end(floor, leaving, early=early))


def plan_title(plan: MovePlayers, floor: Floor) -> str:
    moves = ngettext("%(count)d move", "%(count)d moves", len(plan.moves)) % {"count": len(plan.moves)}
    if plan.drop is None:
        return _("Close a gap: %(moves)s") % {"moves": moves}
    words = {"moves": moves if plan.moves else _("nobody moves")}
    if {table.number for table in floor.standing}.union(plan.restored) - set(plan.dropped) == {floor.final}:
        return _("To the final table: %(moves)s") % words
    if not (going := floor.carried_away(plan.dropped)):
        return _("Regroup: %(moves)s") % words
    return _("%(tables)s can go: %(moves)s") % {**words, "tables": tables_words(going, floor)}


def steps(scene: HallScene, floor: Floor, moves: Sequence[Moved]) -> list[Step]:
    floor = replace(floor, moving=tuple(moves))
    ahead, standing, names = waits_for(floor), getting_up(floor), scene.names

    def way(moved: Moved) -> str:
        said = way_words(moved, floor)
        if (sitter := ahead.get(moved.player)) not in standing:
            return said
        return _("%(move)s. %(player)s gets up first.") % {"move": said, "player": names[sitter]}

    return [
        Step(
            names[moved.player],
            way(moved),
            named(turns_near(scene.circle, moved.player), names),
            moved,
            names.get(ahead.get(moved.player, 0), ""),
            moved.player in standing,
        )
        for moved in moves
    ]
