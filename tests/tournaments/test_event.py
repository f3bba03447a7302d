from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.utils import timezone

from tests.people import FORTY
from tests.tournaments.rooms import Room, text
from tournaments.models import Event
from tournaments.room import even_room

ACCOUNT = {"username": "eve", "password1": "long enough", "password2": "long enough"}


def invitation(room):
    room.post("event/organizers/")
    return f"/invitation/{room.event.invitations.latest('pk').token}/"


def test_an_invitation_works_once_and_a_co_organizer_can_be_removed(room):
    link, eve = invitation(room), Client()
    assert "Next wave" in text(eve.post(link, ACCOUNT, follow=True))
    assert Client().post(link, {**ACCOUNT, "username": "flo"}).status_code == 404
    room.post("event/organizers/", remove=room.event.organizers.get(username="eve").pk)
    assert eve.get(f"{room.path}console/").status_code == 403
    assert "at least one organizer" in text(room.post("event/organizers/", remove=room.user.pk))


def test_an_old_invitation_has_run_out(room):
    link = invitation(room)
    room.event.invitations.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().post(link, ACCOUNT).status_code == 404


def test_public_pages_can_shorten_names_and_are_not_indexed(db):
    room = Room(["Ana Muñoz", "Ana Miller", "Sam Lee", "Sam Lee", "Cy"], ["Kim"]).start()
    room.post("event/short-names/", short=True)
    room.organizer.out("Ana Miller")
    assert "1 Ana Mu. 1 3 Sam L. 0 4 Sam L. (2) 0 5 Cy 0 2 Ana Mi. out" in room.public("players", "watch")
    for route in ("", "projector/", f"range/{room.id('Cy')}/", "live/watch/"):
        page = Client().get(room.path + route)
        assert not [name for name in ("Muñoz", "Mu\\u00f1oz", "Miller", "Lee") if name in page.text]
        assert page["X-Robots-Tag"] == "noindex"
    assert "Ana Muñoz" in room.judge("Kim").sees("post")


def test_a_clone_has_the_set_up_and_none_of_the_play(db):
    room = Room(FORTY[:6], ["Kim"], preset="modern", tables=even_room("ring", 3, 2)).start()
    room.post("prizes/", kind="bounty", target=room.id("Cy"))
    for people, players, awards in [(False, 0, 3), (True, 6, 4)]:
        room.post("event/clone/", name="Next Friday", people=people)
        copy = Event.objects.latest("pk")
        assert (copy.players.count(), copy.awards.count(), copy.judges.count()) == (
            players,
            awards,
            int(people),
        )
        assert (copy.current_game().set_up, copy.current_game().started_at) == (room.game.set_up, None)
    assert copy.awards.get(kind="bounty").target.event == copy


def test_an_archived_event_keeps_its_results_and_its_codes_stop(room):
    kim = room.judge("Kim")
    assert "still running" in text(room.post("event/archive/", archived=True))
    room.organizer.correct("end")
    room.post("event/archive/", archived=True)
    assert kim.sheet("undo/").status_code == 403
    assert "Archived Friday" in text(room.client.get("/"))
    assert "Survivor's award" in room.public("prizes")


def test_deleting_an_event_leaves_no_row_of_it(room):
    room.judge("Kim").out("Ben")
    room.judge("Kim").tap("notes/", player=room.id("Cy"), kind="warning", text="Slow")
    room.player("Cy").tap("call/")
    room.post("players/import/", names="Zed")
    assert "nothing was deleted" in text(room.post("event/delete/", name="Saturday"))
    room.post("event/delete/", name="friday")
    assert [
        model for model in apps.get_app_config("tournaments").get_models() if model.objects.exists()
    ] == []
