"""A room that is drawn by mouse and keyboard, and a seating that stays."""

from hall import LAPTOP, PHONE, PROJECTOR
from playwright.sync_api import expect

from tests.browser.gestures import confirm, expect_live, press, region
from tests.people import FORTY


def table(page, label):
    return page.locator(f'.drawn-table[data-label="{label}"]')


def test_islands_are_drawn_seated_called_and_played_down_to_the_final_table(screens, server, organizer):
    held = organizer.hold(FORTY[:16], ["Kim"])
    laptop = screens.open(LAPTOP, held.url + "room/", organizer)
    laptop.get_by_label("Layout").select_option("islands")
    laptop.get_by_label("Tables", exact=True).fill("4")
    laptop.locator("#id_chairs").fill("2")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("4 tables, 16 chairs, 16 players")).to_be_visible()

    box = table(laptop, "2").locator("path").bounding_box()
    laptop.mouse.move(x := box["x"] + 8, y := box["y"] + 8)
    laptop.mouse.down()
    laptop.mouse.move(x + 60, y + 40, steps=4)
    laptop.mouse.up()
    table(laptop, "4").focus()
    laptop.keyboard.press("+")
    expect(table(laptop, "5")).to_be_focused()
    for key in ["ArrowDown"] * 3 + ["r", "Enter"]:
        laptop.keyboard.press(key)
    expect(laptop.get_by_label("Label")).to_be_focused()
    laptop.get_by_label("Label").fill("Stage")
    laptop.get_by_label("The final table").check()
    expect(laptop.locator(".final text")).to_have_text("Stage")
    press(laptop, "Set the path")
    for number, label in enumerate("2134", start=1):
        table(laptop, label).locator("path").click()
        expect(laptop.locator(f"#drawn-{number}[aria-pressed=true]")).to_have_attribute("data-label", label)
    press(laptop, "Next: seating")
    expect(laptop.locator(f"#chair-{held.ids['Ana']}")).to_contain_text("Table 2, chair 1")

    projector = screens.open(PROJECTOR, held.url + "projector/?floor")
    expect(laptop.get_by_text("Published: no chair changes")).to_be_visible()
    laptop.get_by_role("link", name="Start").click()
    kim = screens.open(PHONE, server.origin + held.judge_paths()[0])
    expect_live(kim, laptop, projector)
    for label, empty in [("2", "Ben"), ("1", None), ("3", None), ("4", FORTY[15])]:
        press(kim, f"Table {label}")
        if empty:
            kim.get_by_label(empty).check()
        press(kim, "Table is ready")
        expect(kim.locator("dialog")).to_be_hidden()
    expect(region(laptop, "roll_call")).to_contain_text("4 of 4 ready")
    expect(region(laptop, "start_head")).to_contain_text("14 players")
    press(laptop, "Start the game")
    expect(laptop).to_have_url(held.url + "console/")

    layout = organizer.http.get(held.path + "record/").json()["floor"]["layout"]
    assert [(each["label"], each["spot"]["turn"]) for each in layout[::4]] == [("2", 0), ("Stage", 90)]
    assert layout[0]["spot"]["y"] > layout[1]["spot"]["y"]
    held.start().out(*FORTY[2:12])
    press(kim, "To the final table: 4 moves")
    confirm(kim)
    expect(region(projector, "moves")).to_contain_text("table Stage")
    press(kim, "Tick off")
    press(kim, "All done")
    expect(region(projector, "floor").locator(".floor-table text")).to_have_text(["Stage"])
    held.out(*FORTY[12:15])
    expect(kim.get_by_text("Game over").first).to_be_visible()


def test_an_open_seating_page_follows_the_desk_and_keeps_its_pick(screens, organizer):
    held = organizer.hold(FORTY[:6])
    laptop = screens.open(LAPTOP, held.url + "seating/", organizer)
    expect_live(laptop)
    press(laptop, "Ana")
    laptop.get_by_label("move to seat").fill("3")
    organizer.post(f"{held.path}players/", name="Zed", email="")
    expect(laptop.get_by_role("button", name="Zed")).to_be_visible()
    expect(laptop.get_by_label("move to seat")).to_have_value("3")
    press(laptop, "Move")
    expect(laptop.locator(".name-grid bdi").nth(2)).to_have_text("Ana")
