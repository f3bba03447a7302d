from datetime import timedelta

from django.utils import timezone

from tests.people import FORTY
from tests.tournaments.rooms import Room, confirmation, text


def test_undoing_the_tap_that_moved_the_wave_restores_it_exactly(room):
    room.organizer.done("Di", "Gus", "Jun")
    before = room.game.snapshot
    kim = room.judge("Kim")
    kim.done("Ana")
    assert kim.undo()["message"] == "Undone: Ana's turn ended. Wave 2 began."
    assert (room.melee.circle.markers, room.game.snapshot.clocks) == (
        before.melee.circle.markers,
        before.clocks,
    )
    assert room.melee.circle.wave == 1


def test_a_judge_undoes_their_own_tap_though_others_have_tapped_since(room):
    kim = room.judge("Kim")
    kim.done("Ana")
    room.judge("Lou").done("Di")
    assert "Marker 1: Ben is next → Ana is playing." in text(kim.sheet("undo/"))
    assert kim.undo()["message"] == "Ana's turn was reopened."
    assert room.playing() == ["Ana", "Gus", "Jun"]
    assert "Nothing to undo" in text(kim.sheet("undo/"))


def test_a_tap_across_the_room_between_preview_and_confirm_does_not_matter(room):
    kim = room.judge("Kim")
    kim.done("Ana")
    fields = confirmation(kim.sheet("undo/"))
    room.judge("Lou").done("Di")
    assert kim.tap("correct/undo/", **fields).json()["result"] == "applied"
    assert room.playing() == ["Ana", "Gus", "Jun"]


def test_a_preview_that_no_longer_holds_is_shown_again_and_not_applied(room):
    room.organizer.done("Ana")
    fields = confirmation(room.organizer.preview("rewind", to=1))
    room.organizer.out("Eve")
    answer = room.organizer.tap("correct/rewind/", **fields).json()
    assert (answer["result"], room.game.version) == ("refused", 3)
    assert "Eve is back in the game" in text(answer["sheet"])


def test_a_judge_may_undo_anyones_recent_departure_but_no_other_judges_turn(room):
    room.judge("Lou").done("Di")
    room.judge("Lou").out("Hana")
    kim = room.judge("Kim")
    assert "You have no tap to undo" in text(kim.sheet("undo/"))
    assert "Only the organizer can undo that." in text(kim.preview("undo", entry=2))
    assert kim.correct("undo", entry=3)["result"] == "applied"


def test_a_judge_cannot_undo_an_old_tap_but_the_organizer_can(room):
    kim = room.judge("Kim")
    kim.out("Ben")
    room.game.log.update(at=timezone.now() - timedelta(minutes=11))
    assert "Only the organizer can undo that." in text(kim.preview("undo", entry=2))
    assert room.organizer.undo()["result"] == "applied"


def test_undoing_an_old_departure_puts_points_boosters_marker_and_judge_right(room):
    kim = room.judge("Kim")
    kim.out("Ben")
    kim.done("Ana")
    room.judge("Lou").done("Di")
    assert "released" in kim.sees("post")
    changes = text(room.organizer.preview("undo", entry=2))
    for change in (
        "Ben is back in the game",
        "Ana: points 1 → 0, boosters 1 → 0.",
        "Judge Kim is needed again.",
    ):
        assert change in changes
    room.organizer.correct("undo", entry=2)
    assert (room.points(), len(room.melee.circle.markers)) == ({}, 4)
    assert "Walk to Ben" in kim.sees("post")
    assert [row.stands for row in room.game.eliminations.all()] == [False]
    assert "That has been undone already." in text(room.organizer.preview("undo", entry=2))


def test_a_departure_can_be_undone_after_the_game_has_ended(db):
    room = Room(FORTY[:3]).start()
    room.organizer.out("Ben")
    room.organizer.out("Cy")
    assert room.game.ended_at
    room.organizer.correct("undo", entry=2)
    assert (room.game.ended_at, room.playing(), room.points()) == (None, ["Ana"], {"Ben": 1})


def test_undo_again_and_again_walks_back_to_the_start(room):
    start = room.melee.circle.markers
    room.wave()
    room.organizer.out("Ana")
    room.organizer.done("Eve")
    for _ in range(3):
        room.organizer.undo()
    assert room.melee.circle.markers == start
    assert "Nothing to undo" in text(room.organizer.sheet("undo/"))


def test_a_rewind_can_itself_be_undone(room):
    room.organizer.out("Ben")
    room.wave(2)
    before = room.melee
    room.organizer.correct("rewind", to=1)
    assert room.points() == {}
    room.organizer.correct("undo", entry=5)
    assert room.melee == before
    assert room.game.eliminations.get().stands


def test_a_turn_that_is_long_past_points_to_the_ways_out(room):
    room.organizer.done("Ana")
    room.wave(3)
    assert "The organizer can rewind, or set the flags." in text(room.organizer.preview("undo", entry=2))


def test_the_log_reads_in_plain_words_in_the_halls_time(room):
    room.event.time_zone = "Asia/Kolkata"
    room.event.save(update_fields=["time_zone"])
    room.judge("Kim").out("Ben")
    room.game.log.update(at="2026-10-03T08:32:00Z")
    room.organizer.undo()
    log = text(room.client.get(f"{room.path}log/"))
    assert "14:02, judge Kim: Ben left, Ana scores. Marker 1 is retiring. undone" in log
    assert "organizer sam: Undid entry 2." in log


def test_a_rewind_cannot_be_undone_over_later_play(room):
    room.organizer.out("Ben")
    room.organizer.correct("rewind", to=1)
    room.wave()
    assert "Play has gone on since." in text(room.organizer.preview("undo", entry=3))


def test_next_wave_can_be_undone_after_a_departure(room):
    table = room.table()
    table.done(*room.playing())
    table.out("Cy")
    assert table.correct("undo", entry=2)["result"] == "applied"
    assert room.playing() == ["Ana", "Di", "Gus", "Jun"]


def test_a_latecomer_who_was_rewound_and_is_seated_again_is_one_player(room):
    room.organizer.correct("latecomer", name="Zed", left_of=room.id("Ben"))
    room.organizer.undo()
    room.organizer.correct("latecomer", name="Zed", left_of=room.id("Ben"))
    assert room.event.players.count() == 13
