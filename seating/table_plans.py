"""Plans that free a table or close a gap, moving as few players as possible."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from seating.floor import Chair, Floor, Move, Table
from seating.moves import MovePlayers
from seating.ring import PlayerId
from seating.rising import longest_rising

MOST_EMPTY_CHAIRS = 2
"""With more between them, neighbours are out of each other's sight."""


def tables_that_can_go(floor: Floor, living: Sequence[PlayerId]) -> dict[int, int]:
    """Each such table, and how many players would have to move."""
    tables = (
        floor.standing if floor.slide or floor.shape == "ring" else [floor.standing[0], floor.standing[-1]]
    )
    fitting = [table for table in tables if len(living) <= len(floor.order) - table.seats]
    players = _from_first_chair(floor, living)
    return {table.number: len(living) - len(_stayers_without(floor, players, table)) for table in fitting}


def plan_drop(floor: Floor, living: Sequence[PlayerId], table: int) -> MovePlayers:
    """The table must be one that can go."""
    players = _from_first_chair(floor, living)
    stayers = _stayers_without(floor, players, floor.table(table))
    return MovePlayers(_moves(replace(floor, gone=(*floor.gone, table)), players, stayers), drop=table)


def best_drop(floor: Floor, living: Sequence[PlayerId]) -> MovePlayers | None:
    """The cheapest table. Of equals, the last, so that the tables which stay keep their places."""
    costs = tables_that_can_go(floor, living)
    return plan_drop(floor, living, min(costs, key=lambda table: (costs[table], -table))) if costs else None


def plan_closing_gaps(floor: Floor, living: Sequence[PlayerId]) -> MovePlayers | None:
    """None if no neighbours are out of sight, or if there are too many chairs for that to be helped."""
    pitch = MOST_EMPTY_CHAIRS + 1
    spare = pitch * len(living) - len(floor.order)
    if spare < 0 or not has_gap(floor, living):
        return None
    players = _from_first_chair(floor, living)
    # Those who move between two who stay can bridge at most `pitch` chairs each.
    slack = {index: pitch * index - floor.position[floor.chairs[p]] for index, p in enumerate(players)}
    return MovePlayers(_moves(floor, players, longest_rising(slack, spare)))


def due_plan(floor: Floor, living: Sequence[PlayerId]) -> MovePlayers | None:
    """What is worth doing now, if anything. At the last table, everyone is in sight."""
    if len(floor.standing) == 1:
        return None
    drop = best_drop(floor, living)
    if drop is None or drop.drop is None:
        return plan_closing_gaps(floor, living)
    return drop if len(drop.moves) <= floor.table(drop.drop).seats or has_gap(floor, living) else None


def has_gap(floor: Floor, living: Sequence[PlayerId]) -> bool:
    places = sorted(floor.position[floor.chairs[player]] for player in living)
    return any(b - a - 1 > MOST_EMPTY_CHAIRS for a, b in pairwise([*places, places[0] + len(floor.order)]))


def _from_first_chair(floor: Floor, living: Sequence[PlayerId]) -> list[PlayerId]:
    return sorted(living, key=lambda player: floor.position[floor.chairs[player]])


def _stayers_without(floor: Floor, players: Sequence[PlayerId], table: Table) -> list[int]:
    """Indexes of the most players who can keep their chairs.

    Two can both stay if the chairs left between them hold the players between them. So a stayer's chair,
    less their index, must never fall, and must not rise by more than the spare chairs in all.
    """
    removed = [(floor.position[Chair(table.number, side[0])], len(side)) for side in table.sides]
    ahead = {}
    for index, player in enumerate(players):
        if (chair := floor.chairs[player]).table != table.number:
            place = floor.position[chair]
            ahead[index] = place - sum(size for start, size in removed if start < place) - index
    return longest_rising(ahead, len(floor.order) - table.seats - len(players))


def _moves(floor: Floor, players: Sequence[PlayerId], stayers: Sequence[int]) -> tuple[Move, ...]:
    """Spread the movers evenly between those who stay, and order them so that each chair is free in time."""
    count, size = len(players), len(floor.order)
    anchors = [(index, floor.position[floor.chairs[players[index]]]) for index in stayers] or [(0, 0)]
    anchors.append((anchors[0][0] + count, anchors[0][1] + size))
    targets = {}
    for (first, start), (last, end) in pairwise(anchors):
        for index in range(first, last):
            player = players[index % count]
            chair = floor.order[(start + (end - start) * (index - first) // (last - first)) % size]
            if chair != floor.chairs[player]:
                targets[player] = chair
    occupied = {floor.chairs[player] for player in targets}
    waiting_for = {chair: player for player, chair in targets.items()}
    moves = []
    for chair in [chair for chair in targets.values() if chair not in occupied]:
        while chair in waiting_for:
            moves.append(Move(waiting_for[chair], chair))
            chair = floor.chairs[waiting_for[chair]]
    return tuple(moves)
