"""A short game in Safari's engine and in Firefox."""

import json
import shutil

import pytest

from tests.browser.other_engines import Firefox, WebKit, eventually
from tests.people import FORTY

PRESS = """(() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const button = [...scope.querySelectorAll("button")].find((each) => each.textContent.includes(%s));
    if (!button || button.disabled || button.getAttribute("aria-disabled") === "true") return "";
    button.click();
    return "pressed";
})()"""


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_a_judge_plays_a_short_game_and_the_other_screens_show_it(engine, server, organizer, tmp_path):
    if not all(map(shutil.which, engine.programs)):
        pytest.skip("It needs Debian's webkit2gtk-driver, xvfb, xauth and firefox-esr.")
    held = organizer.hold(FORTY[:3], ["Kim"]).start()
    (home := tmp_path / "home").mkdir()

    with engine().running(home) as browser:

        def visit(path):
            browser.goto(f"http://{engine.host}:{server.port}{path}")
            eventually(lambda: browser.evaluate("document.body.dataset.connection") == "live", path)

        def press(label):
            eventually(lambda: browser.evaluate(PRESS % json.dumps(label)), label)

        def see(selector, words):
            text = f"document.querySelector({json.dumps(selector)})?.innerText"
            eventually(lambda: words in browser.evaluate(text), words)

        visit(held.player_path("Ben"))
        visit(held.judge_paths()[0])
        see(".post-name", "Ana")
        press("Turn done")
        see(".post-name", "Ben")
        for name in ("Cy", "Ana"):
            press("Someone is out")
            press(name)
            press("Confirm")
            eventually(
                lambda: browser.evaluate("document.querySelector('dialog').open") == "false", "the sheet"
            )
        see(".post-name", "Game over")
        visit(held.path + "player/")
        see("#my-lead", "Place 1 of 3")
        visit(held.path + "projector/")
        see(".podium .who", "Ben")
    assert [action["do"] for action in held.actions()] == ["done", "out", "out"]
