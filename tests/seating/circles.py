"""Shorthand for engine tests. Players are numbered from 0, leftward."""

import seating
from seating import Rules
from seating.actions import Depart, EndTurns

RADCON = Rules()
MODERN = Rules(range=1, spacing=4, pace="rolling")


def done(*players):
    return EndTurns(players)


def out(*players):
    return Depart(players)


def play(circle, *actions):
    for action in actions:
        circle, _ = seating.apply(circle, action)
    return circle


def game(rules, players, *actions):
    return play(seating.start(rules, range(players))[0], *actions)


def wave(circle):
    return play(circle, done(*(turn.player for turn in circle.running)))


def flags(circle):
    return {marker.number: (marker.player, marker.status) for marker in circle.in_play}


def check(circle):
    """What holds for every circle, even after corrections."""
    markers = circle.in_play
    assert len({marker.player for marker in markers}) == len(markers)
    assert circle.over or not circle.rules.markers or circle.running
    assert circle.over or len(circle.living) > 1
    assert not set(circle.dropped) & set(circle.markers)
    assert len({turn.id for turn in circle.running}) == len(circle.running)
    for marker in markers:
        assert (marker.status == "playing") == (marker.turn is not None)
        assert marker.turn is None or marker.turn.player == marker.player
        assert marker.turn or not marker.retiring
        assert marker.status != "waiting" or circle.ring.is_living(marker.player)
    for tally in circle.tallies.values():
        assert min(tally.taken, tally.lost, tally.fresh, tally.saved) >= 0


def check_play(circle):
    """What also holds while there has been no correction."""
    check(circle)
    if circle.over:
        return
    numbers = [marker.number for marker in sorted(circle.in_play, key=lambda marker: marker.player)]
    first = numbers.index(min(numbers))
    assert numbers[first:] + numbers[:first] == sorted(numbers), "a marker overtook another"
    staying = len(numbers) - sum(marker.removals for marker in circle.in_play)
    surplus = staying - max(1, len(circle.living) // circle.rules.spacing)
    assert surplus in ((0, 1) if circle.rules.drop == "fair" else (0,))
