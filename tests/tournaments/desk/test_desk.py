from uuid import uuid4

import pytest
from django.test import Client

from tests.people import FORTY
from tests.tournaments.evenings import Evening, text


@pytest.fixture
def desk(db):
    """Ana and Ben are here, and sign-up is open for one more."""
    evening = Evening(["Ana", "Ben"])
    evening.post("players/sign-up/", open=True, cap=3)
    return evening


def sign_up(evening, name, phone=None, **data):
    data = {"name": name, "key": uuid4().hex, **data}
    return text((phone or Client()).post(f"{evening.path}sign-up/", data, follow=True))


def waiting(evening):
    return [player.name for player in evening.event.players.filter(waiting=True)]


def test_sign_up_leads_to_the_players_own_page_and_only_check_in_seats_them(desk):
    assert "Cy You are signed up Check in at the desk" in sign_up(desk, "Cy", email="cy@example.com")
    assert desk.seats() == ["Ana", "Ben"]
    desk.post("players/check-in/", player=desk.id("Cy"), present=True)
    desk.post("players/check-in/", player=desk.id("Ana"))
    assert desk.seats() == ["Ben", "Cy"]
    assert "example.com" not in Client().get(desk.path).text


def test_beyond_the_cap_is_a_waiting_list_that_moves_up_in_order(desk):
    pages = [sign_up(desk, name) for name in ("Cy", "Di", "Eve", "Flo")]
    assert "Number 2 on the waiting list" in pages[2]
    desk.post("players/prune/", player=[desk.id("Cy"), desk.id("Ana")])
    assert waiting(desk) == ["Eve", "Flo"]
    desk.post("players/sign-up/", open=True, cap=4)
    desk.post("players/check-in/", present=True)
    assert (desk.seats(), waiting(desk)) == (["Ana", "Ben", "Di", "Eve"], ["Flo"])


def test_a_form_sent_twice_adds_one_player_and_a_namesake_is_asked_first(desk):
    for _ in range(2):
        assert "You are signed up" in sign_up(desk, "Cy", key="k" * 20, email="cy@example.com")
    assert "on the list already" in sign_up(desk, "cy", email="CY@example.com", namesake=True)
    assert "I am someone else with that name" in sign_up(desk, "Ana")
    assert "Ana (2)" in sign_up(desk, "Ana", namesake=True)
    assert desk.event.players.count() == 4


def test_a_phone_that_signs_up_a_friend_keeps_its_own_page(desk):
    phone = Client()
    sign_up(desk, "Cy", phone)
    assert "Di is on the waiting list. Open the page of Cy" in sign_up(desk, "Di", phone)


def test_closed_sign_up_adds_nobody(desk):
    desk.post("players/sign-up/", open=False)
    assert "Sign-up is closed" in sign_up(desk, "Cy")
    assert desk.event.players.count() == 2


@pytest.mark.slow
def test_a_whole_hall_can_sign_up_from_one_address(db):
    evening = Evening([])
    evening.post("players/sign-up/", open=True)
    for number in range(300):
        Client().post(f"{evening.path}sign-up/", {"name": f"Player {number}", "key": uuid4().hex})
    assert evening.event.players.count() == 300


def test_the_projector_shows_sign_up_and_then_where_to_sit(db):
    evening = Evening(["Zoë", "Łukasz", "Mira"], arranged=False)
    evening.post("players/sign-up/", open=True)
    assert "Scan to sign up" in evening.public("lobby")
    evening.post("seating/", **{"list-order": 1})
    assert evening.public("lobby") == "Find your seat Łukasz 2 Mira 3 Zoë 1"
    assert evening.start().public("lobby") == ""


def test_a_registered_latecomer_is_seated_as_themselves(desk):
    sign_up(desk, "Cy")
    desk.start().organizer.correct("latecomer", name="cy", left_of=desk.id("Ana"))
    assert (desk.seats(), desk.event.players.count()) == (["Ana", "Cy", "Ben"], 3)


def test_a_pin_holds_through_draws_and_late_check_ins_and_friends_sit_apart(db):
    evening = Evening(FORTY[:12])
    evening.post(f"players/{evening.id('Eve')}/", name="Eve", pinned_seat=3)
    for name in ("Ana", "Ben", "Cy"):
        evening.post(f"players/{evening.id(name)}/", name=name, friends="Club")
    assert "within range of a friend: Ana, Ben and Cy" in text(evening.client.get(f"{evening.path}seating/"))
    for name in FORTY[12:18]:
        assert "within range of a friend" not in text(evening.post("seating/", again=1))
        evening.post("players/", name=name)
        assert "within range of a friend" not in text(evening.post("seating/"))
        assert evening.seats()[2] == "Eve"
    assert "pinned for Eve already" in text(
        evening.post(f"players/{evening.id('Di')}/", name="Di", pinned_seat=3)
    )
