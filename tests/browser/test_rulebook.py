import pytest
from playwright.sync_api import expect

from referee.rules.decks import all_decks
from tests.browser.chromium import assert_accessible, start_game

SCREENS = (
    "/rules",
    "/rules/stacking?stacking=up",
    "/rules/flip-wild-draw-color",
    "/rules/how-to-play?stacking=same",
    "/rules/choosing-a-deck",
    "/rules/cards?deck=flip",
    "/rules/all?q=stack",
)


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "ru")])
def test_every_screen_is_accessible_on_a_narrow_phone(new_phone, theme, language):
    page = new_phone(theme=theme, language=language, size=(320, 568))
    for url in SCREENS:
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        # axe takes a link that happens to be scrolled half under the tab bar for a small one.
        page.evaluate("document.querySelector('.tabs').style.position = 'static'")
        assert_accessible(page)


def test_nothing_scrolls_sideways_with_text_twice_the_size(new_phone):
    page = new_phone(language="ru", size=(320, 568))
    for url in SCREENS:
        page.goto(url)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, url


@pytest.mark.parametrize("language", ["en", "ru"])
def test_learning_to_play_fits_one_screen_for_every_deck(new_phone, language):
    page = new_phone(language=language)
    for deck in (deck.id for deck in all_decks().values() if deck.rules_known):
        page.goto(f"/rules/how-to-play?deck={deck}")
        steps, tabs = (page.locator(part).bounding_box() for part in (".steps", ".tabs"))
        assert steps["y"] + steps["height"] <= tabs["y"], deck


@pytest.mark.main_path
def test_a_player_browses_to_a_rule_and_on_to_the_referee(page):
    table = start_game(page, uno_penalty=4)
    page.goto(f"{table}/rules")
    page.get_by_text("Calling UNO", exact=True).click()
    page.locator(".chapter").get_by_text("What is the penalty for not calling UNO?").click()
    expect(page.locator("h1")).to_contain_text("A missed UNO costs 4 cards")
    page.get_by_text("Get a ruling on your case").click()
    page.wait_for_url(f"**{table}/referee/missed-uno")


def test_an_anchor_brings_its_answer_into_view(page):
    page.goto("/rules/all#jump-in")
    expect(page.get_by_text("Nobody plays out of turn, even")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("language", "question", "headline"),
    [
        ("en", "who may challenge", "Only the player who would draw may challenge"),
        ("ru", "забыл уно и уже вышел", "Выход засчитывают"),
        ("en", "штраф за подглядывание", "Peeking is bad manners"),
    ],
)
def test_the_one_page_is_searched_from_its_address_with_no_server(
    new_phone, language, question, headline
):
    page = new_phone(language=language)
    page.goto(f"/rules/all?q={question}")
    found = page.locator("#search li")
    expect(found.first).to_contain_text(headline)
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("zzzz")
    expect(found).to_have_count(0)
    page.get_by_role("searchbox").fill("7-0")
    found.first.get_by_role("link").click()
    expect(page.locator("article:target")).to_be_in_viewport()
