import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, start_game
from tests.browser.thumb import fits_the_screen, submit


def add(page, *names):
    for name in names:
        page.fill("#players", name)
        page.keyboard.press("Enter")


def chips(page):
    return page.locator(".seat-name bdi")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_four_players_need_no_scrolling(new_phone, language):
    page = new_phone(language=language)
    table = start_game(page)
    for path in (f"{table}/new", "/new"):
        page.goto(path)
        add(page, *["Ana, Ben", "Cy", "Dee"] * (path == "/new"))
        expect(chips(page)).to_have_count(4)
        assert fits_the_screen(page)


@pytest.mark.main_path
def test_names_are_chips_that_move_go_and_carry_a_handicap(page):
    page.goto("/new")
    add(page, "Ana, Ben, and Mia", "Tom")
    page.get_by_label("Remove Tom").click()
    page.get_by_role("button", name="Mia", exact=True).click()
    page.select_option("#own-hand", "5")
    page.fill("#own-start", "100")
    page.get_by_label("One seat earlier").click()
    assert_accessible(page)
    expect(chips(page)).to_have_text(["Ana", "Mia", "Ben"])
    submit(page, ".actions .primary")
    expect(page.locator("#seat-2")).to_contain_text("5 cards")
    expect(page.locator("#seat-2 .total")).to_have_text("100")
    page.goto(f"{page.url}/new")
    page.get_by_label("Remove Mia").click()
    page.get_by_text("+ Mia").click()
    expect(page.locator(".seat-name").last).to_contain_text("cards: 5, head start 100")


def test_choosing_needs_no_request_and_survives_a_deck_a_preset_and_a_reload(page):
    page.goto("/new")
    page.context.set_offline(True)
    add(page, "Ana, Ben")
    page.keyboard.type("Cy")
    page.click("[for=uno_penalty-4]")
    page.select_option("#deck", "no-mercy")
    expect(page.locator("#stacking-up")).to_be_checked()
    expect(page.locator("#said")).to_contain_text("First to 1000")
    page.click("#preset-kids")
    expect(page.locator("#uno_penalty-4")).not_to_be_checked()
    page.click("#said button")
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("#uno_penalty-4")).to_be_checked()
    expect(page.locator("#players")).to_have_value("Cy")
    submit(page, ".actions .primary")
    expect(page.locator(".board")).to_contain_text("No Mercy, 1 house rule")
    expect(page.locator(".board .name")).to_have_text(["Ana", "Ben", "Cy"])


def test_a_refused_form_opens_on_its_first_error(page):
    page.goto("/new?value-skip=lots")
    add(page, "Ana, Ben")
    submit(page, ".actions .primary")
    expect(page.locator("#value-skip")).to_be_focused()
    expect(page.locator("#value-skip-error")).to_be_in_viewport()
    expect(chips(page)).to_have_text(["Ana", "Ben"])


def test_what_was_mended_in_a_refused_form_outlives_a_reload(page):
    page.goto("/new")
    add(page, "Ana")
    submit(page, ".actions .primary")
    expect(page.locator(".error:visible")).to_be_visible()
    add(page, "Ben")
    page.reload()
    expect(chips(page)).to_have_text(["Ana", "Ben"])
    expect(page.locator(".error:visible")).to_have_count(0)


def test_twelve_names_mix_two_decks_in_one_tap(page):
    page.goto("/new")
    add(page, ", ".join(f"P{n}" for n in range(12)))
    page.get_by_role("button", name="Mix 2 decks").click()
    submit(page, ".actions .primary")
    expect(page.locator("#board .seat")).to_have_count(12)


def test_figures_follow_the_names_and_disturb_no_control(page):
    page.goto("/new")
    page.get_by_text("More rules").click()
    page.click("details[data-rule=jump_in] > summary")
    page.click("label[for=jump_in-yes]")
    page.locator("#players").press_sequentially("Ana, Ben")
    expect(page.locator("#figures-jump_in")).to_contain_text("for 2 players")
    page.keyboard.type(", Cy, Dee, Eli, Flo")
    expect(page.locator("#figures-jump_in")).to_contain_text("for 6 players")
    expect(page.locator("#figures-jump_in")).to_be_visible()
    expect(page.locator("#figures-stacking")).to_be_hidden()
    expect(page.locator("#players")).to_be_focused()
    expect(page.locator("#players")).to_have_value("Ana, Ben, Cy, Dee, Eli, Flo")
    expect(page.locator("#jump_in-yes")).to_be_checked()
    page.keyboard.press("Enter")
    for name in ("Cy", "Dee"):
        page.get_by_label(f"Remove {name}").click()
    expect(page.locator("#figures-jump_in")).to_contain_text("for 4 players")
