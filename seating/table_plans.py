"""Plans that free a table or close a gap, moving as few players as possible."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile

from seating.checklist import in_workable_order
from seating.floor import Chair, Floor, Move, Moved, Table
from seating.moves import MovePlayers
from seating.ring import PlayerId
from seating.rising import longest_rising
from seating.sight import MOST_EMPTY_CHAIRS as MOST_EMPTY_CHAIRS
from seating.sight import Sight

ALMOST_NOTHING = 1
"""A table that takes no more moves than this goes at once."""
ROOMY = 2.4
"""With this many chairs for each player, gaps open too often to be closed one at a time."""
PLACES_TRIED = 12
"""For a regrouping, along the tables."""


def tables_that_can_go(floor: Floor, living: Sequence[PlayerId]) -> dict[int, int]:
    """Each such table, and how many players would have to move."""
    fitting = [table for table in _loose_tables(floor) if len(living) <= len(floor.order) - table.seats]
    players = _from_first_chair(floor, living)
    return {table.number: len(living) - len(_stayers_without(floor, players, [table])) for table in fitting}


def plan_drop(floor: Floor, living: Sequence[PlayerId], table: int) -> MovePlayers:
    """The table must be one that can go."""
    players = _from_first_chair(floor, living)
    stayers = _stayers_without(floor, players, [floor.table(table)])
    return MovePlayers(_spread(replace(floor, gone=(*floor.gone, table)), players, stayers), drop=table)


def best_drop(floor: Floor, living: Sequence[PlayerId]) -> MovePlayers | None:
    """The cheapest table. Of equals, the last, so that the tables which stay keep their places."""
    costs = tables_that_can_go(floor, living)
    return plan_drop(floor, living, min(costs, key=lambda table: (costs[table], -table))) if costs else None


def plan_closing_gaps(floor: Floor, living: Sequence[PlayerId]) -> MovePlayers | None:
    """None if no neighbours are out of sight, or if there are too many chairs for that to be helped."""
    players, sight = _from_first_chair(floor, living), Sight(floor)
    places = [floor.position[floor.chairs[player]] for player in players]
    if not sight.gaps(places) or (closed := sight.closed(places)) is None:
        return None
    return MovePlayers(_in_order(floor, {p: floor.order[n] for p, n in zip(players, closed, strict=True)}))


def plan_regrouping(floor: Floor, living: Sequence[PlayerId]) -> MovePlayers | None:
    """Onto as few neighbouring tables as will do: those that stay anyway, or where most keep their chairs.

    None if all are needed.
    """
    tables, players, plans = floor.standing, _from_first_chair(floor, living), []
    starts = [0, *accumulate(table.seats for table in tables)]
    spans = [(first, bisect_left(starts, start + len(living))) for first, start in enumerate(starts)]
    spans = [(first, end) for first, end in spans if end <= len(tables)]
    fewest = min(end - first for first, end in spans)
    if fewest == len(tables):
        return None
    spans = [(first, end) for first, end in spans if end - first == fewest]
    staying = [0, *accumulate(floor.stays(table.number) for table in tables)]
    most = max(staying[end] - staying[first] for first, end in spans)
    spans = [(first, end) for first, end in spans if staying[end] - staying[first] == most]
    for first, end in spans[:: 1 + len(spans) // PLACES_TRIED]:
        going = tables[:first] + tables[end:]
        plans.append((_stayers_without(floor, players, going), tuple(table.number for table in going)))
    stayers, numbers = max(plans, key=lambda plan: len(plan[0]))
    moves = _spread(replace(floor, gone=floor.gone + numbers), players, stayers)
    return MovePlayers(moves, drop=numbers[0], also_drop=numbers[1:])


def plan_gathering(floor: Floor, living: Sequence[PlayerId]) -> MovePlayers | None:
    """At the final table. None if there is none, if they do not fit, or if they are there already."""
    going = [table for table in floor.standing if table.number != floor.final]
    if floor.final is None or not going or len(living) > floor.table(floor.final).seats:
        return None
    with_final = replace(floor, gone=tuple(table for table in floor.gone if table != floor.final))
    players, numbers = _from_first_chair(with_final, living), tuple(table.number for table in going)
    alone = replace(floor, gone=with_final.gone + numbers)
    moves = _spread(alone, players, _stayers_without(with_final, players, going))
    restore = floor.final if floor.final in floor.gone else None
    return MovePlayers(moves, numbers[0], restore, numbers[1:])


def due_plan(floor: Floor, living: Sequence[PlayerId], *, early: bool = False) -> MovePlayers | None:
    """What is worth doing now, if anything. At the last table, everyone is in sight.

    It spares moves over the whole game: a table goes when that is almost free, and gaps are closed until
    there are so many chairs that one regrouping is cheaper. With `early`, a table goes as soon as that moves
    no more players than it seats, or a gap opens. The last players gather as soon as they fit at the final
    table.
    """
    if gathering := plan_gathering(floor, living):
        return gathering
    if len(floor.standing) == 1:
        return None
    drop, gap = best_drop(floor, living), has_gap(floor, living)
    if drop and drop.drop:
        affordable = floor.table(drop.drop).seats if early else ALMOST_NOTHING
        if len(drop.moves) <= affordable or (early and gap):
            return drop
    if not gap:
        return None
    closing = None if len(floor.order) >= ROOMY * len(living) else plan_closing_gaps(floor, living)
    return closing or plan_regrouping(floor, living) or plan_closing_gaps(floor, living)


def has_gap(floor: Floor, living: Sequence[PlayerId]) -> bool:
    return bool(Sight(floor).gaps(sorted(floor.position[floor.chairs[player]] for player in living)))


def leaves_a_hole(floor: Floor, going: Sequence[int]) -> bool:
    """Whether tables that can slide would then have to be slid together."""
    kept = ([index for index, table in enumerate(line) if table.number not in going] for line in floor.lines)
    broken = any(indexes and indexes[-1] - indexes[0] >= len(indexes) for indexes in kept)
    return broken and any(map(floor.slides, floor.standing))


def _loose_tables(floor: Floor) -> Iterator[Table]:
    """Those that leave no hole in their line: all the tables on one side of them, if any, can slide."""
    for line in floor.lines:
        before, after = (len(list(takewhile(floor.slides, tables))) for tables in (line, line[::-1]))
        for index, table in enumerate(line):
            closes = floor.shape == "ring" or not before < index < len(line) - 1 - after
            if closes and not floor.stays(table.number):
                yield table


def _from_first_chair(floor: Floor, living: Sequence[PlayerId]) -> list[PlayerId]:
    return sorted(living, key=lambda player: floor.position[floor.chairs[player]])


def _stayers_without(floor: Floor, players: Sequence[PlayerId], tables: Sequence[Table]) -> list[int]:
    """Indexes of the most players who can keep their chairs.

    Two can both stay if the chairs left between them hold the players between them. So a stayer's chair,
    less their index, must never fall, and must not rise by more than the spare chairs in all.
    """
    sides = sorted((floor.position[Chair(t.number, side[0])], len(side)) for t in tables for side in t.sides)
    removed, going, ahead = [0, *accumulate(size for _start, size in sides)], {t.number for t in tables}, {}
    for index, player in enumerate(players):
        if (chair := floor.chairs[player]).table not in going:
            place = floor.position[chair]
            ahead[index] = place - removed[bisect_left(sides, (place, 0))] - index
    return longest_rising(ahead, len(floor.order) - removed[-1] - len(players))


def _spread(floor: Floor, players: Sequence[PlayerId], stayers: Sequence[int]) -> tuple[Move, ...]:
    """The movers go evenly between those who stay."""
    count, size = len(players), len(floor.order)
    anchors = [(index, floor.position[floor.chairs[players[index]]]) for index in stayers] or [(0, 0)]
    anchors.append((anchors[0][0] + count, anchors[0][1] + size))
    targets = {}
    for (first, start), (last, end) in pairwise(anchors):
        for index in range(first, last):
            place = start + (end - start) * (index - first) // (last - first)
            targets[players[index % count]] = floor.order[place % size]
    return _in_order(floor, targets)


def _in_order(floor: Floor, targets: Mapping[PlayerId, Chair]) -> tuple[Move, ...]:
    steps = in_workable_order(Moved(player, floor.chairs[player], to) for player, to in targets.items())
    return tuple(Move(step.player, step.to) for step in steps)
