"""A whole game of Commander MELEE, on a phone for each pod and a spectator's screen."""

import pytest
from hall import PHONE, PROJECTOR
from playwright.sync_api import expect

from tests.browser.gestures import confirm, open_sheet, press, region
from tests.browser.layout import axe_faults, layout_faults
from tests.browser.pod_gestures import knock_out, life, play_on, roll, start
from tests.people import FORTY, long_names


def test_a_whole_game_on_two_phones_with_a_spectator(screens, door):
    a = screens.open(PHONE, door)
    start(a, FORTY[:6])
    b = screens.open(PHONE, door)
    b.get_by_role("link", name="Join the game of Ana").click()
    spectator = screens.open(PROJECTOR, a.url.removesuffix("play/"))
    for page in (a, b):
        for _ in range(3):
            press(page, "Ben loses life")
    expect(life(spectator, "Ben")).to_have_text("24")
    for page, pod in [(a, "Pod A"), (b, "Pod B")]:
        expect(life(page, "Ben")).to_have_text("24")
        press(page, "More")
        press(page, pod)
        expect(page.locator(".pod:visible h2")).to_have_text(pod)

    # A pod win, by a combo. It is undone and entered again, and keeps its draw.
    knock_out(a, "Ben", "Cy", by="Ana", also=["Yes, a combo"])
    for page in (b, spectator):
        expect(region(page, "pods/pause")).to_contain_text("Pod B: finish this turn, then pause")
    press(region(b, "pods/pause"), "Di")
    drawn = b.locator(".draw .chosen").inner_text().strip()
    expect(a.locator(".checklist").first).to_contain_text("Keep only your lands and one nonland permanent")
    expect(life(spectator, "Ben")).to_have_text("25")
    play_on(a)
    press(a, "Undo")
    confirm(a)
    expect(b.locator("dialog")).to_be_hidden()
    expect(life(spectator, "Ben")).to_have_text("24")
    press(region(b, "pods/pause"), "Di")
    expect(a.locator(".draw .chosen")).to_have_text(drawn)
    play_on(a, b)
    first, second = (name for name in ("Di", "Eve", "Flo") if name != drawn)

    # Both pods lose a player at once, so nobody is drawn. Ben gives his emblem away.
    knock_out(a, drawn, by="Ben", also=[f"Ben gives {drawn} an emblem"])
    knock_out(b, first, by="Ana")
    press(a, "Both turns are over")
    expect(b.locator(".checklist")).to_have_count(2)
    expect(b.locator(".draw")).to_have_count(0)
    expect(life(spectator, drawn)).to_have_text("20")
    play_on(a, b)

    knock_out(b, second, by="Ana")
    roll(a, drawn="Cy", turn="Ben")
    play_on(a, b)
    knock_out(b, "Ana", by="Cy")
    press(region(a, "pods/pause"), "Ben")
    for page in (a, b, spectator):
        expect(page.locator(".prize")).to_contain_text("Ben wins")
    expect(spectator.locator(".story")).to_contain_text(
        "Ana wins the pod with a combo, and crosses to pod B."
    )
    expect(spectator.locator(".story")).to_contain_text(f"Ben knocks out {drawn}, and gives them an emblem.")
    press(a, "Play again")
    press(b, "Join the rematch")
    expect(b.locator(".pod:visible h2")).to_have_text("Pod B")
    spectator.wait_for_url("**/pods/2/")
    expect(life(b, "Ana")).to_have_text("30")
    assert a.url == b.url


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_every_screen_and_sheet_is_tidy_with_long_names(screens, door, theme):
    page = screens.open(PHONE, door, color_scheme=theme, reduced_motion="reduce")
    faults = axe_faults(page) + layout_faults(page)
    start(page, long_names(6))
    game = page.url.removesuffix("play/")
    player = page.locator(".pod li").first.get_attribute("id").removeprefix("tile-")

    def check(*sheets):
        faults.extend(axe_faults(page) + layout_faults(page))
        for sheet in sheets:
            open_sheet(page, f"{game}sheets/{sheet}")
            faults.extend(axe_faults(page) + layout_faults(page))

    check(
        f"counters/{player}/",
        "more/",
        "share/",
        "end/",
        "rename/",
        "log/",
        "join/",
        "go-home/",
        f"knockout/0/?victim={player}",
    )
    confirm(page)
    expect(page.locator(".pause")).to_be_visible()
    check("die/", "undo/")
    press(page, "Cancel")
    page.locator(".pause button").first.click()
    expect(page.locator(".checklist")).to_have_count(2)
    check()
    for path in ("", "rules-sheet/", "emblems/"):
        page.goto(game + path)
        check()
    assert faults == []
