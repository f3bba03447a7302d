"""Every route under an event, against every role and another event's staff."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.people import FORTY
from tests.tournaments.rooms import JSON, Room, text
from tournaments.access import first_organizer_token, pass_cookie
from tournaments.models import Event
from tournaments.models.codes import as_shown
from tournaments.screens.regions import SCREENS
from tournaments.urls import event_routes, player_routes, staff_routes

PUBLIC = {"", "projector/", "rules-sheet/", "sign-up/", "range/N/", "live/watch/", "live/projector/"}
NARROWED = {
    "pause/": {"organizer"},
    "resume/": {"organizer"},
    "sheets/menu/": {"organizer"},
    "notes/N/withdraw/": {"organizer"},
    "rest/": {"judge"},
    "back/": {"judge"},
    "notes/": {"organizer", "judge"},
    "sheets/notes/": {"organizer", "judge"},
}


def paths(room):
    """Each route's path under the event, and the role that it is for."""
    routes = [str(route.pattern) for route in event_routes if not hasattr(route, "url_patterns")]
    by_role = {**dict.fromkeys(("organizer", "judge", "table"), staff_routes), "player": player_routes}
    routes += [f"{role}/games/{room.game.pk}/{r.pattern}" for role in by_role for r in by_role[role]]
    routes += [f"live/{screen}/" for screen in SCREENS]
    routes.remove("live/<slug:screen>/")
    for route in routes:
        shape = re.sub("<int:\\w+>", "N", route).replace("<slug:what>.<slug:kind>", "log.csv")
        shape = shape.replace("<slug:kind>", "undo").replace("<slug:what>", "tents")
        owner = re.match("(?:live/)?(judge|table|player)/", shape)
        role = "spectator" if shape in PUBLIC else owner.group(1) if owner else "organizer"
        if "/games/" in shape and role not in NARROWED.get(shape.split("/", 3)[3], {role}):
            role = "nobody"
        row = room.game.passes.get().pk if shape.startswith("codes") else room.id("Ana")
        yield room.path + shape.replace("N", str(row)), role


def visitors(room):
    other = Room(FORTY[:4], ["Kim"]).start()
    forger = other.judge("Kim").client
    for role in ("judge", "table", "player"):
        forger.cookies[pass_cookie(room.event, role)] = other.event.passes.filter(role=role)[0].token
    return {
        "spectator": Client(),
        "judge": room.judge("Kim").client,
        "table": room.table().client,
        "player": room.player("Ana").client,
        "another organizer": other.client,
        "another event's judge": forger,
    }


def test_nobody_gets_past_their_own_role(room):
    everyone = visitors(room)
    version = Event.objects.get(pk=room.event.pk).version
    data = {"key": "k", "turn": room.turn("Ana"), "player": room.id("Ben"), "names": "Eve", "entry": 1}
    for path, role in paths(room):
        for who, client in everyone.items():
            if role in ("spectator", who):
                continue
            statuses = {
                client.get(path, headers=JSON).status_code,
                client.post(path, data, headers=JSON).status_code,
            }
            assert statuses in ({403}, {403, 405}), (who, path)
    assert Event.objects.get(pk=room.event.pk).version == version


def test_public_routes_take_no_post_and_show_no_secret(room):
    secrets = [room.event.check_token, "sam"]
    for held in room.event.passes.all():
        secrets += [held.token, as_shown(held.code)]
    room.organizer.out("Ben")
    for path in (path for path, role in paths(room) if role == "spectator"):
        assert Client().post(path).status_code == 405 or path.endswith("sign-up/")
        page = Client().get(path)
        assert page.status_code == 200
        assert not [secret for secret in secrets if re.search(rf"\b{secret}\b", page.content.decode())]


def test_staff_cannot_reach_another_events_game_through_their_own_event(room):
    other = Room(FORTY[:4]).start()
    kim = room.judge("Kim")
    kim.base = f"{room.path}judge/games/{other.game.pk}/"
    assert kim.tap("done/", turn=1).status_code == 404
    assert kim.sheet("out/").status_code == 404


def test_a_stranger_is_sent_to_sign_in(room):
    assert Client().get(f"{room.path}console/").url.startswith("/sign-in/")
    assert Client().post("/events/new/", {"name": "x", "preset": "radcon"}).url == "/sign-in/"


def test_a_tap_from_another_site_is_refused(room):
    client = Client(enforce_csrf_checks=True)
    client.force_login(room.user)
    answer = client.post(room.organizer.base + "done/", {"key": "k", "turn": 1}, headers=JSON)
    assert (answer.status_code, room.game.version) == (403, 1)


def test_a_typed_code_forgives_case_and_spacing(room):
    typed = as_shown(room.event.passes.get(judge__name="Lou").code).replace("-", " ")
    assert "Judge Lou" in text(Client().post("/join/", {"code": typed}, follow=True))
    assert Client().post("/join/", {"code": as_shown(room.event.code)}).url == room.path
    assert "Nothing has that code" in text(Client().post("/join/", {"code": "nope"}))


def test_a_revoked_code_stops_working_and_its_replacement_works(room):
    kim, old = room.judge("Kim"), room.event.passes.get(judge__name="Kim")
    room.client.post(f"{room.path}codes/{old.pk}/")
    assert kim.tap("done/", turn=room.turn("Ana")).status_code == 403
    assert Client().get(f"/j/{old.token}/").status_code == 404
    assert room.judge("Kim").done("Ana")["result"] == "applied"


@pytest.mark.django_db
def test_the_first_organizers_link_works_once():
    link = f"/welcome/{first_organizer_token()}/"
    account = {"username": "sam", "password1": "long enough", "password2": "long enough"}
    assert Client().post("/welcome/guess/", account).status_code == 404
    assert "Create your first event" in text(Client().post(link, account, follow=True))
    assert Client().post(link, {**account, "username": "eve"}).status_code == 404
    assert [user.username for user in User.objects.all()] == ["sam"]
