from django.test import Client

import scoring
from tests.people import FORTY
from tests.tournaments.evenings import Evening, text
from tournaments.history import timeline
from tournaments.models import Event


def story(evening, name):
    return text(Client().get(f"{evening.path}replay/players/{evening.id(name)}/"))


def test_the_replay_shows_what_stands_without_asking_the_engine(db, monkeypatch):
    evening = Evening(FORTY[:6]).start()
    assert "ready when the game is over" in text(Client().get(f"{evening.path}replay/"))
    evening.organizer.out("Flo")
    evening.organizer.undo()
    evening.organizer.out("Ben")
    evening.wave()
    evening.organizer.correct("latecomer", name="Zed Last", left_of=evening.id("Cy"))
    evening.organizer.out("Cy", "Di")
    evening.organizer.correct("end")
    Event.objects.update(short_names=True)
    monkeypatch.delattr(scoring, "apply")

    frames = Client().get(f"{evening.path}replay/script/").json()
    assert [frame["in"] for frame in frames] == [6, 5, 5, 6, 4, 4]
    assert (frames[0]["playing"], frames[-1]["playing"]) == ([0, 4], [])
    assert frames[1]["seats"] == {"0": [False, "1", None], "1": [True, "", 0]}
    assert "Flo" not in "".join(frame["words"] for frame in frames)
    assert "Ana scored Ben and Cy Zed L. scored Di" in text(Client().get(f"{evening.path}replay/"))
    assert "Place 1 of 7, with 2 points." in story(evening, "Ana")
    assert "attacking Ben. 0h00 Scored Ben. 0h00 Now attacks Cy." in story(evening, "Ana")
    assert "Killed. Zed L. scored." in story(evening, "Di")
    assert "Sat down between Cy and Di" in story(evening, "Zed Last")


def test_a_long_game_is_thinned_out_but_keeps_every_departure(db, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_ORDINARY_STILLS", 10)
    evening = Evening(FORTY[:6]).start()
    for name in FORTY[:5]:
        evening.wave(10)
        evening.organizer.out(name)
    kinds = [frame.entry.kind for frame in timeline.timeline(evening.game)]
    assert (kinds[0], kinds.count("out"), kinds.count("done") <= 10) == ("start", 5, True)
