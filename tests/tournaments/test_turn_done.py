import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.people import FORTY, long_names
from tests.tournaments.rooms import Room


def test_a_tap_raises_the_flag_and_says_where_to_walk(room):
    kim = room.judge("Kim")
    assert "Stand by Ana Seat 1" in kim.sees("post")
    assert kim.done("Ana")["message"] == "Ana's turn ended."
    assert "Walk to Ben Seat 2 The wave is waiting for Di, Gus and Jun" in kim.sees("post")
    assert "1 of 4 flags up" in room.public("flags")


def test_a_second_judge_on_the_same_turn_ends_none_and_hears_who_did(room):
    turn = room.turn("Ana")
    room.judge("Kim").tap("done/", turn=turn)
    second = room.judge("Lou").tap("done/", turn=turn)
    assert second.status_code == 409
    assert "Ana's turn was already over" in second.json()["message"]
    assert "judge Kim). Your tap ended no turn." in second.json()["message"]
    assert room.playing() == ["Di", "Gus", "Jun"]


def test_a_double_tap_on_the_last_flag_does_not_end_the_next_turn(room):
    room.organizer.done("Di", "Gus", "Jun")
    kim, turn = room.judge("Kim"), room.turn("Ana")
    assert [kim.tap("done/", turn=turn).json()["result"] for _ in range(2)] == ["applied", "refused"]
    assert room.playing() == ["Ben", "Eve", "Hana", "Kofi"]


def test_a_retry_is_applied_once_even_after_an_undo(room):
    kim, turn = room.judge("Kim"), room.turn("Ana")
    kim.tap("done/", turn=turn, key="one")
    retry = kim.tap("done/", turn=turn, key="one").json()
    assert (retry["result"], room.game.version) == ("repeated", 2)
    assert retry["message"] == "That tap had already arrived, and counts once: Ana's turn ended."
    kim.undo()
    assert kim.tap("done/", turn=turn, key="one").json()["result"] == "repeated"
    assert "Ana" in room.playing()


@pytest.mark.parametrize("waves", [1, 3])
def test_a_tap_that_arrives_waves_late_ends_nothing_even_if_that_player_is_up_again(room, waves):
    turn = room.turn("Ana")
    room.wave(waves)
    before = room.playing()
    late = room.judge("Kim").tap("done/", turn=turn).json()
    assert (late["result"], room.playing()) == ("refused", before)
    assert "Ana's turn was already over" in late["message"]


def test_next_wave_from_two_phones_moves_one_wave(room):
    turns = [room.turn(name) for name in room.playing()]
    room.table().done("Di")
    answers = [room.table().tap("done/", turn=turns).json() for _ in range(2)]
    assert answers[0]["message"] == "3 turns ended. Wave 2 began."
    assert "That wave was already over" in answers[1]["message"]
    assert room.melee.circle.wave == 2


def test_a_turn_taken_back_by_a_rewind_cannot_be_ended_by_its_old_tap(room):
    room.wave()
    old = room.turn("Ben")
    room.organizer.undo()
    room.wave()
    assert room.organizer.tap("done/", turn=old).json()["result"] == "refused"


@pytest.mark.parametrize("data", [{"turn": "x"}, {"turn": []}, {"turn": "9" * 30}, {"turn": 1, "key": ""}])
def test_a_malformed_tap_is_refused_and_changes_nothing(room, data):
    assert room.organizer.tap("done/", **data).status_code == 409
    assert room.game.version == 1


def test_a_tap_needs_a_post_and_a_started_game(lobby):
    assert lobby.client.get(lobby.organizer.base + "done/").status_code == 405
    assert lobby.organizer.tap("done/", turn=1).json()["message"] == "The game has not started yet."


def test_a_pause_refuses_the_tap_and_stops_the_clock(room):
    room.organizer.tap("pause/")
    assert room.judge("Kim").done("Ana")["message"] == "The game is paused."
    paused = room.game
    room.organizer.tap("resume/")
    resumed = room.game.log.get(kind="resume").at
    assert room.game.game_time(resumed) == pytest.approx(paused.game_time(resumed), abs=1e-5)


def test_a_tap_costs_the_same_queries_whatever_the_head_count(db):
    counts = []
    for names in (FORTY, long_names(300)):
        room = Room(names).start()
        turn = room.turn(names[0])
        with CaptureQueriesContext(connection) as queries:
            room.organizer.tap("done/", turn=turn)
        counts.append(len(queries))
    assert counts[0] == counts[1]
