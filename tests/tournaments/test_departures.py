from tests.people import FORTY
from tests.tournaments.rooms import Room, confirmation, text


def test_the_sheet_says_who_scores_and_changes_nothing_until_confirmed(room):
    lou = room.judge("Lou")
    assert "Nearby 5 Eve 4 Di" in text(lou.sheet("out/"))
    sheet = lou.sheet("out/", player=[room.id("Ben"), room.id("Cy")])
    assert "Ben and Cy are out Ana scores 1 point for Ben Ben scores 1 point for Cy" in text(sheet)
    assert room.game.version == 1
    answer = lou.tap("out/", **confirmation(sheet)).json()
    assert answer["message"] == "Ben left, Ana scores. Cy left, Ben scores. Marker 1 is retiring."
    assert room.points() == {"Ana": 1, "Ben": 1}
    assert "Ben Ana scores" in room.public("feed")


def test_a_second_report_of_a_departure_says_who_made_the_first(room):
    room.judge("Kim").out("Ben")
    second = room.judge("Lou").out("Cy", "Ben")
    assert "Ben is already out" in second["message"]
    assert "judge Kim" in second["message"]
    assert room.points() == {"Ana": 1}


def test_a_dropped_markers_judge_is_warned_and_then_released(room):
    kim = room.judge("Kim")
    kim.out("Ben")
    assert "This marker drops when the turn ends." in kim.sees("post")
    kim.done("Ana")
    assert "You are released Marker 1 has dropped." in kim.sees("post")
    assert kim.out("Eve")["result"] == "applied"


def test_everyone_sees_why_a_marker_sits_out(db):
    room = Room(FORTY[:10], ["Kim", "Lou", "Max"]).start()
    room.organizer.out("Cy")
    room.wave()
    assert "Ben waits: too close to Eve" in room.public("notices")
    assert "Ben waits: too close to Eve" in room.judge("Kim").sees("post")


def test_a_player_who_will_lose_a_turn_and_their_judge_are_told_first(room):
    room.organizer.out("Cy")
    assert "Ben will lose a turn: Ana plays again first." in room.public("notices")
    assert "Tell Ben: they will lose a turn." in room.judge("Kim").sees("post")
    assert "Will lose a turn" in text(room.client.get(f"{room.path}range/{room.id('Ben')}/"))


def test_judges_of_turns_that_have_come_too_close_are_warned(db):
    room = Room(FORTY[:10], ["Kim", "Lou", "Max"]).start()
    room.organizer.out("Ben")
    assert "Close to Di's turn" in room.judge("Kim").sees("post")
    assert "Close to Ana's turn" in room.judge("Lou").sees("post")
    assert "Close to" not in room.judge("Max").sees("post")


def test_a_no_show_scores_for_nobody_unless_the_judge_says_so(room):
    assert room.organizer.out("Ben", cause="no-show")["message"].startswith(
        "Ben did not show, nobody scores."
    )
    room.organizer.out("Eve", cause="disqualified", scores=True)
    room.organizer.out("Hana", cause="conceded", scores=False)
    assert room.points() == {"Di": 1}


def test_under_killer_credit_the_sheet_asks_who_did_it(db):
    room = Room(FORTY[:9], credit="killer").start()
    assert "Who took out Cy?" in text(room.organizer.sheet("out/", player=room.id("Cy")))
    sheet = room.organizer.sheet("out/", player=room.id("Cy"), by=room.id("Eve"))
    room.organizer.tap("out/", **confirmation(sheet))
    assert room.points() == {"Eve": 1}


def test_a_player_of_another_event_cannot_be_named(room):
    stranger = Room(["Zed", "Yan"]).id("Zed")
    assert (
        room.organizer.tap("out/", player=stranger).json()["message"]
        == "That player has no seat in this game."
    )
    assert room.organizer.sheet("out/", player=stranger).status_code == 409


def test_results_name_the_prizes_the_boosters_and_the_turns(db):
    room = Room(FORTY[:5]).start()
    for name in ("Ben", "Cy", "Di", "Ana"):
        room.table().out(name)
    results = text(room.client.get(f"{room.path}results/"))
    assert "First prize Ana 3 points Second prize Eve 2.5 points Survivor's award Eve" in results
    assert "1 Ana 3 3 1 0 Killed 2 Eve 2.5 1 0 0 Survived 3 Di 0 0" in results
    assert "In all 5.5 4 1 0" in results


def test_a_scores_only_game_takes_departures_and_no_turns(db):
    room = Room(FORTY[:4], ["Kim"], markers=False).start()
    assert "Scores only" in room.judge("Kim").sees("post")
    room.judge("Kim").out("Ben")
    assert room.points() == {"Ana": 1}
    assert "keeps scores only" in text(room.organizer.preview("extra", player=room.id("Ana")))


def test_a_confirmation_whose_scorer_has_left_since_is_shown_again(room):
    fields = confirmation(room.judge("Kim").sheet("out/", player=room.id("Cy")))
    room.judge("Lou").out("Ben")
    answer = room.judge("Kim").tap("out/", **fields).json()
    assert (answer["result"], room.points()) == ("refused", {"Ana": 1})
    assert "Ana scores 1 point for Cy" in text(answer["sheet"])


def test_how_a_player_left_can_be_changed_without_changing_when(room):
    room.organizer.out("Ben")
    room.organizer.out("Eve")
    room.organizer.correct("amend", player=room.id("Ben"), cause="no-show")
    assert (room.points(), room.melee.departures[room.id("Ben")].order) == ({"Di": 1}, 1)
