import pytest
from django.test import Client

from tests.people import FORTY, long_names
from tests.tournaments.evenings import Evening, confirmation, text
from tournaments.room import even_room
from tournaments.screens import plans


@pytest.fixture
def hall(db):
    """Twelve players at tables 201 to 203, with enough gone for the first table to go."""
    evening = Evening(FORTY[:12], ["Kim", "Lou"], tables=even_room("row", 3, 2, first_label=201)).start()
    evening.organizer.out("Ana", "Cy", "Kofi", "Lena")
    return evening


def standing(evening):
    return [table.label for table in evening.game.snapshot.floor.standing]


def test_a_due_drop_is_proposed_and_nothing_moves_until_a_judge_confirms(hall):
    kim = hall.judge("Kim")
    assert kim.sees("strip") == "Table 201 can go: 1 move"
    sheet = kim.sheet("tables/")
    assert "Ben: table 201 chair 2 → table 202 chair 1" in text(sheet)
    assert standing(hall) == ["201", "202", "203"]
    kim.tap("move/", **confirmation(sheet))
    assert standing(hall) == ["202", "203"]
    assert "Please move to Table 202, chair 1" in hall.player("Ben").sees("me")
    assert "Ben: table 201 chair 2 → table 202 chair 1" in hall.public("moves")
    assert "201" not in kim.sees("floor")


def test_a_plan_says_who_is_mid_turn_and_that_a_pause_is_a_good_moment(hall):
    assert "Mid-turn nearby: Di and Jun" in text(hall.organizer.sheet("tables/"))
    hall.organizer.tap("pause/")
    assert "Now is a good moment" in text(hall.organizer.sheet("tables/"))


def test_a_plan_that_a_departure_has_outdated_is_redone_and_never_applied(hall):
    fields = confirmation(hall.organizer.sheet("tables/"))
    hall.organizer.out("Ben")
    answer = hall.organizer.tap("move/", **fields).json()
    assert (answer["result"], len(standing(hall))) == ("refused", 3)
    assert "Table 201 can go: nobody moves" in text(answer["sheet"])


def test_an_ordinary_turn_does_not_outdate_a_plan(hall):
    fields = confirmation(hall.organizer.sheet("tables/"))
    hall.wave()
    assert hall.organizer.tap("move/", **fields).json()["result"] == "applied"


def test_a_postponed_plan_comes_back_with_the_next_departure(hall):
    kim = hall.judge("Kim")
    kim.tap("postpone/", basis=confirmation(kim.sheet("tables/"))["basis"])
    assert "can go" not in kim.sees("strip")
    hall.organizer.out("Flo")
    assert "can go" in kim.sees("strip")


@pytest.mark.parametrize("waves", [0, 1])
def test_a_move_can_be_undone_at_once_or_after_play_has_gone_on(hall, waves):
    kim, chairs = hall.judge("Kim"), hall.game.snapshot.floor.chairs
    kim.tap("move/", **confirmation(kim.sheet("tables/")))
    hall.wave(waves)
    assert kim.undo()["result"] == "applied"
    assert (hall.game.snapshot.floor.chairs, len(standing(hall))) == (chairs, 3)
    assert "Please move to Table 201, chair 2" in hall.player("Ben").sees("me")


def test_a_move_by_hand_must_keep_the_circles_order(hall):
    kim, ben = hall.judge("Kim"), hall.id("Ben")
    assert "Ben: table 201 chair 2 → table 201 chair 1" in text(kim.sheet("tables/", **{"by-hand": ""}))
    kim.tap("move/", **confirmation(kim.sheet("tables/", move=f"{ben}:1:1")))
    assert hall.game.snapshot.floor.chairs[ben].number == 1
    assert "would change the order" in text(kim.sheet("tables/", move=f"{hall.id('Flo')}:1:2"))


def test_free_a_table_says_when_none_can_go(db):
    evening = Evening(FORTY[:12], tables=even_room("row", 3, 2)).start()
    assert "would not fit at the others" in text(evening.organizer.sheet("tables/", free="best"))


def test_no_tap_plans_a_table_drop(db, monkeypatch):
    names = long_names(300)
    evening = Evening(names, tables=even_room("row", 38, 4, slide=True)).start()
    planned = []
    monkeypatch.setattr(plans, "due_plan", lambda *args: planned.append(args))
    evening.organizer.out(*names[:20])
    evening.wave()
    assert not planned
    evening.organizer.sees("alerts")
    assert len(planned) == 1


def test_the_organizer_describes_the_room_and_cannot_start_with_too_few_chairs(lobby):
    evening = {"save": "all", "shape": "ring", "tables": 2, "chairs": 2, "rows": 1, "first_label": 201}
    assert "do not fit" in text(lobby.client.post(f"{lobby.path}room/", evening, follow=True))
    assert "too few chairs for 6 players" in text(lobby.client.post(f"{lobby.path}start/"))
    each = {"save": "each", "label-1": "A", "chairs-1": 2, "row-1": 1, "chairs-2": 4, "row-2": 1}
    assert "Two tables are labelled" in text(
        lobby.client.post(f"{lobby.path}room/", {**each, "label-2": "a"})
    )
    lobby.client.post(f"{lobby.path}room/", {**each, "label-2": "B"})
    assert "B·4 Flo" in text(Client().get(lobby.path))
