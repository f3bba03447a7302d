"""What is wrong with a page as drawn: overlap, clipping, and what axe finds."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

MEASURE = Path(__file__).with_suffix(".js").read_text()


def layout_faults(page):
    page.evaluate("document.fonts.ready")
    return [f"{page.url} at {page.viewport_size['width']}: {fault}" for fault in page.evaluate(MEASURE)]


def axe_faults(page):
    # A button that is fading in as it becomes ready would count as too faint.
    page.evaluate("document.styleSheets[0].insertRule('.button { transition: none !important }')")
    return [
        f"{page.url}: {violation['id']} at {violation['nodes'][0]['html'][:160]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
