"""Departures that are recorded wrongly and put right give the game that was really played."""

import random
from dataclasses import replace

import pytest

import scoring
from scoring import LateDeparture, LeftEarlier, Scoring, SomeoneElseLeft
from seating.actions import Depart, EndTurns, Reinstate, SeatLatecomer, SwapSeats
from tests.seating.circles import check


def played(melee, *actions):
    for action in actions:
        melee = scoring.apply(melee, action)[0]
        check(melee.circle)
    return melee


def real_game(dice, start):
    """What happened, with enough players left in for mistakes to be made about them."""
    melee, happened = start, []
    while len(living := melee.circle.living) > 8:
        roll = dice.random()
        if roll < 0.25:
            action = SwapSeats(*dice.sample(living, 2))
        elif roll < 0.35:
            action = SeatLatecomer(100 + len(happened), dice.choice(living))
        else:
            leaving = dice.sample(living, 2 if roll > 0.93 else 1)
            action = Depart(tuple(leaving), by=dice.choice(living), scores=dice.random() < 0.85)
        happened.append(action)
        melee = played(melee, action)
    return happened, melee


def with_mistakes(dice, happened, truth, innocents):
    """What the judges recorded, with the corrections that put it right."""
    recorded, corrections, late = [], {}, []
    for index, action in enumerate(happened):
        roll, alone = dice.random(), isinstance(action, Depart) and len(action.players) == 1
        if alone and roll < 0.2 and innocents:
            recorded.append((index, replace(action, players=(wrong := innocents.pop(),))))
            corrections[wrong] = SomeoneElseLeft(wrong, action.players[0])
        elif alone and roll < 0.45:
            recorded.append((index + dice.uniform(1, 5), action))
            after = (later.players[0] for later in happened[index + 1 :] if isinstance(later, Depart))
            late.append(
                LeftEarlier(
                    *action.players, next(after, None), truth.departures[action.players[0]].reseatings
                )
            )
        else:
            recorded.append((index, action))
        if roll > 0.85 and innocents:
            recorded.append((index + 0.5, Depart((wrong := innocents.pop(),))))
            corrections[wrong] = Reinstate((wrong,), markers=True, rescore=True, fully=True)
    actions = []
    for _when, action in sorted(recorded, key=lambda each: each[0]):
        # A mistake comes to light when its player is to change seats, and otherwise at the end.
        named = {vars(action).get(field) for field in ("first", "second", "left_of")}
        out = {player for done in actions if isinstance(done, Depart) for player in done.players}
        actions += [*(corrections.pop(wrong) for wrong in sorted(named & out & corrections.keys())), action]
    return actions + dice.sample(list(corrections.values()), len(corrections)) + late[::-1]


def results(melee):
    return [(s.player, s.place, s.points, s.boosters) for s in scoring.standings(melee)], {
        player: departure.scorer for player, departure in melee.departures.items()
    }


@pytest.mark.parametrize("seed", range(150))
def test_mistakes_that_are_put_right_leave_no_trace_in_points_boosters_or_places(seed):
    dice = random.Random(seed)
    rules = replace(
        scoring.PRESETS[dice.choice(["radcon", "modern"])], drop=dice.choice(["prompt", "fair", "gap"])
    )
    credit = Scoring(dice.choice(["neighbour", "neighbour", "killer"]))
    start = scoring.start(rules, credit, range(dice.randint(12, 24)))[0]
    happened, truth = real_game(dice, start)
    innocents = [player for player in truth.circle.living if player < 100][:5]
    melee = start
    for action in with_mistakes(dice, happened, truth, innocents):
        melee = played(melee, action)
        melee = played(melee, EndTurns((dice.choice(melee.circle.running).player,)))
    assert results(melee) == results(truth)


@pytest.mark.parametrize("seed", range(40))
def test_a_departure_that_arrives_last_scores_as_it_would_have_at_the_time(seed):
    dice = random.Random(seed)
    start = scoring.start(scoring.PRESETS["modern"], Scoring(), range(16))[0]
    happened, truth = real_game(dice, start)
    index = dice.choice([n for n, action in enumerate(happened) if isinstance(action, Depart)])
    late = happened.pop(index)
    after = next((later.players[0] for later in happened[index:] if isinstance(later, Depart)), None)
    arrival = LateDeparture(
        **vars(late), before=after, reseatings=truth.departures[late.players[0]].reseatings
    )
    assert results(played(start, *happened, arrival)) == results(truth)
