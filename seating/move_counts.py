"""What a policy for tables costs in moves, over the rest of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from seating.floor import Floor
from seating.moves import MovePlayers
from seating.ring import PlayerId
from seating.table_plans import due_plan


def plans_until_the_end(
    floor: Floor, leaving: Sequence[PlayerId], *, early: bool = False
) -> Iterator[tuple[MovePlayers, Floor]]:
    """Each plan and the floor after it, as players leave in that order until two are left."""
    for departed in range(len(leaving) - 1):
        while plan := due_plan(floor, leaving[departed:], early=early):
            chairs = {**floor.chairs, **{move.player: move.to for move in plan.moves}}
            gone = tuple(table for table in floor.gone + plan.dropped if table not in plan.restored)
            yield plan, (floor := replace(floor, chairs=chairs, gone=gone))
