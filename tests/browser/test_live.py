"""Several phones at one table, on an insecure origin."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import start_game
from tests.browser.thumb import Thumb, score, seat_phones, submit, totals
from tests.server import Server


@pytest.fixture
def pair(new_phone):
    return seat_phones(new_phone, 2)


def test_plain_http_offers_nothing_that_needs_https(pair):
    table, (ana, _) = pair
    ana.goto(f"{table}/table/more")
    assert not ana.evaluate("isSecureContext")
    expect(ana.locator("#awake")).to_be_hidden()
    expect(ana.locator("#install")).to_be_hidden()
    ana.goto(f"{table}/invite")
    ana.locator("[data-share]").first.click()
    expect(ana.locator("[data-share]").first).to_have_text("Copied")


@pytest.mark.main_path
def test_corrections_amendments_and_rulings_reach_the_other_screens(pair):
    table, (ana, ben) = pair
    Thumb(ana).round(1, "7")
    expect(totals(ben).first).to_have_text("7")
    submit(ana, "text=Undo")
    expect(totals(ben).first).to_have_text("0")
    ana.goto(f"{table}/agreement/amend")
    ana.click("[for=stacking-any]")
    submit(ana, "text=Agree the change")
    expect(ben.locator(".last")).to_contain_text("No stacking → Stack any draw card")
    ben.goto(f"{table}/screen")
    ana.goto(f"{table}/referee/draw-four?held=yes&pending=4")
    ana.click("button:has-text('Record')")
    expect(ben.locator(".screen .notice")).to_contain_text("It was a bluff")


def is_for_the_board(request):
    return request.method == "GET" and "hx-request" in request.headers


def test_only_the_phones_that_did_not_save_fetch_the_board(pair):
    _, (ana, ben) = pair
    fetched = []
    for page in (ana, ben):
        page.wait_for_timeout(500)
        page.on("request", lambda r, page=page: is_for_the_board(r) and fetched.append(page))
    ana.evaluate(
        """async () => {
          const address = document.querySelector("script[src$='board.js']").src;
          const { enqueue } = await import(new URL("outbox.js", address));
          const { base } = JSON.parse(document.querySelector("#state").dataset.state);
          enqueue({ kind: "round", base, fields: { winner: "1", taps: "7" } });
        }"""
    )
    expect(totals(ben).first).to_have_text("7")
    expect(ana.locator(".last form")).to_be_attached()
    ana.wait_for_timeout(600)
    assert fetched == [ben]


def test_an_update_disturbs_no_form_dialog_or_scroll(pair):
    table, (ana, ben) = pair
    ben.goto(f"{table}/seats")
    ben.click("summary")
    ben.fill("#name", "Ev")
    ben.evaluate("scrollTo(0, 120)")
    ana.goto(f"{table}/seats")
    submit(ana, "[aria-label='Move down: Ana']")
    expect(ben.locator(".seating b").first).to_have_text("Ben")
    expect(ben.locator("#name")).to_be_focused()
    expect(ben.locator("#name")).to_have_value("Ev")

    ben.goto(f"{table}/history")
    ben.set_viewport_size({"width": 360, "height": 200})
    ben.evaluate("scrollTo(0, 70)")
    place = ben.locator("#entry-1").bounding_box()["y"]
    submit(ana, "[aria-label='Move down: Ana']")
    expect(ben.locator("#entry-3")).to_be_attached()
    assert ben.locator("#entry-1").bounding_box()["y"] == pytest.approx(place, abs=2)

    ben.set_viewport_size({"width": 360, "height": 640})
    ben.goto(f"{table}/score?winner=3")
    ben.click("[data-other]")
    ana.goto(table)
    # Ben's open pad has begun a count, so a whole round has to be chosen.
    thumb = Thumb(ana)
    thumb.went_out(1)
    ana.click("[data-pick=pile]")
    thumb.cards("7")
    thumb.save()
    expect(ben.locator(".others")).to_contain_text("Already saved")
    ben.click("#other .primary")
    expect(ben.locator("#sum")).to_have_text("50")


def test_a_phone_that_lost_the_network_says_so_and_catches_up(pair):
    _, (ana, ben) = pair
    ben.context.set_offline(True)
    expect(ben.locator("#offline")).to_be_visible()
    Thumb(ana).round(1, "7")
    ben.context.set_offline(False)
    expect(totals(ben).first).to_have_text("7")
    expect(ben.locator("#offline")).to_be_hidden()


def test_the_game_goes_on_through_a_server_restart(new_phone, tmp_path):
    with Server(tmp_path) as server:
        _, (ana, ben) = seat_phones(new_phone, 2, port=server.port)
        thumb = Thumb(ana)
        thumb.round(1, "5")
        thumb.went_out(1)
        thumb.cards("7")
        server.stop()
        thumb.tap("#save")
        expect(ana.locator("#waiting")).to_be_visible()
        expect(ben.locator("#offline")).to_be_visible()
        server.start()
        for page in (ana, ben):
            expect(totals(page).first).to_have_text("12")
            expect(page.locator("#board h1")).to_have_text("Round 3")


def test_a_removed_phone_is_shown_out_at_once(pair):
    table, (ana, ben) = pair
    ana.goto(f"{table}/host")
    ana.click("text=Remove")
    expect(ben.locator("main")).to_contain_text("The host has removed this phone")


def test_a_watchers_link_on_a_wide_screen_opens_the_big_screen(pair, new_phone):
    table, (ana, _) = pair
    ana.goto(f"{table}/invite")
    link, tv = ana.input_value("#link-watcher"), new_phone(size=(1280, 720))
    for _ in ("the first time", "and again"):
        tv.goto(link)
        tv.wait_for_url("**/screen")
        expect(totals(tv)).to_have_count(4)


def test_in_russian_a_joiner_sees_the_button_and_the_taken_seats(pair, new_phone):
    table, (ana, _) = pair
    ana.goto(f"{table}/invite")
    page = new_phone(language="ru")
    page.goto(ana.input_value("#link-player"))
    expect(page.locator(".actions .primary")).to_be_in_viewport(ratio=1)
    expect(page.locator(".joining label:has(small) bdi")).to_have_text(["Ana", "Ben"])


@pytest.mark.parametrize("scoring", ["winner", "wins"])
def test_a_watcher_who_is_made_a_player_can_score_at_once(new_phone, scoring):
    table, (ana,) = seat_phones(new_phone, 1, rules={"scoring": scoring})
    ana.goto(f"{table}/invite")
    guest = new_phone()
    guest.goto(ana.input_value("#link-watcher"))
    guest.goto(table)
    ana.goto(f"{table}/host")
    with guest.expect_navigation():
        ana.click("text=Make player")
    if scoring == "wins":
        guest.tap("#seat-2 .seat")
    else:
        score(guest, 2, 1)
    expect(totals(guest).nth(1)).to_have_text("1")


def test_a_deal_at_a_table_is_one_request(page):
    page.goto(f"{start_game(page)}/new")
    posted = []
    page.on("request", lambda sent: sent.method == "POST" and posted.append(sent.url))
    submit(page, ".actions .primary")
    expect(page.locator("#board h1")).to_have_text("Round 1")
    assert len(posted) == 1
