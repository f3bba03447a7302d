"""Confirmed moves stay on the list, in an order that works, until they are ticked off."""

import random
from dataclasses import replace
from itertools import accumulate, islice
from typing import get_args

import pytest

from seating.actions import SwapSeats
from seating.checklist import TickOff, getting_up, tick_off, waits_for, with_steps
from seating.floor import Chair, Move, Shape, set_out
from seating.move_counts import plans_until_the_end
from seating.moves import MovePlayers, move_players
from seating.table_plans import best_drop, due_plan
from tests.seating.circles import RADCON, done, game, out
from tests.seating.test_floor import follow, room


@pytest.fixture
def two_movers():
    floor, circle = follow(set_out(room([2, 2]), range(8)), game(RADCON, 8), out(2))
    return move_players(floor, circle, MovePlayers((Move(3, Chair(2, 1)), Move(4, Chair(2, 2)))))[0], circle


def test_a_step_outlasts_the_beginning_of_its_movers_turn_and_a_swap(two_movers):
    floor, circle = follow(*two_movers, done(0, 3))
    assert waits_for(floor) == {4: 3}
    floor, circle = follow(floor, circle, SwapSeats(4, 7))
    assert [(step.player, step.to) for step in floor.moving] == [(3, Chair(2, 1)), (7, Chair(2, 2))]


@pytest.mark.parametrize(
    ("ticked", "left"),
    [(Move(3, Chair(2, 1)), [4]), (Move(4, Chair(2, 2)), [3]), (Move(4, Chair(1, 1)), [3, 4])],
)
def test_ticking_a_step_off_leaves_the_others(two_movers, ticked, left):
    assert [step.player for step in tick_off(two_movers[0], TickOff((ticked,))).moving] == left


def test_one_player_gets_up_only_where_movers_all_wait_for_each_other(two_movers):
    assert getting_up(two_movers[0]) == set()
    full = set_out(room([2]), range(4))
    turned = replace(full, chairs={player: full.order[(player + 1) % 4] for player in range(4)})
    turned = with_steps(turned, full, range(4))
    assert ([step.player for step in turned.moving], getting_up(turned)) == ([0, 3, 2, 1], {1})


def any_room(dice, shape, slide):
    """Half of them have tables that slide or must stay, and a final table, which may be a spare one."""
    plain = room([dice.randint(2, 5) for _ in range(15)], shape, slide)
    rows, drawn = accumulate(dice.random() < 0.6 for _ in plain.tables), dice.random() < 0.5
    tables = tuple(
        replace(table, row=row, slides=drawn and dice.random() < 0.5, stays=drawn and dice.random() < 0.2)
        for table, row in zip(plain.tables, rows, strict=True)
    )
    return replace(plain, tables=tables, final=dice.randint(1, 15) if drawn else None)


@pytest.mark.parametrize("shape", get_args(Shape))
@pytest.mark.parametrize("slide", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_plans_come_to_an_end_and_the_last_players_gather_once(shape, slide, seed):
    dice = random.Random(seed)
    floor = set_out(any_room(dice, shape, slide), range(30))
    plans = list(islice(plans_until_the_end(floor, dice.sample(range(30), 30)), 100))
    assert len(plans) < 100
    if floor.final:
        at_the_final = [[table.number for table in after.standing] == [floor.final] for _plan, after in plans]
        assert at_the_final.index(True) == len(plans) - 1


@pytest.mark.parametrize("shape", get_args(Shape))
@pytest.mark.parametrize("slide", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_pending_steps_work_in_order_after_further_plans_departures_and_undos(shape, slide, seed):
    dice, circle = random.Random(seed), game(RADCON, 30)
    floor = set_out(any_room(dice, shape, slide), range(30))
    seated = dict(floor.chairs)  # Where everyone really is.
    while len(circle.living) > 2:
        floor, circle = follow(floor, circle, out(dice.choice(circle.living)))
        before, plan = floor, (due_plan if dice.random() < 0.8 else best_drop)(floor, circle.living)
        if plan:
            floor = move_players(floor, circle, plan)[0]
        for step in floor.moving[: dice.choice([0, 0, 1, 3])]:
            floor, seated[step.player] = tick_off(floor, TickOff((Move(step.player, step.to),))), step.to
        if dice.random() < 0.2:
            floor = with_steps(before, floor, circle.living)
        assert floor.seats_in_order(circle.living)
        then = {player: seated[player] for player in circle.living}
        assert all(then[step.player] == step.was for step in floor.moving)
        then.update(dict.fromkeys(getting_up(floor)))
        for step in floor.moving:
            assert step.to not in then.values()
            then[step.player] = step.to
        assert then == {player: floor.chairs[player] for player in circle.living}
        deserted = {seated[player].table for player in circle.living}.intersection(floor.gone)
        assert set(floor.carried_away(deserted)) <= set(floor.clearing)
        assert not any(map(floor.stays, floor.clearing))


def test_undoing_a_plan_asks_for_the_table_that_was_carried_away():
    before, circle = follow(set_out(room([2, 2]), range(8)), game(RADCON, 8), out(0, 2, 3, 7))
    after = move_players(before, circle, best_drop(before, circle.living))[0]
    assert with_steps(before, after, circle.living).fetching == ()
    cleared = tick_off(after, TickOff(tables=after.clearing))
    assert with_steps(before, cleared, circle.living).fetching == after.gone
