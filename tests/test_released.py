"""What an earlier version stored opens whole, and plays on."""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from hall import MELEE, PASSWORD, Held, Server, Visitor, found

RELEASES = sorted(folder for folder in (Path(__file__).parent / "released").iterdir() if folder.is_dir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def within(old, new):
    """Later versions may add keys."""
    if isinstance(old, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@each_release
def test_its_records_replay(release):
    for name, state in json.loads((release / "expected.json").read_text())["replays"].items():
        assert within(state, json.loads(subprocess.check_output([*MELEE, "replay", release / name])))


@each_release
@pytest.mark.parametrize("way", ["in place", "restored"])
def test_its_database_opens_and_plays_on(release, way, tmp_path):
    expected, server = json.loads((release / "expected.json").read_text()), Server(tmp_path)
    server.data.mkdir()
    database = server.data / "melee.sqlite3" if way == "in place" else tmp_path / "backup"
    database.write_bytes(gzip.decompress((release / "melee.sqlite3.gz").read_bytes()))
    assert way == "in place" or server.melee("restore", database).returncode == 0
    server.start()
    try:
        sam = Visitor(server)
        sam.get("/sign-in/")
        sam.post("/sign-in/", username="sam", password=PASSWORD)
        for code in expected["codes"]:
            sam.get(code)
        for path, content in expected["json"].items():
            assert within(content, json.loads(sam.get(path))), path
        for path, words in expected["pages"].items():
            assert words in sam.get(path), path
        held = Held(sam, expected["event"], {})
        held.game = found(r"/games/(\d+)/", sam.get(f"{held.path}console/"))[0]
        held.undo()
        held.done()
        sheet = sam.get(f"{expected['pods']}sheets/undo/")
        fields = {name: found(rf'name="{name}" value="(\w+)"', sheet)[0] for name in ("number", "digest")}
        assert sam.tap(f"{expected['pods']}undo/", **fields)["result"] == "applied"
    finally:
        server.kill()


def test_a_released_events_creator_is_its_earliest_organizer(tmp_path):
    server = Server(tmp_path)
    server.data.mkdir()
    path = server.data / "melee.sqlite3"
    path.write_bytes(gzip.decompress((RELEASES[0] / "melee.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        sam, event = database.execute("SELECT user_id, event_id FROM tournaments_event_organizers").fetchone()
        # An account that is older than Sam's, and that joined the event later.
        database.execute(
            "INSERT INTO auth_user VALUES (0, '!', NULL, 0, 'eve', '', '', 0, 1, '2026-01-01', '')"
        )
        database.execute(
            "INSERT INTO tournaments_event_organizers (event_id, user_id) VALUES (?, 0)", [event]
        )
    assert server.melee("migrate").returncode == 0
    with closing(sqlite3.connect(path)) as database:
        assert database.execute(
            "SELECT creator_id FROM tournaments_event WHERE id = ?", [event]
        ).fetchone() == (sam,)
