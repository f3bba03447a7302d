"""Walks every state that small circles can reach."""

from itertools import combinations

import pytest

from seating import Rules
from seating.actions import GainExtraTurn
from tests.seating.circles import check_play, done, game, out, play


def shape(circle):
    """All that the future depends on, the same for a circle however it is turned."""
    seats = []
    for player in circle.seats:
        marker, tally = circle.marker_at(player), circle.tally(player)
        held = marker and (
            marker.number,
            marker.status,
            marker.retiring,
            marker.kept,
            marker.turn and marker.turn.kind,
        )
        if circle.ring.is_living(player):
            seats.append(repr((held, tally.fresh, tally.saved)))
        elif marker:
            seats.append(repr((held, "left")))
    return min(tuple(seats[turn:] + seats[:turn]) for turn in range(len(seats)))


def walk(circle, together, extra_turns):
    seen, frontier = {shape(circle)}, [circle]
    while frontier:
        circle = frontier.pop()
        moves = [done(turn.player) for turn in circle.running]
        moves += [
            out(*group) for size in range(1, together + 1) for group in combinations(circle.living, size)
        ]
        if sum(circle.tally(p).fresh + circle.tally(p).saved for p in circle.living) < extra_turns:
            moves += [GainExtraTurn(player) for player in circle.living]
        for move in moves:
            after = play(circle, move)
            check_play(after)
            if not after.over and shape(after) not in seen:
                seen.add(shape(after))
                frontier.append(after)
    return len(seen)


@pytest.mark.parametrize("pace", ["wave", "rolling"])
@pytest.mark.parametrize("drop", ["prompt", "fair"])
@pytest.mark.parametrize(
    ("spacing", "players", "together", "extra_turns"),
    [(2, 6, 6, 0), (2, 5, 2, 1), (3, 9, 1, 0), (3, 6, 2, 1), (4, 8, 2, 0)],
)
def test_no_reachable_state_is_stuck_or_has_two_markers_on_a_seat(
    pace, drop, spacing, players, together, extra_turns
):
    circle = game(Rules(1, spacing, pace, drop), players)
    assert walk(circle, together, extra_turns) > players * 3


def test_the_walk_finds_the_states_that_can_be_counted_by_hand():
    # One marker: its holder is living among 4, 3 or 2, or has left 3 or 2 behind.
    assert walk(game(Rules(), 4), 4, 0) == 5
