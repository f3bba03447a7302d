import pytest

from tests.people import FORTY
from tests.tournaments.rooms import Room, confirmation, text
from tournaments.views.corrections import FORMS


@pytest.mark.parametrize("kind", [kind for kind in FORMS if kind not in ("undo", "rewind", "call-off-time")])
def test_every_correction_opens_and_changes_nothing_by_opening(room, kind):
    sheet = room.organizer.sheet(f"correct/{kind}/")
    assert (sheet.status_code, room.game.version) == (200, 1)
    assert str(FORMS[kind].title) in text(sheet)


def test_setting_the_flags_moves_them_all_and_tells_the_judges(room):
    at = {f"at-{n + 1}": room.id(name) for n, name in enumerate(["Cy", "Flo", "Ivo", "Lena"])}
    states = {"state-1": "playing", "state-2": "playing", "state-3": "waiting", "state-4": "gone"}
    room.organizer.correct("flags", **at, **states)
    assert room.playing() == ["Cy", "Flo"]
    assert "Stand by Cy" in room.judge("Kim").sees("post")
    assert "released" in room.judge("Ned").sees("post")


def test_a_refused_correction_keeps_what_was_typed(room):
    at = {f"at-{n}": room.id("Cy") for n in range(1, 5)}
    sheet = room.organizer.preview("flags", **at, **{f"state-{n}": "playing" for n in range(1, 5)})
    assert "Two markers cannot both be at Cy." in text(sheet)
    assert sheet.content.decode().count(f'value="{room.id("Cy")}" selected') == 4


def test_a_latecomer_is_seated_once_however_often_the_tap_is_sent(room):
    sheet = room.organizer.preview("latecomer", name="Ana", left_of=room.id("Ben"))
    assert "takes seat 3, next to Ben and Cy." in text(sheet)
    assert room.event.players.count() == 12
    for _ in range(2):
        room.organizer.tap("correct/latecomer/", **confirmation(sheet), key="late")
    assert room.named(room.game.seat_order())[:4] == ["Ana", "Ben", "Ana (2)", "Cy"]
    assert room.event.players.count() == 13


def test_swap_rename_and_adjust_are_logged_with_who_did_them(room):
    organizer = room.organizer
    organizer.correct("swap", first=room.id("Ben"), second=room.id("Cy"))
    organizer.correct("rename", player=room.id("Ben"), name="Benjamin")
    organizer.correct("adjust", player=room.id("Cy"), points="-0.5", reason="slow play")
    log = text(room.client.get(f"{room.path}log/"))
    for line in (
        "Benjamin and Cy swapped seats.",
        "Ben is now called Benjamin.",
        "Cy lost 0.5 points: slow play",
    ):
        assert f"organizer sam: {line}" in log
    assert room.named(room.game.seat_order())[:3] == ["Ana", "Cy", "Benjamin"]
    assert room.points() == {"Cy": -0.5}


def test_an_added_marker_gets_a_spare_judge(db):
    room = Room(FORTY[:8], ["Kim", "Lou", "Max"]).start()
    assert "In reserve" in room.judge("Max").sees("post")
    room.organizer.correct("latecomer", name="Zed", left_of=room.id("Hana"))
    room.organizer.correct("add-marker", player=room.id("Gus"))
    assert "Walk to Gus" in room.judge("Max").sees("post")


def test_a_judge_can_record_an_extra_turn_but_no_correction(room):
    kim = room.judge("Kim")
    kim.correct("extra", player=room.id("Ana"))
    assert "1 extra turn to come." in kim.sees("post")
    assert kim.preview("adjust", player=room.id("Ana"), points=9, reason="x").status_code == 403
    assert kim.tap("correct/end/").status_code == 403


def test_final_turns_count_down_and_departures_still_score(room):
    room.organizer.correct("call-time", turns=1)
    assert "1 final turn to come." in room.judge("Kim").sees("post")
    room.wave()
    room.organizer.out("Cy")
    room.wave()
    assert (room.melee.circle.ending, room.points()) == ("time", {"Ben": 1})
    assert "Survivor's award, shared" in room.public("prizes")


@pytest.mark.parametrize("points", ["", "x", "NaN", "1e99", "0"])
def test_an_adjustment_needs_a_real_number_of_points(room, points):
    sheet = room.organizer.preview("adjust", player=room.id("Cy"), points=points, reason="kept")
    assert sheet.status_code == 400
    assert 'value="kept"' in sheet.content.decode()
