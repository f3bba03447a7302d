"""Play mixed with every correction, undo and rewind, through the real actions and database."""

import io
import random
from contextlib import suppress
from dataclasses import replace

import pytest

import scoring
from scoring import Departure, Rescored
from seating.actions import Reinstate, SeatLatecomer
from seating.table_plans import best_drop
from tests.people import FORTY
from tests.scoring.mischief import any_action
from tests.seating.circles import check
from tests.tournaments.rooms import Room
from tournaments.access import Actor
from tournaments.actions.corrections import NEWCOMER, Correction, correct, preview
from tournaments.actions.records import load_record
from tournaments.actions.taps import Move, Tap, perform
from tournaments.actions.undo import plan_undo
from tournaments.errors import Refused
from tournaments.log.entries import AddTime, Rename, Rewind, TakeMinute
from tournaments.log.history import History
from tournaments.models import Role
from tournaments.records.formats import read_record
from tournaments.records.writing import write_record
from tournaments.room import even_room
from tournaments.screens.scene import Scene

ORGANIZER = Actor(Role.ORGANIZER, "sam")


def make_a_move(dice, room):
    game, roll = room.game, dice.random()
    tap = Tap(room.event.pk, game.pk, ORGANIZER)
    circle = game.snapshot.melee.circle
    action = any_action(dice, circle, NEWCOMER)
    if roll < 0.06:
        return perform(tap, lambda game: Move(Rewind(dice.randint(max(1, game.version - 12), game.version))))
    if roll < 0.16:
        entry = dice.randint(max(1, game.version - 6), game.version)
        return perform(tap, lambda game: plan_undo(game, ORGANIZER, entry))
    floor = game.snapshot.floor
    if roll > 0.9 and floor and not circle.over and (plan := best_drop(floor, circle.living)):
        action = plan
    elif roll > 0.87:
        action = dice.choice([AddTime(circle.seats[0], 30), TakeMinute(circle.seats[0])])
    elif roll < 0.18:
        action = Rename(dice.choice(circle.seats), "someone", dice.choice(FORTY))
    if isinstance(action, SeatLatecomer | Rename):
        correction = Correction(action, newcomer=dice.choice(FORTY))
        return correct(tap, lambda game: correction, preview(game, correction).digest)
    return perform(tap, lambda game: Move(action))


def scorers_in_the_log(game):
    history, scorers = History(game), {}
    for entry in history.entries().reverse():
        if not history.is_rewound(entry.number):
            for player in entry.action.players if isinstance(entry.action, Reinstate) else ():
                del scorers[player]
            scorers.update(
                {o.player: o.scorer for o in entry.outcomes if isinstance(o, Departure | Rescored)}
            )
    return scorers


def in_names(game):
    names, melee = game.event.player_names(), game.snapshot.melee
    circle, floor = melee.circle, game.snapshot.floor
    return {
        "settings": game.settings,
        "seats": [
            (names[p], circle.ring.is_living(p), replace(circle.tally(p), attack=None)) for p in circle.seats
        ],
        "markers": [(m.number, names[m.player], m.status, m.retiring, m.turns_left) for m in circle.in_play],
        "standings": [(s.place, names[s.player], s.points, s.boosters) for s in scoring.standings(melee)],
        "chairs": floor and ([floor.chairs[player] for player in circle.seats], floor.gone),
        "state": (circle.ending, circle.paused, circle.final_turns, circle.wave),
    }


@pytest.mark.parametrize("seed", range(24))
def test_any_history_stays_playable_agrees_with_its_log_and_survives_download(db, seed):
    dice = random.Random(seed)
    choices = {"preset": ["radcon", "modern"], "drop": ["prompt", "fair"], "credit": ["neighbour", "killer"]}
    rules = {name: dice.choice(values) for name, values in choices.items()}
    tables = dice.choice([None, even_room("row", 9, 1), even_room("ring", 9, 2)])
    room = Room(FORTY[: dice.randint(4, 18)], ["Kim", "Lou"], tables=tables, **rules).start()
    kim, past = room.judge("Kim"), {1: room.melee}
    for step in range(70):
        with suppress(Refused):
            action = make_a_move(dice, room).entry.action
            game = room.game
            melee = past[game.version] = game.snapshot.melee
            check(melee.circle)
            if isinstance(action, Rewind):
                earlier = past[action.to]
                assert replace(melee, circle=earlier.circle) == earlier
                unrewound = {"next_turn": earlier.circle.next_turn, "paused": earlier.circle.paused}
                assert replace(melee.circle, **unrewound) == earlier.circle
            assert game.seat_order() == list(melee.circle.seats)
            rows = list(game.eliminations.filter(stands=True).values_list("player", "scorer"))
            assert sorted(rows) == sorted(scorers_in_the_log(game).items())
            assert dict(rows) == {d.player: d.scorer for d in melee.departures.values()}
            assert all(card.judge for card in Scene(game.event, game).cards)
            assert not tables or game.snapshot.floor.seats_in_order(melee.circle.living)
        if step % 10 == 0:
            assert kim.sees("post")
            assert room.organizer.sees("recent")

    assert room.game.version > 15
    assert room.client.get(f"{room.path}log/").status_code == 200
    downloaded = room.client.get(f"{room.path}record/").content
    loaded = load_record(room.user, read_record(io.BytesIO(downloaded)), "again.json").current_game()
    assert in_names(loaded) == in_names(room.game)
    assert write_record(loaded).encode() == downloaded
