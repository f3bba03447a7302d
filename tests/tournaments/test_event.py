from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.utils import timezone

from tests.people import FORTY
from tests.tournaments.rooms import Room, text
from tournaments.models import Event, Invitation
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
    assert "cannot be removed" in text(room.post("event/organizers/", remove=room.user.pk))


def co_organizer(room):
    eve = Client()
    eve.post(invitation(room), ACCOUNT)
    return eve, room.event.organizers.get(username="eve").pk


def test_a_co_organizer_cannot_remove_the_creator(room):
    eve, _id = co_organizer(room)
    assert 'name="remove"' not in eve.get(f"{room.path}event/").content.decode()
    assert "cannot be removed" in text(eve.post(f"{room.path}event/organizers/", {"remove": room.user.pk}))
    assert room.client.get(f"{room.path}console/").status_code == 200


def test_a_removed_co_organizer_has_no_way_back_and_no_rehearsal(room):
    eve, eves_id = co_organizer(room)
    rehearsal = eve.post(f"{room.path}rehearse/").url.removesuffix("console/")
    for path in (room.path, rehearsal):
        eve.post(f"{path}event/organizers/")
    invitation(room)
    links = [f"/invitation/{each.token}/" for each in Invitation.objects.all()]
    assert len(links) == 3
    assert "invitations are withdrawn" in text(room.post("event/organizers/", remove=eves_id))
    assert [eve.post(link).status_code for link in links] == [404] * 3
    for path in (room.path, rehearsal):
        for route in ("players/", "export/roster.csv", "backup/", "live/desk/"):
            assert eve.get(path + route).status_code == 403
        assert eve.post(f"{path}rehearse/").status_code == 403
    assert room.client.get(f"{rehearsal}players/").status_code == 200


def test_someone_invited_during_a_rehearsal_organizes_it_too(room):
    rehearsal = room.client.post(f"{room.path}rehearse/").url
    assert co_organizer(room)[0].get(rehearsal).status_code == 200


def test_a_revoked_player_does_not_return_by_sending_their_sign_up_again(lobby):
    lobby.post("players/sign-up/", open="True")
    phone, form = Client(), {"name": "Zed", "key": "k" * 20}
    phone.post(f"{lobby.path}sign-up/", form)
    assert phone.get(f"{lobby.path}player/").status_code == 200
    lobby.post(f"codes/{lobby.event.passes.get(player__name='Zed').pk}/")
    phone.post(f"{lobby.path}sign-up/", form)
    assert phone.get(f"{lobby.path}player/").status_code == 403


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
