"""In the last laps, everyone who stays in gets exactly their turns."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import seating
from seating import Reason, Refusal
from seating.actions import (
    CallOffTime,
    CallTime,
    EndGame,
    GainExtraTurn,
    LastLaps,
    Reinstate,
    RemoveMarker,
    ReopenTurns,
    SeatLatecomer,
    Seen,
    SwapSeats,
)
from seating.outcomes import TurnBegan, TurnTakenBack
from tests.seating.circles import MODERN, RADCON, check, done, game, out, play, wave


def some_action(dice, circle, mistakes):
    living, roll = circle.living, dice.random()
    if roll < 0.1 and len(living) > 3:
        return out(*dice.sample(living, dice.randint(1, 2)))
    if roll < 0.16:
        return GainExtraTurn(dice.choice([dice.choice(living), dice.choice(circle.running).player]))
    if roll < 0.22:
        return Seen(dice.choice(living))
    if mistakes and roll < 0.34:
        ended = [each.turn.player for each in circle.ended.values()] or living
        return dice.choice(
            [
                ReopenTurns((dice.choice(ended),)),
                Reinstate((dice.choice(circle.seats),), True, True, True),
                SwapSeats(*dice.sample(living, 2)),
                SeatLatecomer(1000 + len(circle.seats), dice.choice(living)),
                RemoveMarker(dice.choice(circle.in_play).number),
            ]
        )
    return done(dice.choice(circle.running).player)


def step(dice, circle, mistakes):
    try:
        circle, outcomes = seating.apply(circle, some_action(dice, circle, mistakes))
    except Refusal:
        return circle, []
    check(circle)
    return circle, outcomes


@pytest.mark.parametrize("mistakes", [False, True])
@pytest.mark.parametrize("seed", range(120))
def test_everyone_who_stays_in_gets_exactly_their_turns(seed, mistakes):
    dice = random.Random(seed)
    rules = replace(dice.choice([RADCON, MODERN]), drop=dice.choice(["prompt", "fair", "gap"]))
    circle, laps = game(rules, dice.randint(3, 30)), dice.randint(1, 3)
    for _ in range(dice.randint(0, 60)):
        circle, _ = step(dice, circle, False)
    normal = {turn.id: turn.player for turn in circle.running if turn.kind == "normal"}
    circle = play(circle, LastLaps(laps))
    while not circle.over:
        circle, outcomes = step(dice, circle, mistakes)
        for outcome in outcomes:
            if isinstance(outcome, TurnBegan) and outcome.kind == "normal":
                normal[outcome.turn] = outcome.player
            elif isinstance(outcome, TurnTakenBack):
                normal.pop(outcome.turn, None)
        normal |= {turn.id: turn.player for turn in circle.running if turn.kind == "normal"}
    turns = Counter(normal.values())
    had = {turns[player] for player in circle.living}
    # A correction can bring to light a turn that was one too many.
    assert min(had) >= laps if mistakes else had == {laps}


def test_a_turn_that_is_reopened_after_the_call_is_the_first():
    circle = game(MODERN, 8, done(0), LastLaps(1), ReopenTurns((0,)))
    assert [circle.due(player) for player in range(3)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([LastLaps(0)], Reason.TOO_FEW_LAPS),
        ([LastLaps(1), LastLaps(2)], Reason.TIME_ALREADY_CALLED),
        ([LastLaps(1), CallTime(1)], Reason.TIME_ALREADY_CALLED),
        ([CallTime(1), LastLaps(1)], Reason.TIME_ALREADY_CALLED),
        ([LastLaps(1), done(0), Seen(0)], Reason.NO_TURN_DUE),
    ],
)
def test_refusals(actions, reason):
    with pytest.raises(Refusal) as refused:
        game(MODERN, 12, *actions)
    assert refused.value.reason == reason


def test_calling_off_brings_back_as_many_markers_as_the_players_need():
    circle = wave(wave(wave(game(RADCON, 12, LastLaps(1)))))
    assert (circle.ending, len(play(circle, CallOffTime()).running)) == ("time", 4)
    circle = wave(game(RADCON, 12, LastLaps(2), out(1, 2, 4), CallOffTime()))
    assert (len(circle.markers), circle.laps) == (3, None)
    assert play(circle, LastLaps(2)).due(circle.running[0].player) == 1


def test_with_real_markers_none_goes_and_a_stopped_game_resumes_its_laps():
    circle = game(replace(MODERN, markers=False), 12, LastLaps(1), out(1, 2))
    assert (circle.real_markers.count, circle.real_markers.orders) == (3, ())
    assert play(circle, EndGame(), CallOffTime()).laps == 1


def test_a_player_who_has_had_their_turn_waits_for_none():
    circle = game(MODERN, 8, LastLaps(1), done(0))
    assert [seating.turns_until(circle, player) for player in range(5)] == [None, 0, 1, 2, 0]
