from hall import LAPTOP, PHONE, PROJECTOR, TABLET
from playwright.sync_api import expect

from tests.browser.gestures import confirm, end_turn, expect_live, press, region
from tests.people import FORTY, THIRTEEN

FIVE_MINUTES_FAST = "const realNow = Date.now; Date.now = () => realNow() + 300_000;"


def seconds(clock):
    minutes, rest = clock.inner_text().split(":")
    return int(minutes) * 60 + int(rest)


def test_four_judges_run_a_table_drop_a_departing_judge_a_call_and_a_pause(screens, server, organizer):
    held = organizer.hold(FORTY, THIRTEEN[:4]).start()
    codes = [server.origin + path for path in held.judge_paths()]
    kim, lou = screens.open(PHONE, codes[0], script=FIVE_MINUTES_FAST), screens.open(TABLET, codes[1])
    ned, ben = screens.open(PHONE, codes[3]), screens.open(PHONE, server.origin + held.player_path("Ben"))
    laptop = screens.open(LAPTOP, held.url + "console/", organizer)
    projector = screens.open(PROJECTOR, held.url + "projector/?floor")
    expect_live(kim, lou, ned, ben, laptop, projector)
    assert kim.evaluate("Date.now()") - laptop.evaluate("Date.now()") > 290_000
    expect(region(kim, "strip")).to_contain_text("Tables 1 and 2")
    expect(region(laptop, "staff")).to_contain_text("Judge Max Table 4 Offline")

    press(laptop, "Pause")
    expect(kim.locator("#turn-1 .clock[data-stopped]")).to_be_visible()
    stopped = seconds(laptop.locator("#turn-1 .clock[data-stopped]"))
    expect(kim.locator("#turn-1 .done button")).to_be_disabled()
    kim.wait_for_timeout(1500)
    assert seconds(kim.locator("#turn-1 .clock")) == stopped
    press(laptop, "Resume")
    expect(kim.locator("#turn-1 .clock:not([data-stopped])")).to_be_visible()
    kim.wait_for_timeout(1500)
    before, wrong, after = (seconds(page.locator("#turn-1 .clock")) for page in (laptop, kim, laptop))
    assert stopped < after
    assert before - 3 <= wrong <= after + 3, "a phone's own clock must not count"

    held.done()
    press(ben, "Call a judge")
    expect(region(kim, "strip")).to_contain_text("Ben calls")
    expect(ben.locator(".clock[data-stopped]")).to_be_visible()
    press(kim, "On my way")
    expect(ben.get_by_text("Judge Kim is coming")).to_be_visible()
    press(kim, "Resolved")
    end_turn(ben, "End my turn")
    expect(laptop.locator("#turn-1")).to_contain_text("Ben has finished")

    laptop.get_by_role("link", name="Judges").click()
    press(laptop, "Judge Ned")
    laptop.get_by_text("Remove this judge").click()
    press(laptop, "Remove Judge Ned")
    expect(ned.get_by_text("This screen's code no longer works")).to_be_visible()
    laptop.get_by_role("link", name="Console").click()
    expect(region(laptop, "staff")).to_contain_text("Judge Max Tables 4 and 5")

    held.out("Ana", "Cy", "Di", "Eve", "Keiko", "Łukasz", "Mira", "Noor")
    press(lou, "Table 1 can go: 1 move")
    expect(lou.locator(".plan")).to_contain_text("Ben: table 1 chair 2 → table 2 chair 1")
    confirm(lou)
    expect(ben.get_by_text("Please move to Table 2, chair 1")).to_be_visible()
    for page in (projector, lou):
        expect(page.locator(".floor-table text")).to_have_text(["2", "3", "4", "5"])
        expect(region(page, "moves")).to_contain_text("Ben: table 1 chair 2")


def test_a_zone_judges_last_running_turn_is_never_out_of_sight(screens, server, organizer):
    held = organizer.hold(FORTY, ["Kim"]).start()
    kim = screens.open(PHONE, server.origin + held.judge_paths()[0])
    expect(kim.locator("#turn-13")).not_to_be_in_viewport()
    held.done(*range(1, 13))
    expect(kim.locator("#turn-13 button")).to_be_in_viewport(ratio=0.9)
