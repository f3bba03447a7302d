import json

import pytest
from django.test import Client
from websockets.sync.client import connect

from tests.people import FORTY


class Program:
    def __init__(self, evening, token=None):
        self.base, self.client = f"/api/v1/events/{evening.event.code}/", Client(enforce_csrf_checks=True)
        self.headers = {
            "Authorization": f"Bearer {token or evening.event.passes.get(judge__name='Kim').token}"
        }

    def get(self, what):
        return self.client.get(f"{self.base}{what}/").json()

    def post(self, key, **action):
        body = {"key": key, "game": 1, **action}
        return self.client.post(f"{self.base}actions/", body, "application/json", headers=self.headers)


def test_actions_follow_the_rules_of_taps(evening):
    api = Program(evening)
    turn = api.get("state")["state"]["markers"][0]["turn"]
    results = [api.post(key, do="done", turn=turn) for key in "aab"]
    assert [(r.status_code, r.json()["result"]) for r in results] == [
        (200, "applied"),
        (200, "repeated"),
        (409, "refused"),
    ]
    out = api.post("c", do="out", players=[evening.id("Cy")]).json()
    assert (out["message"][:20], evening.game.log.last().actor) == ("Cy left, Ben scores.", "Kim")
    assert api.get("standings")["standings"][0]["name"] == "Ben"
    assert (
        api.post("d", do="out", players=[evening.id("Eve")], cause="no-show")
        .json()["message"]
        .count("nobody scores")
    )
    assert api.post("e", do="extra", player=evening.id("Di")).status_code == 200
    assert api.post("f", do="add-time", turn=evening.turn("Di"), seconds=30).status_code == 200
    assert api.post("g", do="undo", entry=out["entry"]).json()["result"] == "applied"
    assert [p["name"] for p in api.get("state")["state"]["players"] if not p["in"]] == ["Eve"]
    theirs = evening.judge("Lou").done("Di")["entry"]
    assert "Only the organizer" in api.post("h", do="undo", entry=theirs).json()["message"]


@pytest.mark.parametrize(
    ("action", "status", "problem"),
    [
        ({"do": "pause"}, 400, '"do" must be one of'),
        ({"do": "done"}, 400, '"turn" is missing'),
        ({"do": "done", "turn": "1"}, 400, '"turn" must be a whole number'),
        ({"do": "out", "players": []}, 409, "No player was named"),
        ({"do": "extra", "player": 99999}, 409, "has no seat"),
        ({"do": "done", "turn": 1, "game": 2}, 404, "no such game"),
    ],
)
def test_a_bad_action_names_its_cause_and_changes_nothing(evening, action, status, problem):
    answer = Program(evening).post("k", **action)
    assert (answer.status_code, problem in answer.json()["message"], evening.game.version) == (
        status,
        True,
        1,
    )


def test_only_a_token_opens_actions_and_the_full_record(evening):
    evening.organizer.correct("adjust", player=evening.id("Cy"), points=1, reason="A ruling")
    api = Program(evening)
    assert api.get("record")["actions"][0]["reason"] == ""
    assert (
        api.client.get(f"{api.base}record/", headers=api.headers).json()["actions"][0]["reason"] == "A ruling"
    )
    assert evening.client.post(f"{api.base}actions/", {}, "application/json").status_code == 401
    assert Program(evening, "guess").post("k", do="done", turn=1).status_code == 401
    assert Program(evening, evening.game.passes.get().token).post("k", do="done", turn=1).status_code == 200
    assert Client().get("/api/v1/events/nothing/state/").json()["result"] == "refused"


def test_an_event_that_has_not_started_has_a_state(lobby):
    api = Program(lobby, "none")
    refused = api.client.get(f"{api.base}record/")
    assert (refused.status_code, refused["Access-Control-Allow-Origin"]) == (409, "*")
    state = api.get("state")["state"]
    assert (state["status"], len(state["players"]), api.get("standings")["standings"]) == (
        "setting-up",
        6,
        [],
    )


def test_the_stream_sends_each_new_state(server, organizer):
    held = organizer.hold(FORTY[:6]).start()
    path = f"/api/v1/events/{held.path.split('/')[2]}/"
    with connect(
        f"ws://127.0.0.1:{server.port}{path}live/", origin="http://overlay.test", proxy=None
    ) as stream:
        assert json.loads(stream.recv(30)) == organizer.http.get(f"{path}state/").json()
        held.out("Ben")
        stream.send("ok")
        assert json.loads(stream.recv(30)) == organizer.http.get(f"{path}state/").json()
