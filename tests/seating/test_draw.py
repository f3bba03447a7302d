import random
from collections import Counter

import pytest

from seating.draw import Wishes, adjust, draw, first_seats, flaws
from tests.seating.circles import MODERN, RADCON


@pytest.mark.parametrize("rules", [RADCON, MODERN])
@pytest.mark.parametrize("players", [12, 13, 17, 40, 300])
@pytest.mark.parametrize("seed", range(3))
def test_five_games_repeat_no_left_neighbour_and_spread_first_turns(rules, players, seed):
    dice, earlier, pairs, firsts = random.Random(seed), [], set(), Counter(dict.fromkeys(range(players), 0))
    for _ in range(5):
        order = draw(range(players), Wishes(rules, earlier), dice)
        assert sorted(order) == list(range(players))
        earlier.append((rules, order))
        pairs |= set(zip(order, order[1:] + order[:1], strict=True))
        firsts.update(order[seat] for seat in first_seats(rules, players))
        assert max(firsts.values()) - min(firsts.values()) <= 1
    assert len(pairs) == 5 * players


def test_a_first_draw_favours_nobody():
    dice = random.Random(0)
    orders = Counter(tuple(draw([1, 2, 3], Wishes(RADCON), dice)) for _ in range(1200))
    assert len(orders) == 6
    assert min(orders.values()) > 160


def test_wishes_that_cannot_be_met_are_named():
    wishes = Wishes(RADCON, [(RADCON, [1, 2])], pins={1: 9}, friends={1: "club", 2: "club"})
    found = flaws(draw([1, 2], wishes, random.Random(0)), wishes)
    assert [sorted(who) for who in vars(found).values()] == [[1, 2], [1, 2], [1]]


def test_a_latecomer_leaves_the_others_in_their_order():
    order = adjust([5, 3, 1, 4, 2], [1, 2, 3, 5, 6], Wishes(RADCON), random.Random(0))
    assert [player for player in order if player != 6] == [5, 3, 1, 2]
    assert 6 in order
