"""How long a table plan takes, over seeded 300-player games whose plans are all carried out."""

import random
import statistics
import sys
import time

import seating
from seating import Rules
from seating.actions import Depart
from seating.floor import Floor, Shape, Table, set_out
from seating.moves import move_players
from seating.table_plans import due_plan

PLAYERS = 300
GAMES = int(sys.argv[1]) if sys.argv[1:] else 5


def plan_times(shape: Shape, slide: bool, seed: int) -> list[float]:
    dice, times = random.Random(seed), []
    circle, _ = seating.start(Rules(markers=False), range(PLAYERS))
    tables = tuple(Table.of(shape, number, str(number), 4) for number in range(1, 76))
    floor = set_out(Floor(shape, tables, slide), circle.seats)
    assert floor is not None
    while len(circle.living) > 2:
        circle, _ = seating.apply(circle, Depart((dice.choice(circle.living),)))
        began = time.perf_counter()
        plan = due_plan(floor, circle.living)
        times.append(1000 * (time.perf_counter() - began))
        if plan:
            floor, _moved = move_players(floor, circle, plan)
    return times


if __name__ == "__main__":
    floors: list[tuple[Shape, bool]] = [("row", False), ("row", True), ("ring", False)]
    for shape, slide in floors:
        times = [each for seed in range(GAMES) for each in plan_times(shape, slide, seed)]
        print(f"{shape}, slide={slide}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")
