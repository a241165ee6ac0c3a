"""What is the pocket edition's own and differs in WebKit: its history, language and copies."""

import pytest

from tests.browser.chromium import post, start_game
from tests.browser.thumb import Thumb, totals
from tests.pocket.webkit.locator import expect, until

pytestmark = pytest.mark.slow


def test_back_retraces_links_and_the_pad_after_a_reload(page):
    table, thumb = start_game(page), Thumb(page)
    thumb.round(2, "7")
    page.get_by_role("link", name="Referee").click()
    page.get_by_role("link", name="Draw Four challenge").click()
    page.get_by_role("link", name="Yes").first.click()
    expect(page.locator(".verdict h1")).to_have_text("The accused draws 4")
    page.restart()
    expect(page.locator(".verdict h1")).to_have_text("The accused draws 4")
    for path in ("/referee/draw-four", "/referee", ""):
        page.go_back()
        assert page.url.endswith(table + path)

    thumb.went_out(3)
    page.restart()
    expect(page.locator("#winner")).to_have_value("3")
    page.go_back()
    expect(page.locator("#seat-3")).to_be_visible()
    expect(totals(page)).to_have_text(["0", "7", "0", "0"])


def test_back_retraces_forms_after_a_reload(page):
    page.goto("/import")
    page.fill("#rows", "Date;Ana;Ben\n14.02.2025;505;260")
    page.click(".actions .primary")
    page.click("[name=confirm]")
    page.wait_for_url("**/t/*")
    table = page.url
    page.goto(f"{table}/table/more")
    page.fill("#name", "Fridays")
    with page.expect_navigation():
        page.get_by_role("button", name="Save the name").click()
    page.get_by_role("link", name="Referee").click()
    page.wait_for_url("**/referee")
    page.restart()
    for address in (f"{table}/table", f"{table}/table/more", table, *[f"{page.site}import"] * 2):
        page.go_back()
        assert page.url == address
    page.go_back()
    assert page.url.endswith("/health")


def test_a_link_to_a_rule_opens_in_a_tab_that_is_running(page):
    page.goto("/referee")
    page.get_by_role("link", name="Missed UNO").first.click()
    page.wait_for_url("**/missed-uno")
    page.driver.get(f"{page.site}#/rules/stacking")
    expect(page.locator("h1")).to_have_text("Draw cards do not stack")
    page.go_back()
    assert page.url.endswith("/missed-uno")


def test_back_from_the_pad_loads_nothing_however_often(page):
    start_game(page)
    page.evaluate("document.body.id = 'same'")
    for seat in (1, 2):
        Thumb(page).went_out(seat)
        page.go_back()
        expect(page.locator(f"#same #seat-{seat}")).to_be_visible()


def test_a_link_opens_even_when_the_history_takes_no_more(page):
    page.goto("/referee")
    page.in_tab(
        """const { pushState } = history;
        history.pushState = () => {
            history.pushState = pushState;
            throw new DOMException("", "SecurityError");
        };"""
    )
    page.get_by_role("link", name="Missed UNO").first.click()
    page.wait_for_url("**/missed-uno")


def test_a_form_that_a_script_sends_again_keeps_its_fields_and_is_one_step(page):
    table = start_game(page)
    page.goto(f"{table}/games/add")
    page.evaluate("date.value = '2025-03-01'")
    page.fill("#players", "Ana")
    with page.expect_navigation():
        page.click(".actions .primary")
    expect(page.locator(".error").first).to_be_visible()
    expect(page.locator("#players")).to_have_value("Ana")
    for path in ("/games/add", ""):
        page.go_back()
        assert page.url.endswith(table + path)


def test_back_returns_to_the_place_in_a_long_page(page):
    page.goto("/rules")
    page.click("main [href$='/rules/all']")
    page.wait_for_url("**/rules/all")
    page.go_back()
    until(lambda: page.evaluate("scrollY"), what="the page to scroll")


def test_a_russian_phone_gets_russian_and_saves_all_its_tables(new_phone):
    page = new_phone(language="ru")
    post(page, f"{start_game(page, 'Ева, Фёдор')}/score", winner=2, cards="7")
    page.goto("/")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Сохранить все столы").click()
    page.wipe()
    page.goto("/import")
    page.set_input_files("#file", saved.value.path())
    page.click(".actions .primary")
    expect(page.locator(".minis b")).to_have_text(["0", "7"])


def test_a_game_that_is_being_set_up_outlives_a_reload_and_a_look_at_another_page(page):
    page.goto("/new")
    page.fill("#players", "Ева")
    page.restart()
    expect(page.locator("#players")).to_have_value("Ева")
    page.get_by_role("link", name="Cancel").click()
    expect(page.locator(".brand")).to_be_visible()
    page.go_back()
    expect(page.locator("#players")).to_have_value("Ева")


def test_back_returns_to_a_verdict_whose_answer_was_changed(page):
    page.goto("/referee/draw-four?held=yes")
    page.get_by_text("Change an answer").click()
    page.get_by_role("link", name="No, they did not").click()
    expect(page.locator(".verdict h1")).to_have_text("The challenger draws 6")
    page.click(".tabs a")
    for headline in ("The challenger draws 6", "The accused draws 4"):
        page.go_back()
        expect(page.locator(".verdict h1")).to_have_text(headline)
