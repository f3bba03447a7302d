"""What a person does on a screen."""

from playwright.sync_api import expect


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def pick(page, name):
    page.locator("#everyone").get_by_text(name, exact=True).click()


def confirm(page):
    page.locator("#confirm button").click()
    expect(page.locator("dialog")).to_be_hidden()


def end_turn(scope, name):
    """Sooner than any real turn ends, so the screen may ask."""
    page = getattr(scope, "page", scope)
    with page.expect_response("**/done/") as answer:
        press(scope, name)
    if answer.value.json().get("asks"):
        confirm(page)


def record_out(page, first, *others):
    press(page, "Someone is out")
    pick(page, first)
    for name in others:
        press(page, "Someone else too")
        pick(page, name)
    confirm(page)


def region(page, name):
    return page.locator(f'[data-region="{name}"]')


def expect_live(*pages):
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-connection", "live")


def open_sheet(page, url):
    page.evaluate("url => htmx.ajax('GET', url, {source: '#sheet', target: '#sheet'})", url)
    expect(page.locator("dialog")).to_be_visible()
    expect(page.locator('dialog [aria-disabled="true"]')).to_have_count(0)
