"""Fast fingers on a pod's phone. Taps go to a point on the glass, whatever has come to be there."""

import pytest
from hall import PHONE
from playwright.sync_api import expect

from tests.browser.gestures import confirm, press
from tests.browser.pod_gestures import knock_out, life, middle, open_knockout, roll, seated, start
from tests.people import FORTY

TOTALS = """() => Object.fromEntries([...document.querySelectorAll(".tile")].map(
  (tile) => [tile.querySelector("bdi").textContent, Number(tile.dataset.value)]))"""
PLACES = """() => [...document.querySelectorAll(".tile")].map((tile) => tile.getBoundingClientRect().top)"""
DOUBLE_TAP = """async ([x, y, gap]) => {
  const tap = (detail) => document.elementFromPoint(x, y).dispatchEvent(
    new MouseEvent("click", {bubbles: true, cancelable: true, clientX: x, clientY: y, detail}));
  tap(1);
  await new Promise((resolve) => setTimeout(resolve, gap));
  tap(2);
}"""
"""On the page's own clock, so that a busy computer cannot stretch the gap."""
FULL = dict.fromkeys(FORTY[:6], 30)


@pytest.fixture
def phones(screens, door):
    a = screens.open(PHONE, door)
    start(a, FORTY[:6])
    b = screens.open(PHONE, door)
    b.get_by_role("link", name="Join the game of Ana").click()
    return a, b


def button(page, name):
    return page.get_by_role("button", name=name).first


def drum(page, point, times, meanwhile):
    """Four taps a second. `meanwhile` has what another phone does, by the number of the tap before it."""
    for tap in range(1, times + 1):
        page.touchscreen.tap(*point)
        if tap in meanwhile:
            meanwhile[tap]()
        page.wait_for_timeout(250)


def double_tap(page, target, gap):
    page.evaluate(DOUBLE_TAP, [*middle(target), gap])
    page.wait_for_timeout(1000)  # Long enough for a stray tap on a counter to be sent.


def test_every_fast_tap_changes_the_total_it_was_aimed_at_while_pauses_and_relocations_arrive(phones):
    a, b = phones
    places = a.evaluate(PLACES)
    open_knockout(b, "Eve")
    confirming = middle(b.locator("#confirm button"))
    drum(a, middle(button(a, "Ana loses life")), 12, {4: lambda: b.touchscreen.tap(*confirming)})
    expect(a.locator(".pause")).to_contain_text("Pod A: finish this turn, then pause")
    expect(life(b, "Ana")).to_have_text("18")
    assert (b.evaluate(TOTALS), a.evaluate(PLACES)) == ({**FULL, "Ana": 18}, places)

    # The very player whose counter is being tapped is drawn, and their seat goes to someone else.
    press(b, "Roll a real die")
    b.locator("fieldset").first.get_by_label("Cy").check()
    b.locator("fieldset").last.get_by_label("Ana").check()
    relocating = middle(b.locator("dialog").get_by_role("button", name="Relocate"))
    drum(a, middle(button(a, "Cy loses life")), 12, {3: lambda: b.touchscreen.tap(*relocating)})
    expect(a.locator("dialog")).to_be_hidden()
    expect(life(b, "Cy")).to_have_text("18")
    expect(a.locator(".checklist")).to_have_count(2)
    for page in phones:
        assert page.evaluate(TOTALS) == {**FULL, "Ana": 18, "Cy": 18, "Eve": 25}
        assert seated(page) == ["Ana", "Ben", "Eve", "Di", "Cy", "Flo"]
        press(page, "Play on")
    assert a.evaluate(PLACES) == places

    # A latecomer makes every counter of the pod smaller.
    press(b, "More")
    press(b, "A latecomer")
    b.get_by_label("Their name").fill("Zed")
    seating = middle(button(b, "Seat them"))
    drum(a, middle(button(a, "Di gains life")), 10, {2: lambda: b.touchscreen.tap(*seating)})
    expect(life(a, "Zed")).to_be_visible()
    expect(life(b, "Di")).to_have_text("40")
    assert b.evaluate(TOTALS) == {**FULL, "Ana": 18, "Cy": 18, "Eve": 25, "Di": 40, "Zed": 30}


@pytest.mark.parametrize("gap", [140, 300])
def test_the_second_half_of_a_double_tap_does_nothing(phones, gap):
    a, b = phones
    double_tap(a, a.locator(".face").last, gap)
    double_tap(a, button(a, "Done"), gap)
    open_knockout(a, "Ana", "Ben", "Cy")
    double_tap(a, a.locator("#confirm button"), gap)
    press(a, "Roll a real die")
    expect(a.locator("fieldset")).to_have_count(3)
    for fieldset in a.locator("fieldset").all():
        fieldset.get_by_role("radio").first.check()
    press(a.locator("dialog"), "Relocate")
    double_tap(a, button(a, "Play on"), gap)
    expect(a.locator("dialog")).to_be_hidden()
    assert b.evaluate(TOTALS) == {**FULL, "Ana": 25, "Ben": 25, "Cy": 25}

    knock_out(a, "Eve", "Flo", by="Ana")
    game = a.url
    double_tap(a, a.locator(".pause form button").first, gap)
    expect(a.locator(".prize")).to_contain_text("Di wins")
    assert (a.url, button(a, "Play again").is_visible()) == (game, True)


def test_undo_straight_after_a_tap_offers_that_tap(phones):
    a, b = phones
    knock_out(a, "Ben", by="Ana")
    roll(a, drawn="Flo", turn="Di")
    press(a, "Play on")
    minus, undo = middle(button(a, "Cy loses life")), middle(button(a, "Undo"))
    a.touchscreen.tap(*minus)
    a.touchscreen.tap(*undo)
    expect(a.locator(".quoted")).to_contain_text("Cy: life 30 → 29.")
    confirm(a)
    expect(life(b, "Cy")).to_have_text("30")


def test_a_grand_melees_screens_keep_names_distinct_and_searchable(screens, organizer):
    alike = [f"Alexandra Konstantinopoulou-Papadimitriou {last}" for last in ("Montgomery", "Whitfield")]
    held = organizer.hold([*alike, *FORTY[:4]])
    desk = screens.open(PHONE, f"{held.url}players/", organizer)
    forms = desk.locator("#desk [data-short]")
    expect(forms).to_have_count(2)
    assert [form.get_attribute("data-short").split()[-1] for form in forms.all()] == ["M.", "W."]
    desk.locator("#find").fill("whitfield")
    expect(desk.locator("#desk > li:visible bdi")).to_have_text([alike[1]])


def test_names_that_do_not_fit_stay_distinct(screens, door):
    names = [
        "Alexandra Montgomery",
        "Alexandra Whitfield",
        "Alexandra Morgan",
        "Christopher",
        "Christophe",
        "Di",
    ]
    page = screens.open({**PHONE, "viewport": {"width": 390, "height": 844}}, door)
    start(page, names)
    knock_out(page, "Di", by="Christophe")
    buttons = page.locator(".pause form button")
    expect(buttons.locator("[data-short]")).to_have_count(3)
    shown = buttons.locator("[data-short]").evaluate_all("all => all.map((each) => each.dataset.short)")
    assert [form.split()[-1] for form in shown] == ["Mon.", "W.", "Mor."]
    assert buttons.locator("bdi").evaluate_all("all => all.every((b) => b.scrollWidth <= b.clientWidth)")
    expect(buttons.first).to_have_accessible_name("Alexandra Montgomery")
