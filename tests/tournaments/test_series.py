import csv
import io

import openpyxl
import pytest

from tests.people import FORTY, ODD
from tests.tournaments.rooms import Room, text


def play_out(room, *order):
    for name in order:
        assert room.table().out(name)["result"] == "applied"


@pytest.fixture
def series(db):
    """Ana wins a first game on points. Then Ben sits out, Eve joins, and Di wins the second."""
    room = Room(FORTY[:4]).start()
    play_out(room, "Ben", "Cy", "Di")
    room.post("next-game/")
    room.post("players/check-in/", player=room.id("Ben"))
    room.post("players/", name="Eve")
    room.start()
    play_out(room, "Eve", "Ana", "Cy")
    return room


def handouts(room):
    return text(room.client.get(f"{room.path}live/handouts/").json()["regions"]["handouts"])


def test_standings_are_summed_over_the_games_that_each_played(series):
    results = text(series.client.get(f"{series.path}results/"))
    assert "1 Ana 4.5 3 4.5 0 1 Di 4.5 3 0 4.5 3 Cy 0 0 0 0 3 Ben 0 0 0 – 3 Eve 0 0 – 0" in results
    assert "First prize, shared · over 2 games Ana and Di" in results
    assert "Survivor's award, game 2 Di" in results
    assert "Ben left, Ana scores" in text(series.client.get(f"{series.path}log/?game=1"))


def test_the_table_link_moves_on_to_the_next_game(db):
    room = Room(FORTY[:2]).start()
    table = room.table()
    assert "Finish this game first" in text(room.post("next-game/"))
    table.out("Ben")
    room.post("next-game/")
    assert table.tap("done/", turn=1).status_code == 403
    table.base = room.start().table().base
    assert table.done("Ana")["result"] == "applied"


def test_an_earlier_game_is_reopened_only_once_the_next_is_cancelled(db):
    room = Room(FORTY[:2]).start()
    room.organizer.out("Ben")
    room.post("next-game/")
    assert "Cancel the next game" in text(room.organizer.preview("undo", entry=2))
    assert "They have played" in text(room.post(f"players/{room.id('Ben')}/", remove=1))
    room.post("next-game/", cancel=1)
    assert room.organizer.undo()["result"] == "applied"


def test_five_games_repeat_no_left_neighbour_and_record_their_seeds(db):
    room, pairs = Room(FORTY[:12]), set()
    for _ in range(5):
        room.post("seating/", again=1)
        seats = room.start().seats()
        pairs |= set(zip(seats, seats[1:] + seats[:1], strict=True))
        assert room.client.get(f"{room.path}record/").json()["seed"] == room.game.seed
        room.table().out(*seats)
        room.post("next-game/")
    assert len(pairs) == 60


def test_each_kind_of_award_goes_to_its_winner(db):
    room = Room(FORTY[:6])
    room.post("prizes/", kind="place", number=1, prize="A box")
    room.post("prizes/", kind="last-standing", number=2)
    room.post("prizes/", kind="first-kill")
    room.post("prizes/", kind="bounty", target=room.id("Flo"))
    assert "This award needs it" in text(room.post("prizes/", kind="bounty"))
    room.start().organizer.out("Ben", cause="no-show")
    play_out(room, "Di", "Flo", "Eve", "Ana")
    assert handouts(room) == (
        "Ana Give 1 Last 2 standing "
        "Cy Give 7 First prize: A box Survivor's award Last 2 standing First kill "
        "Booster for Di Booster for Eve Booster for Ana "
        "Eve Give 3 Second prize Bounty on Flo Booster for Flo"
    )


def test_a_booster_that_was_given_is_flagged_while_its_departure_is_undone(room):
    room.organizer.out("Ben")
    booster = {"player": room.id("Ana"), "items": f"booster-1-{room.id('Ben')}"}
    room.post("prizes/hand-out/", **booster, given=True)
    assert handouts(room) == "Ana All given Booster for Ben"
    room.organizer.undo()
    assert "Booster for Ben. Given, but since undone." in handouts(room)
    room.organizer.out("Ben")
    assert handouts(room) == "Ana All given Booster for Ben"
    room.organizer.undo()
    room.post("prizes/hand-out/", **booster)
    assert "no longer due" in text(room.post("prizes/hand-out/", **booster, given=True))
    assert not room.event.handouts.exists()


def test_ante_goes_to_the_right_hand_neighbour_whoever_scores(db):
    room = Room(FORTY[:6], credit="killer").start()
    room.post("prizes/", ante=True)
    room.organizer.out("Ben", "Cy")
    room.organizer.out("Eve", cause="no-show")
    assert handouts(room) == "Ana Give 1 Ben's ante Ben Give 1 Cy's ante"


def test_odd_names_stay_text_in_spreadsheets_and_file_names(db):
    room = Room(ODD).start()
    play_out(room, *ODD[:-1])
    room.post("rules/", name='=../"王" 🎲', final_turns=2, starting_life=20)

    def get(route):
        return room.client.get(f"{room.path}export/{route}")

    for what in ("standings", "log"):
        content = get(f"{what}.csv").content
        cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
        assert content.startswith(b"\xef\xbb\xbf")
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
        sheet = openpyxl.load_workbook(io.BytesIO(get(f"{what}.xlsx").content)).active
        assert "f" not in {cell.data_type for row in sheet for cell in row}
        for written in (
            " ".join(cells),
            " ".join(str(cell.value) for row in sheet for cell in row),
            get(f"{what}.txt").text,
        ):
            assert all(name in written for name in ODD)
    assert get("log.csv")["Content-Disposition"] == "attachment; filename*=utf-8''%E7%8E%8B-log.csv"
    assert get("standings.txt")["Content-Type"].startswith("text/plain")
