"""A page whose files do not all arrive, and a phone that must stay awake and audible."""

import pytest
from hall import LAPTOP, PHONE
from playwright.sync_api import expect

from tests.browser.gestures import expect_live, press
from tests.people import FORTY


@pytest.fixture
def held(organizer):
    return organizer.hold(FORTY[:3], ["Kim"]).start()


@pytest.mark.parametrize("lost", ["**/all.js", "**/*.css"])
def test_a_page_that_lacks_a_file_says_so_and_recovers(screens, server, held, lost):
    kim = screens.open(PHONE, server.origin + held.judge_paths()[0])
    kim.route(lost, lambda route: route.abort())
    kim.reload()
    expect(kim.get_by_text("Part of this page did not arrive")).to_be_visible()
    if lost.endswith("js"):
        press(kim, "Turn done")
        expect(kim).to_have_url(held.url + "judge/")
    kim.unroute(lost)
    expect(kim.get_by_text("Part of this page did not arrive")).to_be_hidden()
    expect_live(kim)
    press(kim, "Turn done")
    expect(kim.locator(".post-name")).to_have_text("Ben")


def test_a_judges_phone_stays_awake_and_says_when_its_chime_is_silenced(screens, server, held):
    watched = "const Real = AudioContext; AudioContext = function () { return (window.sound = new Real()); };"
    kim = screens.open(PHONE, server.origin + held.judge_paths()[0], script=watched)
    press(kim, "More")
    press(kim, "Buzz and chime")
    press(kim, "Cancel")
    expect(kim.locator("body[data-awake]")).to_be_attached()
    kim.evaluate("sound.suspend()")
    expect(kim.locator("#silenced")).to_be_visible()
    kim.locator(".post-name").click()
    expect(kim.locator("#silenced")).to_be_hidden()


def test_a_roster_is_uploaded_without_request_submit(screens, organizer, tmp_path):
    old_safari = "delete HTMLFormElement.prototype.requestSubmit"
    laptop = screens.open(LAPTOP, organizer.hold(FORTY[:2]).url + "players/", organizer, script=old_safari)
    (roster := tmp_path / "names.txt").write_text("Zed Zulu\nYan Young\n")
    laptop.locator("input[type=file]").set_input_files(roster)
    expect(laptop.get_by_text("Zed Zulu")).to_be_visible()
