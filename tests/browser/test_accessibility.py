"""Every screen of the scorekeeper, in both themes."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, start_game
from tests.browser.thumb import Thumb, all_sent

AT_THE_TABLE = [
    "",
    "/sheet",
    "/history",
    "/adjust",
    "/rounds/2",
    "/seats",
    "/seats/1",
    "/agreement",
    "/agreement/amend",
    "/new",
    "/join",
    "/invite",
    "/keep",
    "/screen",
    "/table",
    "/table/more",
    "/host",
    "/host/delete",
]
# axe takes a control that is partly scrolled under a sticky bar for one that is too small.
TALL = (320, 1000)


def screens(page):
    """Stops on each screen, with everything on it unfolded."""
    for path in ("/", "/nowhere", "/t/unknown", "/new"):
        page.goto(path)
        yield
    page.click(".actions .primary")
    expect(page.locator(".error")).to_be_visible()
    yield
    table = start_game(page, "Ana, Ben, Александра-Виктория, Dee", stacking="any", deck="flip")
    page.goto(f"{table}/score?winner=2")
    page.click('[data-card="7"]:visible')
    for control in (
        "[for=side-dark]",
        "[data-set-mode=total]",
        "[data-set-mode=type]",
        "[data-set-mode=cards]",
    ):
        page.click(control)
        yield
    page.click("[data-other]:visible")
    yield
    page.keyboard.press("Enter")
    expect(page.locator("#sum")).to_have_text("67")
    page.click("#save")
    page.wait_for_url(f"**{table}")
    all_sent(page)
    for path in AT_THE_TABLE:
        page.goto(table + path)
        yield
    page.goto(f"{table}/table")
    page.click("[action*=finish] button")
    expect(page.locator(".won")).to_be_visible()
    yield
    page.goto("/")
    yield


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "ru")])
def test_every_screen_passes_axe_at_320_px(new_phone, theme, language):
    page = new_phone(theme=theme, language=language, size=TALL)
    for _ in screens(page):
        unfold(page)
        height = page.evaluate("document.documentElement.scrollHeight")
        page.set_viewport_size({"width": TALL[0], "height": height})
        assert_accessible(page)
        page.set_viewport_size({"width": TALL[0], "height": TALL[1]})


def test_nothing_scrolls_sideways_at_double_text_size(new_phone):
    page = new_phone(language="ru", size=(320, 640))
    for _ in screens(page):
        unfold(page)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.url


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_color_passes_axe_on_the_board_the_sheet_and_the_big_screen(new_phone, theme):
    # Tall enough for every tile, as axe cannot judge what has scrolled under the tabs.
    page = new_phone(theme=theme, size=(360, 1500))
    table = start_game(page, ", ".join(f"Player {n}" for n in range(24)), packs=3)
    Thumb(page).round(1, "7")
    for path in ("", "/sheet", "/screen", "/score?winner=1"):
        page.goto(table + path)
        assert_accessible(page)
