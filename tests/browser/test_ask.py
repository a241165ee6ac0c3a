from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, start_game

KINDS = (
    *("", "+2 на +4", "who deals in flip", "what about the color", "chess rules", "5 on 7"),
    "we play +2 on +2. my brother went out on a +2, can I put mine on it",
    "I had a +4 and a red skip, the top card was a yellow 4, he called bluff",
    "how does a challenge work",
)


@pytest.mark.main_path
def test_the_answer_appears_while_typing_and_survives_back(page):
    page.goto("/ask")
    box = page.get_by_role("textbox", name="Your question")
    box.press_sequentially("red 7 on blue 7")
    expect(page.locator(".rule-question")).to_have_text("Do these two cards match?")
    expect(page.locator(".rule-headline")).to_be_in_viewport()
    expect(box).to_be_focused()

    page.get_by_role("link", name="All rules").click()
    page.wait_for_url("**/rules")
    page.go_back()
    expect(box).to_have_value("red 7 on blue 7")
    expect(page.locator(".rule-headline")).to_have_text(
        "On your own turn, 7 matches 7 in any color"
    )

    box.fill("")
    expect(page.get_by_text("The commonest disputes")).to_be_visible()


def test_choosing_a_deck_answers_the_same_question_for_it(page):
    page.goto("/ask?q=%2B2+on+%2B2")
    expect(page.locator(".rule-headline")).to_have_text("Draw cards do not stack")
    page.get_by_label("Deck").select_option("no-mercy")
    expect(page.locator(".rule-headline")).to_have_text("An equal or bigger draw card stacks")


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("ru", "dark")])
def test_every_kind_of_result_is_accessible_on_a_narrow_phone(new_phone, language, theme):
    # Tall, or axe takes a link that is scrolled half under the tabs for a small one.
    page = new_phone(language=language, theme=theme, size=(320, 1600))
    for question in KINDS:
        page.goto(f"/ask?q={quote(question)}")
        assert_accessible(page)


STORY = ("Мы вчера долго играли всей семьёй и опять поспорили. " * 20)[
    :970
] + " Можно выйти с дикой карты?"


def test_a_thousand_cyrillic_characters_are_answered_and_the_box_grows(page):
    page.goto("/ask")
    box = page.get_by_role("textbox", name="Your question")
    low = box.bounding_box()["height"]
    box.fill(STORY.ljust(1000, "ы"))
    assert box.bounding_box()["height"] > 3 * low
    box.press("Enter")
    expect(page.locator("#results")).to_contain_text("You may go out on a plain Wild")
    page.reload()
    expect(page.locator("#results")).to_contain_text("You may go out on a plain Wild")


@pytest.mark.parametrize("text", ["ы" * 4500, "語" * 900])
def test_a_question_too_long_to_send_is_kept_whole_and_stopped_kindly(page, text):
    page.goto("/ask?q=who+deals")
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    box = page.get_by_role("textbox", name="Your question")
    box.clear()
    page.keyboard.insert_text(text)
    box.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="long story")).to_be_visible()
    expect(page.locator("#results")).to_be_empty()
    expect(box).to_have_value(text)
    assert all(len(url) < 200 for url in sent)


def test_without_scripts_a_question_that_was_cut_is_said_to_be_too_long(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/ask")
    page.get_by_role("textbox", name="Your question").focus()
    page.keyboard.insert_text("ы" * 4500)
    page.get_by_role("button", name="Get the answer").click()
    expect(page.locator("#results")).to_contain_text("That is a long story")


def test_with_the_network_down_the_old_answer_goes(page):
    page.goto("/ask?q=who+deals")
    page.route("**/ask?*", lambda route: route.abort())
    page.get_by_role("textbox", name="Your question").fill("can I end on a wild")
    expect(page.get_by_text("This question was not answered")).to_be_visible()
    expect(page.locator("#results")).to_be_empty()


def test_a_rule_is_changed_in_two_taps_under_a_live_answer(page):
    table = start_game(page)
    page.goto(f"{table}/ask")
    page.get_by_role("textbox", name="Your question").fill("+2 on +2")
    expect(page.locator(".rule-headline")).to_have_text("Draw cards do not stack")
    page.get_by_text("We play it differently").click()
    page.locator("[value='stacking=same']").click()
    expect(page.locator(".rule-headline")).to_have_text("Only the same draw card stacks")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".rule-headline")).to_have_text("Draw cards do not stack")


@pytest.mark.parametrize(
    ("language", "question"), [("en", "can I challenge a +4"), ("ru", "можно оспорить +4?")]
)
def test_the_answer_and_the_two_others_can_be_read_without_a_tap_or_a_scroll(
    new_phone, language, question
):
    page = new_phone(language=language)
    page.goto(f"/ask?{urlencode({'q': question})}")
    expect(page.locator(".ask-others li")).to_have_count(2)
    offers, tabs = (page.locator(part).bounding_box() for part in (".ask-others", ".tabs"))
    assert offers["y"] + offers["height"] <= tabs["y"]
