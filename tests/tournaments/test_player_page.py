from django.test import Client

from tests.tournaments.rooms import text


def test_the_page_says_where_i_am_who_is_around_me_and_how_soon_i_play(room):
    room.organizer.out("Gus")
    page = room.player("Flo").sees("me")
    for line in (
        "Seat 6",
        "Attacks Hana Attacked by Eve In range Di, Eve and Hana Entering range Ivo Just beyond Cy and Jun",
        "1 point · 1 booster",
    ):
        assert line in page
    assert "2 turns until yours" in room.player("Cy").sees("me")
    assert "Your turn" in room.player("Ana").sees("me")
    assert "You are out" in room.player("Gus").sees("me")


def test_a_call_is_made_once_claimed_by_one_judge_and_resolved(room):
    eve, kim, lou = room.player("Eve"), room.judge("Kim"), room.judge("Lou")
    lou.sees("strip")
    eve.tap("call/")
    eve.tap("call/")
    call = f"calls/{room.game.calls.get().pk}/"
    assert "Eve calls Seat 5 On my way" in lou.sees("strip")
    lou.tap(call + "claim/")
    assert kim.tap(call + "claim/").json()["message"] == "Judge Lou is on the way already."
    assert "Judge Lou is coming" in eve.sees("my_buttons")
    room.player("Ana").tap(call + "close/")
    assert "Resolved" in lou.sees("strip")
    lou.tap(call + "close/")
    assert "Call a judge" in eve.sees("my_buttons")


def test_only_staff_see_a_note(room):
    room.judge("Kim").tap("notes/", player=room.id("Ben"), kind="warning", text="Drew an extra card")
    assert "Ben: Warning. Drew an extra card" in text(room.judge("Lou").sheet("notes/"))
    others = [
        room.player("Ben").client.get(f"{room.path}player/"),
        room.table().client.get(f"{room.path}table/"),
        room.table().sheet("notes/"),
        Client().get(room.path),
        room.client.get(f"{room.path}record/"),
    ]
    assert not [page for page in others if "extra card" in page.text]


def test_an_announcement_reaches_every_screen_until_it_is_taken_down(room):
    room.client.post(f"{room.path}announcement/", {"text": "Pizza <now>"})
    screens = [room.player("Ana"), room.judge("Kim"), room.table(), room.organizer]
    assert {room.public("announcement"), *(each.sees("announcement") for each in screens)} == {"Pizza <now>"}
    room.client.post(f"{room.path}announcement/", {"text": ""})
    assert room.public("announcement") == ""
