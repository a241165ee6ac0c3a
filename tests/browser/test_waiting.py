"""Scoring on plain http with the server out of reach."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, start_game
from tests.browser.thumb import (
    Thumb,
    all_sent,
    choose,
    come_back,
    go_offline,
    score,
    seat_phones,
    see_clash,
    submit,
    totals,
    waiting,
)


@pytest.mark.main_path
def test_any_number_of_rounds_are_scored_and_arrive_in_order(page):
    table = start_game(page)
    go_offline(page)
    score(page, 4, 100)
    score(page, 3, 3)
    expect(totals(page)).to_have_text(["0", "0", "3", "100"])
    expect(page.locator("#seat-4 .note")).to_contain_text("Provisional")
    expect(page.locator("#seat-3 .badge")).to_be_visible()
    expect(page.locator("#waiting")).to_contain_text("only on this phone so far: 2")
    assert_accessible(page)
    score(page, 4, 400)
    expect(page.locator("#board h1")).to_have_text("Reached 500: Dee")
    come_back(page)
    expect(page.locator(".won h1")).to_have_text("Dee wins")
    page.goto(f"{table}/sheet")
    expect(page.locator("#sheet td b")).to_have_text(["+100", "+3", "+400"])


def test_two_taps_on_one_player_are_two_wins(page):
    start_game(page, scoring="wins")
    go_offline(page)
    page.tap("#seat-1 .seat")
    page.tap("#seat-1 .seat")
    come_back(page)
    expect(totals(page).first).to_have_text("2")


def test_waiting_rounds_can_be_seen_changed_dropped_and_brought_back(page):
    start_game(page)
    go_offline(page)
    for seat, points in ((1, 10), (2, 20), (3, 30)):
        score(page, seat, points)
    page.click("#waiting a")
    expect(page.locator("#review li b")).to_contain_text(["Ana +10", "Ben +20", "Cy +30"])
    assert_accessible(page)
    page.locator("#review li").nth(2).get_by_text("Drop").click()
    page.locator("#review li").nth(0).get_by_text("Drop").click()
    page.locator("#review li").nth(0).get_by_text("Redo").click()
    page.locator("#review li").nth(1).get_by_text("Change").click()
    Thumb(page).total(25)
    Thumb(page).save()
    come_back(page)
    expect(totals(page)).to_have_text(["10", "25", "0", "0"])


def test_the_queue_outlives_its_tab_and_two_tabs_send_each_round_once(page):
    table = start_game(page)
    other = page.context.new_page()
    other.goto(table)
    go_offline(page)
    score(page, 1, 10)
    expect(totals(other).first).to_have_text("10")
    score(other, 1, 10)
    page.close()
    other.goto("about:blank")
    other.context.set_offline(False)
    third = other.context.new_page()
    for tab in (other, third):
        tab.goto(table, wait_until="commit")
    expect(third.locator("#board h1")).to_have_text("Round 3")
    all_sent(third)
    expect(totals(third).first).to_have_text("20")


def test_a_round_whose_answer_is_lost_counts_once(page):
    start_game(page)

    def lose_the_answer(route):
        address = route.request.url.replace("table.test", "127.0.0.1")
        route.fetch(url=address, headers=route.request.all_headers())
        route.abort()

    page.route("**/submit", lose_the_answer, times=1)
    Thumb(page).round(1, "7")
    expect(page.locator("#board h1")).to_have_text("Round 2")
    expect(totals(page).first).to_have_text("7")


@pytest.mark.main_path
def test_when_others_scored_too_both_lists_wait_for_a_person(new_phone):
    table, (ana, ben) = seat_phones(new_phone, 2)
    go_offline(ana)
    score(ana, 1, 7)
    score(ana, 3, 30)
    for points in (9, 11):
        score(ben, 2, points)
    all_sent(ben)
    ana.context.set_offline(False)
    expect(ana.locator("#waiting")).to_contain_text("needs your decision")
    ana.goto(f"{table}/table")
    ana.click("#waiting a")
    expect(ana.locator(".theirs")).to_contain_text(["Ben +9", "Ben +11"])
    expect(ana.locator(".mine")).to_contain_text("Ana went out")
    expect(ana.locator("#review li")).to_contain_text(["Cy +30"])
    assert_accessible(ana)
    choose(ana, "same")
    expect(ana.locator(".theirs")).to_contain_text(["Ben +11"])
    choose(ana, "replace")
    expect(totals(ben)).to_have_text(["0", "9", "30", "0"])
    expect(ben.locator("#news")).to_contain_text("From the phone of Ana: Corrected")


def test_two_counts_of_one_round_are_not_both_added_unasked(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    go_offline(ana)
    for page, first in ((ana, 30), (ben, 31)):
        score(page, 3, first)
        score(page, 4, 8)
    all_sent(ben)
    ana.context.set_offline(False)
    expect(ana.locator("#waiting")).to_contain_text("needs your decision")
    if ana.is_visible("#review"):
        ana.click("#review [data-leave]")
    expect(totals(ana)).to_have_text(["0", "0", "31", "8"])
    ana.click("#waiting a")
    choose(ana, "same")
    all_sent(ana)
    expect(totals(ana)).to_have_text(["0", "0", "31", "8"])


def test_rounds_behind_a_clash_are_in_no_total_until_it_is_settled(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    go_offline(ben)
    for page, seat, points in ((ben, 2, 10), (ben, 3, 20), (ana, 3, 20)):
        score(page, seat, points)
    all_sent(ana)
    see_clash(ben)
    ben.click("#review [data-leave]")
    expect(totals(ben)).to_have_text(["0", "0", "20", "0"])
    score(ben, 4, 5)
    expect(totals(ben)).to_have_text(["0", "0", "20", "5"])


def test_two_people_who_tap_the_same_winner_give_one_win(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2, rules={"scoring": "wins"})
    ana.tap("#seat-3 .seat")
    expect(totals(ben).nth(2)).to_have_text("1")
    ben.locator("#seat-3 .seat").dispatch_event("click")
    expect(ben.locator("#told")).to_contain_text("Already saved")
    assert not waiting(ben)
    ben.tap("#seat-3 .seat")
    expect(totals(ana).nth(2)).to_have_text("2")


def test_the_same_round_from_two_phones_is_one_round_and_no_question(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    go_offline(ana)
    for page in (ana, ben):
        score(page, 3, 30)
    score(ana, 3, 30)
    all_sent(ben)
    come_back(ana)
    expect(totals(ben)).to_have_text(["0", "0", "60", "0"])


def test_a_pad_left_open_over_a_new_game_asks_where_its_round_belongs(new_phone):
    table, (ana, ben) = seat_phones(new_phone, 2)
    Thumb(ana).went_out(1)
    Thumb(ana).total(40)
    ben.goto(f"{table}/new")
    submit(ben, ".actions .primary")
    expect(ana.locator(".others")).to_contain_text("A newer game has begun")
    Thumb(ana).save()
    ana.get_by_text("Add it to the game under way").click()
    expect(totals(ben).first).to_have_text("40")


def test_nothing_but_rounds_waits_and_no_link_leaves_the_page(page):
    table = start_game(page)
    Thumb(page).round(1, "7")
    page.goto(f"{table}/table")
    go_offline(page)
    for control in ("[action*=finish] button", ".tabs a >> nth=1", "a[href$=records]"):
        expect(page.locator(control)).to_be_disabled()
        page.locator(control).dispatch_event("click")
        expect(page.locator(".notice:visible")).to_have_count(1)
        expect(page.locator("#told")).to_contain_text("needs the server")
        assert page.url.endswith("/table")
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    page.goto(table)
    expect(page.locator("#board h1")).to_have_text("Round 2")


def test_typed_words_say_that_they_need_the_server_and_a_number_does_not(page):
    start_game(page)
    go_offline(page)
    Thumb(page).went_out(1)
    page.click("[data-set-mode=type]")
    page.fill("#cards", "skip wild")
    page.keyboard.press("Enter")
    expect(page.locator("#misread")).to_contain_text("need the server")
    expect(page.locator("#cards")).to_be_focused()
    page.fill("#cards", "70")
    page.keyboard.press("Enter")
    expect(totals(page).first).to_have_text("70")
    Thumb(page).went_out(1)
    page.fill("#cards", "7 skip")
    page.context.set_offline(False)
    expect(page.locator("#sum")).to_have_text("27")


def test_play_again_needs_no_server(page):
    start_game(page, "Ana, Ben", target=50)
    go_offline(page)
    score(page, 2, 60)
    page.click("[data-does=again]")
    score(page, 1, 5)
    expect(totals(page)).to_have_text(["5", "0"])
    come_back(page)
    expect(totals(page)).to_have_text(["5", "0"])
    expect(page.locator("#seat-2 .stars")).to_have_text("★")


def rounds_waiting(page):
    return sum(each["command"]["kind"] == "round" for each in waiting(page))


def test_a_clash_follows_the_table_and_goes_when_it_is_none(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    go_offline(ben)
    score(ben, 3, 40)
    score(ana, 3, 41)
    all_sent(ana)
    see_clash(ben)
    ana.click(".last a")
    Thumb(ana).total(40)
    Thumb(ana).save()
    expect(ben.locator("#news")).to_contain_text("1 round sent. 1 had already been saved by Ana.")
    expect(totals(ben)).to_have_text(["0", "0", "40", "0"])


def test_waiting_rounds_are_carried_to_the_servers_new_address(page, server):
    start_game(page)
    page.route("**/submit", lambda route: route.abort())
    score(page, 1, 10)
    score(page, 2, 20)
    page.click("#waiting a")
    expect(page.locator("#review [data-share]")).to_have_attribute(
        "data-share", "Round 1: Ana +10\nRound 2: Ben +20"
    )
    page.click("#carry summary")
    page.fill("#new-address", f"127.0.0.1:{server.port}")
    with page.expect_popup() as opened:
        page.click("#carry button")
    there = opened.value
    expect(there.locator("#carried")).to_contain_text("Round 2: Ben +20")
    there.get_by_text("Send them").click()
    all_sent(there)
    page.unroute("**/submit")
    all_sent(page)
    expect(totals(page)).to_have_text(["10", "20", "0", "0"])


def test_a_removed_phone_is_shown_what_it_never_sent(new_phone):
    table, (ana, ben) = seat_phones(new_phone, 2)
    go_offline(ben)
    score(ben, 3, 40)
    ana.goto(f"{table}/host")
    submit(ana, "text=Remove")
    ben.context.set_offline(False)
    expect(ben.locator("#stranded")).to_contain_text("Round 1: Cy +40")


def test_a_ruling_waits_like_a_round(page):
    table = start_game(page)
    page.goto(f"{table}/referee")
    page.goto(f"{table}/referee/draw-four?held=yes&pending=4")
    go_offline(page)
    page.get_by_role("button", name="Record").click()
    expect(page.locator("#record-waits")).to_be_visible()
    page.click("#record-back")
    score(page, 1, 5)
    come_back(page)
    page.goto(f"{table}/sheet")
    expect(page.locator("a.ruling")).to_contain_text("Round 1")


WAYS = [
    {"scoring": "winner", "target": 300, "value-skip": 35},
    {"scoring": "winner", "teams": "yes", "target": "none", "round_limit": 5},
    {"scoring": "winner", "deck": "no-mercy"},
    {"scoring": "lowest", "target": 150, "deck": "flip"},
    {"scoring": "lowest", "teams": "yes", "target": 300},
    {"scoring": "elimination", "target": 70},
    {"scoring": "wins", "teams": "yes"},
    {"scoring": "places", "target": 12},
    {"scoring": "single"},
]


@pytest.mark.parametrize("rules", WAYS, ids=lambda rules: "-".join(map(str, rules.values())))
def test_provisional_totals_dealer_and_end_are_the_servers(page, rules):
    luck = random.Random(str(rules))
    table = start_game(page, **rules)
    go_offline(page)

    def tap(selector):
        if found := page.locator(selector).all():
            luck.choice(found).dispatch_event("click")

    for number in range(1, 9):
        while rounds_waiting(page) < number and page.locator(".seat:enabled, a.seat").count():
            tap(".seat[data-winner]:not(:disabled, .gone-out)")
            if page.is_visible("#save"):
                tap("[name=side]")
                for hand in page.locator("[data-pick]:visible:not([data-pick=pile])").all():
                    hand.dispatch_event("click")
                    tap("#round .keys:not([hidden]) [data-card]")
                    if luck.random() < 0.2:
                        tap(".out:visible")
                Thumb(page).save()
    shown, dealer = (
        totals(page).all_inner_texts(),
        page.locator("#board li:has(.badge:visible) .name"),
    )
    dealers = dealer.all_inner_texts()
    come_back(page)
    page.reload()
    scores = page.evaluate("(url) => fetch(url).then((got) => got.json())", f"{table}/scores.json")
    assert [str(player["total"]) for player in scores["players"]] == shown
    assert set(shown) != {"0"}
    assert dealer.all_inner_texts() == dealers
    assert bool(scores["winners"]) == (not dealers)


def test_waiting_rounds_are_numbered_afresh_when_one_is_dropped_or_brought_back(page):
    start_game(page)
    go_offline(page)
    for seat in (1, 2):
        score(page, seat, 10)
    page.click("#waiting a")
    page.click("#review >> text=Drop")
    expect(page.locator("#review li b")).to_have_text(["Round 1: Ben +10"])
    page.click("#review [data-leave]")
    score(page, 3, 10)
    page.click("#waiting a")
    page.click("#review >> text=Redo")
    expect(page.locator("#review li b")).to_contain_text(["1: Ana", "2: Ben", "3: Cy"])
    page.click("#review [data-leave]")
    expect(totals(page)).to_have_text(["10", "10", "10", "0"])


def test_places_are_tapped_and_taken_back_with_no_server(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2, rules={"scoring": "places"})
    ben.tap("#seat-2 .seat")
    expect(ana.locator(".gone-out .name")).to_have_text(["Ben"])
    go_offline(ana)
    ana.tap("[data-does=undo]")
    expect(ana.locator(".gone-out")).to_have_count(0)
    for seat in (3, 1, 4, 4):
        ana.tap(f"#seat-{seat} .seat")
    come_back(ana)
    expect(totals(ben)).to_have_text(["2", "0", "3"])
    expect(ben.locator(".gone-out .name")).to_have_text(["Dee"])


@pytest.mark.parametrize(
    ("address", "shown"), [("/score?winner=1", "#save"), ("#waiting", "#review")]
)
def test_back_leaves_a_page_that_was_opened_on_the_pad_or_the_list(page, address, shown):
    table = start_game(page)
    page.route("**/submit", lambda route: route.abort())
    score(page, 1, 10)
    page.goto(f"{table}/table")
    page.goto(table + address)
    expect(page.locator(shown)).to_be_visible()
    page.evaluate("history.back()")
    page.wait_for_url("**/table")
