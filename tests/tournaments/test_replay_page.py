from django.test import Client

import scoring
from tests.people import FORTY
from tests.tournaments.rooms import Room, text
from tournaments.log import timeline
from tournaments.models import Event


def story(room, name):
    return text(Client().get(f"{room.path}replay/players/{room.id(name)}/"))


def test_the_replay_shows_what_stands_without_asking_the_engine(db, monkeypatch):
    room = Room(FORTY[:6]).start()
    assert "ready when the game is over" in text(Client().get(f"{room.path}replay/"))
    room.organizer.out("Flo")
    room.organizer.undo()
    room.organizer.out("Ben")
    room.wave()
    room.organizer.correct("latecomer", name="Zed Last", left_of=room.id("Cy"))
    room.organizer.out("Cy", "Di")
    room.organizer.correct("end")
    Event.objects.update(short_names=True)
    monkeypatch.delattr(scoring, "apply")

    frames = Client().get(f"{room.path}replay/script/").json()
    assert [frame["in"] for frame in frames] == [6, 5, 5, 6, 4, 4]
    assert (frames[0]["playing"], frames[-1]["playing"]) == ([0, 4], [])
    assert frames[1]["seats"] == {"0": [False, "1", None], "1": [True, "", 0]}
    assert "Flo" not in "".join(frame["words"] for frame in frames)
    assert "Ana scored Ben and Cy Zed L. scored Di" in text(Client().get(f"{room.path}replay/"))
    assert "Place 1 of 7, with 2 points." in story(room, "Ana")
    assert "attacking Ben. 0h00 Scored Ben. 0h00 Now attacks Cy." in story(room, "Ana")
    assert "Killed. Zed L. scored." in story(room, "Di")
    assert "Sat down between Cy and Di" in story(room, "Zed Last")


def test_a_long_game_is_thinned_out_but_keeps_every_departure(db, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_ORDINARY_FRAMES", 10)
    room = Room(FORTY[:6]).start()
    for name in FORTY[:5]:
        room.wave(10)
        room.organizer.out(name)
    kinds = [frame.entry.kind for frame in timeline.timeline(room.game)]
    assert (kinds[0], kinds.count("out"), kinds.count("done") <= 10) == ("start", 5, True)
