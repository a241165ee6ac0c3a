import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, start_game
from tests.browser.clipping import clipped
from tests.browser.thumb import submit, until


def add(page, *names):
    for name in names:
        page.fill("#players", name)
        page.keyboard.press("Enter")


def chips(page):
    return page.locator(".seat-name bdi")


def sentence(page):
    return page.locator("#sentence")


LONG_NAMES = "Александра-Виктория Константинопольская, Владислав Ильич, Мия, Баба Дуся"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_sentence_and_deal_stay_in_sight_and_nothing_is_clipped(new_phone, language):
    page = new_phone(language=language)
    table = start_game(page, LONG_NAMES, **{"head_start-1": 100})
    for path in ("/new", f"{table}/agreement/amend", f"{table}/new"):
        page.goto(path)
        page.click("#preset-party")
        expect(page.locator("#jump_in-yes")).to_be_checked()
        expect(page.locator("#actions")).to_be_in_viewport(ratio=1)
        assert clipped(page) == []


def test_spacing_grows_with_the_screen(new_phone):
    def gap(size):
        page = new_phone(size=size)
        page.goto("/new")
        above, below = (page.locator(part).bounding_box() for part in ("#deck-choice", "#ending"))
        return below["y"] - above["y"] - above["height"]

    assert gap((390, 844)) >= 1.5 * gap((360, 640))


@pytest.mark.parametrize("scripts", [True, False])
def test_a_way_to_win_shows_its_own_numbers(new_phone, scripts):
    page = new_phone(java_script_enabled=scripts)
    page.goto("/new?target=300")
    page.fill("#players", "Ana, Ben")
    page.select_option("#scoring", label="A set number of rounds")
    expect(page.locator("#target-winner")).to_be_hidden()
    page.fill("#round_limit-rounds", "3")
    submit(page, ".actions .primary")
    expect(page.locator("#board")).to_contain_text("Round 1 of 3")
    expect(page.locator("#board")).not_to_contain_text("300")


@pytest.mark.main_path
def test_names_are_chips_that_move_go_and_carry_a_handicap(page):
    page.goto("/new")
    add(page, "Ana, Ben, and Mia", "Tom")
    page.get_by_label("Remove Tom").click()
    page.get_by_role("button", name="Mia", exact=True).click()
    page.select_option("#own-hand", "5")
    page.fill("#own-start", "100")
    page.get_by_label("One seat earlier").click()
    expect(chips(page)).to_have_text(["Ana", "Mia", "Ben"])
    # axe takes a control that is partly under the sticky bar for one that is too small.
    page.set_viewport_size({"width": 360, "height": 1300})
    assert_accessible(page)
    expect(sentence(page)).to_contain_text("Mia: 100 points ahead")
    submit(page, ".actions .primary")
    expect(page.locator("#seat-2")).to_contain_text("5 cards")
    expect(page.locator("#seat-2 .total")).to_have_text("100")
    page.goto(f"{page.url}/new")
    page.get_by_label("Remove Mia").click()
    page.get_by_text("+ Mia").click()
    expect(chips(page)).to_have_text(["Ana", "Ben", "Mia"])
    page.get_by_label("Take away: Mia: 5 cards").click()
    expect(sentence(page)).not_to_contain_text("5 cards")
    expect(sentence(page)).to_contain_text("Mia: 100 points ahead")


def test_choices_survive_a_deck_a_preset_and_a_reload(page):
    page.goto("/new")
    add(page, "Ana, Ben")
    page.click("[for=uno_penalty-4]")
    page.select_option("#deck", "no-mercy")
    expect(page.locator("#stacking-up")).to_be_checked()
    expect(sentence(page)).to_contain_text("first to 1000")
    page.click("#preset-kids")
    expect(page.locator("#uno_penalty-1")).to_be_checked()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#uno_penalty-4")).to_be_checked()
    page.fill("#players", "Cy")
    page.reload()
    expect(page.locator("#uno_penalty-4")).to_be_checked()
    expect(page.locator("#players")).to_have_value("Cy")
    submit(page, ".actions .primary")
    expect(page.locator(".board")).to_contain_text("No Mercy, 1 house rule")
    expect(page.locator(".board .name")).to_have_text(["Ana", "Ben", "Cy"])


def test_what_is_chosen_with_no_network_is_shown_before_it_can_be_dealt(page):
    page.goto("/new")
    add(page, "Ana", "Ben")
    page.click("#preset-kids")
    expect(sentence(page)).to_contain_text("first to win 3 rounds")
    page.context.set_offline(True)
    expect(page.locator("#preset-kids")).to_be_disabled()
    page.click("[for=uno_penalty-4]")
    expect(page.locator("#agree")).to_be_disabled()
    page.context.set_offline(False)
    expect(sentence(page)).to_contain_text("first to win 3 rounds")
    expect(sentence(page)).to_contain_text("costs 4 cards")
    expect(chips(page)).to_have_text(["Ana", "Ben"])
    expect(page.locator("#agree")).to_be_enabled()


def test_a_late_answer_overwrites_nothing(page):
    page.goto("/new")
    held = []
    page.route("**/new", lambda route: route.continue_() if held else held.append(route))
    page.click("#preset-party")
    until(page, lambda: held)
    page.locator("#players").press_sequentially("Mary Ann")
    held[0].continue_()
    expect(sentence(page)).to_contain_text("jumping in")
    page.keyboard.type(", Ben")
    expect(page.locator(".paper-total")).to_have_count(2)
    expect(page.locator("#players")).to_have_value("Mary Ann, Ben")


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


def test_fourteen_names_mix_two_decks_in_one_tap(page):
    page.goto("/new")
    add(page, ", ".join(f"P{n}" for n in range(14)))
    page.get_by_role("button", name="Mix 2 decks").click()
    submit(page, ".actions .primary")
    expect(page.locator("#board .seat")).to_have_count(14)


def test_figures_follow_the_names_and_disturb_no_control(page):
    page.goto("/new")
    page.get_by_text("More rules").click()
    page.click("#about-jump_in > summary")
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
