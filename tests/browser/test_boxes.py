"""Setting up each kind of box on a phone, and scoring a round with it."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible


def find_box(page, name, deck):
    page.goto("/new")
    page.get_by_label("Who is playing?").fill("Ana, Ben")
    page.get_by_label("Who is playing?").press("Enter")
    page.get_by_label("The name on the box").press_sequentially(name, delay=60)
    page.get_by_label("The name on the box").press("Enter")
    expect(page.locator("#deck")).to_have_value(deck)


def open_pad(page):
    page.get_by_role("button", name="Agree and deal").click()
    page.locator("[data-winner]").first.click()


def test_a_themed_box_is_found_by_name_described_and_scored(page):
    find_box(page, "Super Mario", "themed")
    page.locator("#own-name-1").fill("Super Star")
    page.locator("#own-rule-1").fill("Sends a +2 back")
    expect(page.locator("#own-name-2")).to_be_visible()
    expect(page.locator("#sentence")).to_contain_text("is worth 50 points: “Sends a +2 back”")
    assert_accessible(page)

    page.locator("#deck").select_option("classic")
    expect(page.locator("#sentence")).not_to_contain_text("Super")
    page.locator("#deck").select_option("themed")
    expect(page.locator("#sentence")).to_contain_text("Super Mario:")
    open_pad(page)
    page.get_by_role("button", name="Super Star").click()
    expect(page.locator("#sum")).to_have_text("50")


@pytest.mark.parametrize(
    ("name", "deck", "key", "points"),
    [("Extreme", "attack", "Wild Hit-Fire", "50"), ("Party", "other", "7", "7")],
)
def test_attack_has_its_own_keys_and_another_box_opens_on_totals(page, name, deck, key, points):
    find_box(page, name, deck)
    open_pad(page)
    page.get_by_role("button", name=key, exact=True).click()
    expect(page.locator("#sum")).to_have_text(points)
