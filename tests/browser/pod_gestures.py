"""What players do on a pod's phone."""

from playwright.sync_api import expect

from tests.browser.gestures import confirm, expect_live, press


def start(page, names):
    for number, name in enumerate(names[:6], start=1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_label("More than six").fill("\n".join(names[6:]))
    page.get_by_label("As typed").check()
    press(page, "Start the game")
    expect_live(page)


def show(page, pod):
    press(page, "More")
    press(page.locator("dialog"), pod)
    expect(page.locator(".pod:visible h2")).to_have_text(pod)


def choose(page, scope, name):
    option = page.locator(scope).last.get_by_role("button", name=name).first
    option.click()
    expect(option).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(300)  # A second tap sooner than this counts as a bounce.


def open_knockout(page, *victims):
    press(page.locator(".pod:visible", has=page.get_by_text(victims[0], exact=True)), "Knockout")
    for victim in victims:
        choose(page, "#who", victim)


def knock_out(page, *victims, by, also=()):
    open_knockout(page, *victims)
    choose(page, ".blow", by)
    for name in also:
        choose(page, ".sheet-body", name)
    confirm(page)


def play_on(*pages):
    for page in pages:
        press(page, "Play on")


def roll(page, drawn, turn):
    press(page, "Roll a real die")
    page.locator("fieldset").first.get_by_label(drawn).check()
    page.locator("fieldset").last.get_by_label(turn).check()
    press(page.locator("dialog"), "Relocate")


def life(page, name):
    return page.locator(".tile", has=page.get_by_text(name, exact=True)).locator(".value")


def seated(page):
    return page.locator(".pod:visible .tile bdi").all_text_contents()


def middle(locator):
    """Where a finger would go. A tap there lands on whatever is there by then."""
    locator.click(trial=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
