import pytest

import seating
from seating import Reason, Refusal
from seating.actions import (
    AddMarker,
    CallOffTime,
    CallTime,
    EndGame,
    GainExtraTurn,
    Pause,
    PlaceMarkers,
    Placement,
    Reinstate,
    RemoveMarker,
    ReopenTurns,
    RestoreMarker,
    SeatLatecomer,
    SwapSeats,
    TakeBackExtraTurn,
)
from tests.seating.circles import MODERN, RADCON, done, flags, game, out, play, wave


def test_reopening_a_turn_leaves_other_markers_alone():
    circle = game(RADCON, 9, done(0), done(3), ReopenTurns((0,)))
    assert flags(circle) == {1: (0, "playing"), 2: (4, "waiting"), 3: (6, "playing")}


def test_reopening_takes_back_the_turn_that_began_after_it():
    circle = game(MODERN, 9, done(4), ReopenTurns((4,)))
    assert flags(circle) == flags(game(MODERN, 9))
    assert circle.tally(5).taken == 0
    assert play(circle, done(4)).markers[2].turn.id == 4, "id 3 went to the turn that was taken back"


@pytest.mark.parametrize("crowding", [[], [done(0)]])
def test_reopening_gives_a_fresh_extra_turn_back(crowding):
    circle = game(MODERN, 8, GainExtraTurn(4), *crowding, done(4), ReopenTurns((4,)))
    assert (circle.tally(4).fresh, circle.tally(4).saved, circle.tally(4).taken) == (1, 0, 1)


def test_reopening_brings_back_a_marker_that_dropped_with_that_turn():
    circle = game(RADCON, 9, out(1), done(0), done(3), ReopenTurns((0,)))
    assert (flags(circle)[1], circle.markers[1].retiring, circle.dropped) == ((0, "playing"), 1, ())


def test_reinstating_saves_a_retiring_marker():
    circle = game(RADCON, 9, out(1), done(3), Reinstate((1,)))
    assert [marker.retiring for marker in circle.in_play] == [0, 0, 0]


def test_a_dropped_marker_comes_back_only_if_asked_for():
    circle = game(RADCON, 9, out(1), done(0))
    assert sorted(play(circle, Reinstate((1,))).markers) == [2, 3]
    assert flags(play(circle, Reinstate((1,), markers=True)))[1] == (0, "waiting")


def test_a_marker_that_passed_over_the_reinstated_player_goes_back_to_them():
    assert flags(game(RADCON, 10, done(0), out(1), done(6), Reinstate((1,))))[1] == (1, "waiting")


def test_reinstating_resumes_a_finished_game_but_not_one_that_ran_out_of_time():
    assert flags(game(RADCON, 3, out(1), out(2), Reinstate((1,)))) == {1: (0, "playing")}
    assert game(RADCON, 3, out(1), EndGame(), Reinstate((1,))).over


def test_flags_are_set_where_they_really_are():
    unmoved = game(RADCON, 9).markers[2].turn
    circle = game(RADCON, 9, PlaceMarkers((Placement(1, 8, False), Placement(2, 3, True))))
    assert flags(circle) == {1: (8, "waiting"), 2: (3, "playing")}
    assert (circle.markers[2].turn, circle.dropped) == (unmoved, (3,))


def test_two_markers_can_trade_seats():
    circle = game(RADCON, 6, PlaceMarkers((Placement(1, 3, True), Placement(2, 0, True))))
    assert flags(circle) == {1: (3, "playing"), 2: (0, "playing")}


def test_setting_the_flags_back_counts_no_lost_turn():
    circle = play(wave(game(RADCON, 6)), PlaceMarkers((Placement(1, 1, False), Placement(2, 4, False))))
    assert not any(tally.lost for tally in circle.tallies.values())


def test_a_latecomer_gets_a_seat_and_no_marker_until_one_is_added():
    circle = game(RADCON, 8, SeatLatecomer(50, 7))
    assert (circle.seats[-2:], len(circle.markers)) == ((7, 50), 2)
    assert flags(play(circle, AddMarker(6)))[3] == (6, "waiting")


def test_markers_stay_with_swapped_seats():
    circle = game(RADCON, 6, SwapSeats(0, 4))
    assert circle.seats == (4, 1, 2, 3, 0, 5)
    assert flags(circle) == {1: (4, "playing"), 2: (3, "playing")}
    assert (circle.tally(0).taken, circle.tally(4).taken) == (0, 1)


def test_a_removed_marker_finishes_its_turn():
    circle = game(RADCON, 6, RemoveMarker(1))
    assert (sorted(circle.markers), sorted(play(circle, done(0)).markers)) == ([1, 2], [2])


def test_an_extra_turn_that_a_marker_waits_for_can_be_taken_back():
    assert flags(game(RADCON, 6, GainExtraTurn(0), done(0), TakeBackExtraTurn(0)))[1] == (1, "waiting")


def test_an_extra_turn_that_has_just_begun_can_be_taken_back():
    circle = game(MODERN, 4, GainExtraTurn(0), done(0), TakeBackExtraTurn(0))
    assert (flags(circle), circle.tally(0).taken) == ({1: (1, "playing")}, 1)


def test_a_marker_reopened_after_its_wave_moved_on_catches_up_with_that_wave():
    circle = play(wave(game(RADCON, 9)), done(4), ReopenTurns((0,)), done(0))
    assert (flags(circle)[1], circle.wave) == ((1, "playing"), 2)


def test_reopening_a_whole_wave_goes_back_to_it():
    circle = play(wave(game(RADCON, 9)), ReopenTurns((0, 3, 6)))
    assert (flags(circle), circle.wave) == (flags(game(RADCON, 9)), 1)


def test_a_removed_marker_can_be_restored_before_or_after_it_has_gone():
    assert game(RADCON, 6, RemoveMarker(1), RestoreMarker(1)).markers[1].retiring == 0
    assert sorted(game(RADCON, 6, RemoveMarker(1), done(0), RestoreMarker(1)).markers) == [1, 2]


def test_calling_off_time_brings_markers_back_where_they_stopped():
    circle = play(wave(play(wave(game(RADCON, 9)), CallTime(0))), CallOffTime())
    assert flags(circle) == flags(wave(wave(game(RADCON, 9))))


def test_a_rewind_reuses_no_turn_id_and_keeps_a_pause():
    earlier = game(RADCON, 6)
    rewound = seating.rewind(play(wave(earlier), Pause()), earlier)
    assert (rewound.markers, rewound.paused, rewound.next_turn) == (earlier.markers, True, 5)


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([ReopenTurns((0,))], Reason.CANNOT_REOPEN),
        ([done(0, 3), done(1), ReopenTurns((0,))], Reason.CANNOT_REOPEN),
        ([Reinstate((1,))], Reason.STILL_IN),
        ([TakeBackExtraTurn(1)], Reason.NO_EXTRA_TURN),
        ([SeatLatecomer(1, 2)], Reason.ALREADY_SEATED),
        ([SwapSeats(1, 1)], Reason.NAMED_TWICE),
        ([AddMarker(0)], Reason.SEAT_HAS_MARKER),
        ([AddMarker(5)], Reason.WOULD_CROWD),
        ([RemoveMarker(9)], Reason.NO_SUCH_MARKER),
        ([RemoveMarker(1), RemoveMarker(2)], Reason.LAST_MARKER),
        ([PlaceMarkers(())], Reason.LAST_MARKER),
        ([PlaceMarkers((Placement(1, 2, True), Placement(2, 2, True)))], Reason.SEAT_HAS_MARKER),
        ([PlaceMarkers((Placement(1, 2, True), Placement(1, 4, True)))], Reason.MARKER_TWICE),
        ([out(5), PlaceMarkers((Placement(1, 5, True),))], Reason.HAS_LEFT),
    ],
)
def test_impossible_corrections_are_refused(actions, reason):
    circle = game(RADCON, 7, *actions[:-1])
    with pytest.raises(Refusal) as refused:
        play(circle, actions[-1])
    assert refused.value.reason == reason
