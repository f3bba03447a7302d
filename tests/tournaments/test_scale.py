"""What keeps a tap cheap must never make a screen wrong."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.people import FORTY, THIRTEEN
from tests.tournaments.rooms import Room, text
from tournaments import addresses
from tournaments.models import Event
from tournaments.room import suggested_room
from tournaments.screens.current import current_scene
from tournaments.screens.regions import SCREENS, Audience
from tournaments.screens.rendering import render_regions
from tournaments.screens.scene import Scene


def queries_for_a_tap(players, waves):
    room = Room([f"P{n}" for n in range(players)], [f"J{n}" for n in range(players // 3)]).start()
    judge = room.judge("J0")
    for _ in range(waves):
        judge.tap("done/", turn=[turn.id for turn in room.melee.circle.running])
    turn = room.melee.circle.running[0].id
    with CaptureQueriesContext(connection) as queries:
        assert judge.tap("done/", turn=turn).json()["result"] == "applied"
    return len(queries)


def test_a_tap_costs_the_same_queries_at_40_players_as_at_3000_and_late_as_early(db):
    assert queries_for_a_tap(40, 0) == queries_for_a_tap(3000, 0) == queries_for_a_tap(40, 30) <= 10


@pytest.mark.parametrize(
    ("judges", "rules"),
    [(5, {}), (2, {"drop": "fair"}), (4, {"preset": "modern"}), (1, {"preset": "modern", "drop": "fair"})],
)
def test_a_scene_that_inherits_shows_what_a_fresh_one_does(db, judges, rules):
    dice, inherited = random.Random(judges), 0
    room = Room(FORTY[:16], THIRTEEN[:judges], tables=suggested_room(16), **rules).start()
    Event.objects.update(short_names=judges == 2)
    audiences = [
        *(Audience(SCREENS[name], "http://hall.test", True) for name in set(SCREENS) - {"judge", "player"}),
        *(Audience(SCREENS["judge"], "", False, judge.pk) for judge in room.event.judges.all()),
        *(Audience(SCREENS["player"], "", False, None, player.pk) for player in room.event.players.all()),
    ]
    for _ in range(70):
        circle, roll = room.melee.circle, dice.random()
        someone = room.named([dice.choice(circle.living)])[0]
        if circle.over:
            break
        if roll < 0.8:
            room.organizer.done(*dice.sample(room.playing(), 1 if roll < 0.6 else len(circle.running)))
        elif roll < 0.91:
            room.organizer.out(someone)
        elif roll < 0.95:
            room.organizer.correct("extra", player=room.id(someone))
        else:
            room.player(someone).tap("call/")
        event = Event.objects.get()
        scene, fresh = current_scene(event, audiences[0]), Scene(event)
        inherited += "names" in scene.kept
        for audience in audiences:
            assert render_regions(scene, audience) == render_regions(fresh, audience)
    assert inherited > 20


def test_a_tap_that_waited_too_long_is_refused_unless_it_had_arrived(room):
    assert "from 11 minutes ago was too old" in room.organizer.out("Ben", age=700)["message"]
    assert room.organizer.out("Ben", key="once", age=500)["result"] == "applied"
    assert room.organizer.out("Ben", key="once", age=700)["result"] == "repeated"


def test_the_console_says_when_the_laptops_address_changes_and_offers_new_codes(room, monkeypatch):
    def on_the_laptop(route):
        return room.client.get(room.path + route, HTTP_HOST="localhost:8000").content.decode()

    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.20"])
    room.client.post(f"{room.path}address/", {"skip": 1}, HTTP_HOST="localhost:8000")
    assert "no longer at" not in on_the_laptop("console/")
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["10.0.0.7"])
    assert "no longer at http://192.168.1.20:8000" in text(on_the_laptop("console/"))
    assert 'data-url="http://10.0.0.7:8000/join/"' in on_the_laptop("console/")
    assert 'data-url="http://10.0.0.7:8000/j/' in on_the_laptop("print/judges/")
    room.client.post(f"{room.path}address/", {"origin": "http://10.0.0.7:8000"}, HTTP_HOST="localhost:8000")
    assert "no longer at" not in on_the_laptop("console/")
