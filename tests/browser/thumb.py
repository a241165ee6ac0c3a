"""Taps like a person: only on what is already on the screen, and keeping count."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import post


class Thumb:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, selector):
        target = self.page.locator(selector)
        expect(target).to_be_in_viewport(ratio=0.95)
        target.tap()
        self.taps += 1

    def cards(self, kinds):
        for kind in kinds.split():
            self.tap(f'#round .keys:not([hidden]) [data-card="{kind}"]')

    def total(self, points):
        self.tap("[data-set-mode=total]")
        for digit in str(points):
            self.tap(f'[data-digit="{digit}"]')

    def went_out(self, seat):
        self.tap(f"#seat-{seat} .seat")
        expect(self.page.locator("#save")).to_be_visible()

    def save(self):
        self.tap("#save")
        expect(self.page.locator("#save")).to_be_hidden()

    def round(self, seat, kinds):
        """Score it, and wait until the server has it."""
        self.went_out(seat)
        self.cards(kinds)
        self.save()
        all_sent(self.page)


def waiting(page):
    """The commands that this phone has yet to hear about from the server."""
    return page.evaluate(
        "Object.entries(localStorage).filter(([key]) => key.startsWith('command:'))"
        ".map(([, value]) => JSON.parse(value)).sort((a, b) => a.place - b.place)"
    )


def until(page, condition, seconds=30):
    for _ in range(seconds * 20):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"It never came about on {page.url}: {page.inner_text('main')}")


def all_sent(page):
    until(page, lambda: not waiting(page))


def seat_phones(new_phone, count, players="Ana, Ben, Cy, Dee", rules=None, **options):
    """Phones for the first seats of a new table, each left on the scoreboard."""
    phones = [new_phone(**options) for _ in range(count)]
    table = post(phones[0], "/new", players=players, **rules or {})
    invite = phones[0].evaluate("(at) => fetch(at).then((got) => got.text())", f"{table}/invite")
    for seat, page in enumerate(phones, 1):
        post(page, "/join", code=re.search(r"/j/[\w-]+", invite)[0])
        post(page, f"{table}/join", seat=seat)
    for page in phones:
        page.goto(table)
    return table, phones


def go_offline(page):
    page.context.set_offline(True)
    expect(page.locator("#offline")).not_to_have_attribute("hidden", "")


def submit(page, selector):
    """Press a button and wait for the next page, which a script opens a moment later."""
    with page.expect_navigation():
        page.click(selector)


def totals(page):
    return page.locator(".seat .total")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def score(page, seat, points):
    thumb = Thumb(page)
    thumb.went_out(seat)
    thumb.tap("[data-pick=pile]")
    thumb.total(points)
    thumb.save()


def come_back(page):
    page.context.set_offline(False)
    all_sent(page)


def see_clash(page):
    page.context.set_offline(False)
    expect(page.locator("#waiting")).to_contain_text("needs your decision")
    page.locator("#waiting a").dispatch_event("click")
    expect(page.locator(".clash")).to_be_visible()


def choose(page, way):
    """A screen that has just changed takes no tap, so a person taps again."""
    asked = page.locator(".clash [name=of]")
    key = asked.input_value()

    def is_settled():
        page.evaluate(
            f"document.querySelector('.clash:has([value=\"{key}\"]) [value={way}]')?.click()"
        )
        page.wait_for_timeout(200)
        return not page.locator(f".clash [value='{key}']").count()

    until(page, is_settled)
