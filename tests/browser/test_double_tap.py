"""The second half of a double tap never lands on the row that has moved up."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import post, start_game
from tests.browser.thumb import seat_phones


def double_tap(page, target, pause):
    box = target.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)
    page.wait_for_timeout(1000)


@pytest.mark.parametrize("pause", [80, 300])
def test_remove_takes_one_phone(new_phone, pause):
    table, (host, *_) = seat_phones(new_phone, 4)
    host.goto(f"{table}/host")
    double_tap(host, host.get_by_role("button", name="Remove").first, pause)
    expect(host.locator("li[id^=phone-]")).to_have_count(3)


def test_undo_takes_back_one_round(page):
    table = start_game(page)
    for points in ("10", "20", "30"):
        post(page, f"{table}/score", winner=1, cards=points)
    page.goto(table)
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    double_tap(page, page.get_by_role("button", name="Undo"), 300)
    expect(page.locator("#seat-1 .total")).to_have_text("30")
