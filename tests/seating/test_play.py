from dataclasses import replace

import pytest

import seating
from seating import Reason, Refusal, Rules
from seating.actions import CallOffTime, CallTime, Depart, EndGame, GainExtraTurn, Pause, Resume
from tests.seating.circles import MODERN, RADCON, done, flags, game, out, play, wave

FAIR = replace(RADCON, drop="fair")


def test_forty_players_start_thirteen_turns_three_seats_apart():
    assert flags(game(RADCON, 40)) == {n + 1: (3 * n, "playing") for n in range(13)}


def test_the_wave_moves_only_when_the_last_flag_is_up():
    circle = game(RADCON, 9, done(0), done(6))
    assert flags(circle) == {1: (1, "waiting"), 2: (3, "playing"), 3: (7, "waiting")}
    circle = play(circle, done(3))
    assert flags(circle) == {1: (1, "playing"), 2: (4, "playing"), 3: (7, "playing")}
    assert circle.wave == 2


def test_a_crowded_marker_sits_out_a_wave_and_remembers_why():
    circle = wave(game(RADCON, 10, out(2)))
    assert flags(circle)[1] == (1, "waiting")
    assert play(circle, done(4)).markers[1].held_by == 4
    assert wave(circle).markers[1].held_by is None


def test_a_turn_outlives_its_player():
    circle = game(MODERN, 10, out(0))
    assert flags(circle)[1] == (0, "playing")
    assert flags(play(circle, done(0)))[1] == (1, "waiting")


def test_a_prompt_drop_costs_the_next_player_a_turn_and_says_so_first():
    circle = game(RADCON, 9, out(2))
    assert circle.markers[1].retiring == 1
    assert seating.turns_at_risk(circle) == {1: 0}
    for _ in range(3):
        circle = wave(circle)
    assert {player: tally.lost for player, tally in circle.tallies.items() if tally.lost} == {1: 1}
    assert seating.turns_at_risk(wave(circle)) == {}


def test_a_fair_drop_waits_for_a_departure_beside_a_running_turn():
    circle = game(FAIR, 12, out(2))
    assert [marker.retiring for marker in circle.in_play] == [0, 0, 0, 0]
    circle = play(circle, out(7))
    assert [marker.retiring for marker in circle.in_play] == [0, 0, 1, 0]
    assert seating.turns_at_risk(circle) == {}


def test_a_fresh_extra_turn_keeps_the_marker_unless_it_is_crowded_on_the_right():
    assert game(MODERN, 8, GainExtraTurn(4), done(4)).markers[2].turn.kind == "fresh"
    circle = game(MODERN, 8, GainExtraTurn(4), done(0), done(4))
    assert (circle.markers[2].player, circle.tally(4).saved) == (5, 1)


def test_new_neighbours_are_entering_range_until_a_turn_begins_near_the_gap():
    circle = game(MODERN, 13, out(2))
    assert (seating.reach(circle, 1).in_range, seating.reach(circle, 1).entering) == ((0,), (3,))
    assert seating.reach(play(circle, done(8)), 1).entering == (3,)
    seen = seating.reach(play(circle, done(8), done(4), done(9), done(5), done(0)), 1)
    assert (seen.in_range, seen.entering, seen.next_in) == ((0, 3), (), (12, 4))


def test_a_small_circle_lists_each_player_in_range_once():
    assert seating.reach(game(RADCON, 3), 0).in_range == (1, 2)


def test_turns_that_a_departure_brings_too_close_are_reported():
    assert seating.close_turns(game(RADCON, 10)) == []
    assert seating.close_turns(game(RADCON, 10, out(1))) == [(0, 3)]


@pytest.mark.parametrize("rules", [RADCON, MODERN])
@pytest.mark.parametrize("turns", [0, 1, 3])
def test_each_marker_plays_its_final_turns_and_then_the_game_ends(rules, turns):
    circle = game(rules, 12, CallTime(turns))
    markers = len(circle.markers)
    while not circle.over:
        circle = play(circle, done(circle.running[0].player))
    assert circle.ending == "time"
    assert sum(tally.taken for tally in circle.tallies.values()) == markers * (turns + 1)


def test_calling_time_off_brings_the_markers_back():
    circle = wave(game(RADCON, 12, CallTime(0)))
    assert circle.over
    assert len(play(circle, CallOffTime()).running) == 4


def test_a_pause_stops_turns_but_not_departures():
    circle = game(RADCON, 10, Pause(), out(2))
    assert flags(play(circle, Resume(), done(0)))[1] == (1, "waiting")


def test_a_scores_only_game_has_no_markers_and_still_ends():
    circle = game(Rules(markers=False), 3, out(0))
    assert (circle.in_play, circle.over, play(circle, out(1)).over) == ([], False, True)


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([done(1)], Reason.NOT_PLAYING),
        ([done(0), done(0)], Reason.NOT_PLAYING),
        ([done(99)], Reason.NOT_SEATED),
        ([out()], Reason.NOBODY_NAMED),
        ([out(1, 1)], Reason.NAMED_TWICE),
        ([out(1), out(1)], Reason.HAS_LEFT),
        ([Depart((1,), by=99)], Reason.NOT_SEATED),
        ([out(0), GainExtraTurn(0)], Reason.HAS_LEFT),
        ([EndGame(), done(0)], Reason.GAME_OVER),
        ([EndGame(), EndGame()], Reason.GAME_OVER),
        ([Pause(), done(0)], Reason.PAUSED),
        ([Resume()], Reason.NOT_PAUSED),
        ([CallTime(1), CallTime(1)], Reason.TIME_ALREADY_CALLED),
        ([CallTime(-1)], Reason.NEGATIVE_TURNS),
        ([CallOffTime()], Reason.TIME_NOT_CALLED),
    ],
)
def test_illegal_actions_are_refused(actions, reason):
    circle = game(RADCON, 10, *actions[:-1])
    with pytest.raises(Refusal) as refused:
        play(circle, actions[-1])
    assert refused.value.reason == reason


@pytest.mark.parametrize("settings", [{"range": 0}, {"range": 3, "spacing": 3}])
def test_impossible_rules_are_refused(settings):
    with pytest.raises(ValueError, match="range"):
        Rules(**settings)
