"""Seeded games played to the end, beside a second, naive reading of the rules."""

import random
from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import scoring
import seating
from scoring import Scoring
from seating import Refusal, Rules
from seating.actions import GainExtraTurn
from seating.outcomes import TurnLost
from tests.scoring.by_the_book import ByTheBook
from tests.scoring.mischief import any_action
from tests.seating.circles import MODERN, RADCON, check, check_play, done, out

rule_sets = st.builds(
    Rules,
    st.just(1),
    st.integers(2, 6),
    st.sampled_from(["wave", "rolling"]),
    st.sampled_from(["prompt", "fair"]),
)


def next_move(dice, circle, deadly=0.2, extra=0.08):
    roll = dice.random()
    if roll < deadly:
        return out(*dice.sample(circle.living, min(len(circle.living), dice.choice([1, 1, 1, 1, 2, 3, 7]))))
    if roll < deadly + extra:
        playing = [turn.player for turn in circle.running if circle.ring.is_living(turn.player)]
        return GainExtraTurn(dice.choice(playing if playing and dice.random() < 0.6 else circle.living))
    return done(dice.choice(circle.running).player)


@settings(max_examples=40)
@given(rule_sets, st.integers(2, 300), st.integers(0, 10**6))
@example(RADCON, 2, 0)
@example(RADCON, 300, 0)
@example(MODERN, 300, 0)
def test_someone_always_plays_markers_keep_order_and_count_and_points_add_up(rules, players, seed):
    dice = random.Random(seed)
    melee, _ = scoring.start(rules, Scoring(), range(players))
    while not melee.circle.over:
        melee, _ = scoring.apply(melee, next_move(dice, melee.circle))
        check_play(melee.circle)
    total = players - 1 + Decimal("1.5") if melee.circle.living else players
    assert sum(scoring.points(melee).values()) == total
    assert scoring.boosters(melee).total() == len(melee.circle.departed)


@settings(max_examples=400)
@given(rule_sets, st.integers(2, 24), st.integers(0, 10**6))
def test_the_engine_agrees_with_the_rules_read_step_by_step(rules, players, seed):
    dice = random.Random(seed)
    circle, _ = seating.start(rules, range(players))
    book = ByTheBook(rules, players)
    while not circle.over:
        assert [(m.number, m.player, m.status, m.retiring) for m in circle.in_play] == book.summary()
        assert {player: tally.lost for player, tally in circle.tallies.items() if tally.lost} == book.lost
        move = next_move(dice, circle, deadly=0.08, extra=0.15)
        circle, _ = seating.apply(circle, move)
        book.apply(move)


@pytest.mark.parametrize("rules", [RADCON, MODERN])
def test_a_lost_turn_is_announced_beforehand(rules):
    lost = 0
    for seed in range(25):
        dice = random.Random(seed)
        circle, _ = seating.start(rules, range(24))
        warned = set()
        while not circle.over:
            move = next_move(dice, circle, deadly=0.04, extra=0)
            circle, happened = seating.apply(circle, move)
            for loss in (outcome for outcome in happened if isinstance(outcome, TurnLost)):
                lost += 1
                assert loss.player in warned or isinstance(move, seating.actions.Depart)
            warned = set(seating.turns_at_risk(circle))
    assert lost > 10


@settings(max_examples=300)
@given(rule_sets, st.integers(2, 16), st.integers(0, 10**6))
def test_no_mix_of_play_and_corrections_leaves_nobody_playing(rules, players, seed):
    dice = random.Random(seed)
    melee, _ = scoring.start(rules, Scoring(), range(players))
    for step in range(80):
        try:
            melee, _ = scoring.apply(melee, any_action(dice, melee.circle, newcomer=100 + step))
        except Refusal:
            continue
        check(melee.circle)
        assert set(melee.departures) == set(melee.circle.departed)
