"""Backups on a stick, and the console when backups stop."""

import shutil

import pytest

from tests.people import FORTY
from tests.tournaments.evenings import JSON, Evening
from tournaments.backups import rotation


@pytest.fixture
def hall(transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER, settings.BACKUP_FOLDER = tmp_path, tmp_path / "backups"
    (tmp_path / "stick").mkdir()
    return Evening(["Quetzalcoatl", *FORTY[:3]]).start()


def choose(hall, folder, **more):
    answer = hall.client.post(f"{hall.path}backup/folder/", {"folder": folder}, headers=JSON, **more)
    return answer.json()["message"]


def test_a_stick_gets_the_latest_backups_and_the_console_says_when_it_is_pulled(hall, tmp_path):
    stick = tmp_path / "stick"
    assert "copied there from now on" in choose(hall, stick)
    for _ in range(6):
        latest = rotation.keep("auto")
        rotation.copy_to_the_second_folder()
    copies = sorted(stick.glob("*/auto-*"))
    assert (len(copies), copies[-1].read_bytes()) == (5, latest.read_bytes())
    shutil.move(stick, elsewhere := tmp_path / "pocket")
    rotation.copy_to_the_second_folder()
    assert "Is the stick plugged in?" in hall.organizer.sees("alerts")
    shutil.move(elsewhere, stick)
    rotation.copy_to_the_second_folder()
    assert hall.organizer.sees("alerts").startswith("All is well")
    hall.post("event/delete/", name="Friday")
    assert not [copy for copy in copies if b"Quetzalcoatl" in copy.read_bytes()]


def test_the_console_says_when_the_disk_is_too_full_for_backups(hall, monkeypatch):
    monkeypatch.setattr(rotation, "SPARE_BYTES", 2**62)
    rotation.if_changed(None)
    assert "A backup failed No automatic backup was made: the disk is nearly full" in hall.organizer.sees(
        "alerts"
    )


def test_only_a_folder_that_exists_is_taken_and_only_at_the_computer(hall, tmp_path):
    assert "There is no folder" in choose(hall, tmp_path / "nowhere")
    assert "on the computer that runs" in choose(hall, tmp_path / "stick", REMOTE_ADDR="192.168.1.7")
    assert list((tmp_path / "stick").iterdir()) == []


def test_an_event_deleted_while_the_stick_was_out_leaves_it_when_it_is_back(hall, tmp_path):
    choose(hall, stick := tmp_path / "stick")
    rotation.keep("auto")
    rotation.copy_to_the_second_folder()
    stick.rename(tmp_path / "pocket")
    hall.post("event/delete/", name="Friday")
    (tmp_path / "pocket").rename(stick)
    rotation.copy_to_the_second_folder()
    assert [b"Quetzalcoatl" in copy.read_bytes() for copy in stick.glob("*/auto-*")] == [False]
