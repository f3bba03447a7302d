import pytest
from hall import LAPTOP, PHONE
from playwright.sync_api import expect

from tests.browser.gestures import expect_live, press
from tests.browser.layout import axe_faults, layout_faults

LIST = """Name,Email,Status
Ana Ruiz,,Refunded
Sam Lee,sam@example.com,Attending
Ben Oz,ben@example.com,Attending
Cy Po,cy@example.com,Imefutwa
Di Wolfeschlegelsteinhausen,di@example.com,Waitlist
Di Wolfeschlegelsteinhausen,di@example.com,Checked In"""


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_previews_questions_are_answered_and_its_offers_taken(screens, organizer, device):
    page = screens.open(device, organizer.hold(["Ana Ruiz", "Sam Lee"]).url + "players/", organizer)
    page.get_by_label("Paste a list").fill(LIST)
    press(page, "Preview these players")
    expect(page.locator("#used")).to_contain_text("Statuses: “Status”")
    expect(page.locator("#columns [data-submit-on-change]")).to_have_count(0)
    page.get_by_role("checkbox", name="Imefutwa").check()
    press(page, "Use these columns")
    page.get_by_role("checkbox", name="Two people. Sam Lee").check()
    press(page, "Use these answers")
    expect(page.get_by_text("3 to add, 2 to merge, 1 to skip")).to_be_visible()
    page.get_by_label("Take them off the list").check()
    assert not layout_faults(page)
    assert not axe_faults(page)
    press(page, "Add, to check in later")
    expect(page.locator("#desk bdi")).to_have_text(
        ["Ben Oz", "Di Wolfeschlegelsteinhausen", "Sam Lee", "Sam Lee (2)"]
    )


def test_a_search_ignores_punctuation_and_umlauts_and_says_when_it_finds_nobody(screens, organizer):
    held = organizer.hold(["Pat O’Brien", "Jörg Müller", "Eva Mueller", "Jan van der Berg", "Dan Lee"])
    desk = screens.open(LAPTOP, held.url + "players/", organizer)
    phone = screens.open(PHONE, held.url)
    expect_live(desk, phone)
    for page, rows in ((desk, "#desk"), (phone, ".player-list")):
        box, nobody = page.get_by_role("searchbox"), page.get_by_text("Nobody has that name.")
        for typed, found in [
            ("obrien", ["Pat O’Brien"]),
            ("o'brien", ["Pat O’Brien"]),
            ("mueller", ["Eva Mueller", "Jörg Müller"]),
            ("nle", []),
            ("joerg müller", ["Jörg Müller"]),
            ("vanderberg", ["Jan van der Berg"]),
            ("zed", []),
        ]:
            box.fill(typed)
            expect(page.locator(f"{rows} > li:visible bdi")).to_have_text(found)
            expect(nobody).to_have_count(0 if found else 1)
    organizer.post(f"{held.path}players/", name="Kim")
    expect(desk.locator("#desk > li")).to_have_count(6)
    expect(desk.get_by_text("Nobody has that name.")).to_be_visible()
    organizer.post(f"{held.path}players/", name="Zed")
    expect(desk.locator("#desk > li:visible bdi")).to_have_text(["Zed"])
    expect(desk.get_by_text("Nobody has that name.")).to_have_count(0)
