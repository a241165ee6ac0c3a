"""One count that every phone shows, in which nothing handed in is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible
from tests.browser.thumb import (
    Thumb,
    all_sent,
    go_offline,
    score,
    seat_phones,
    see_clash,
    submit,
    totals,
)


@pytest.mark.main_path
def test_counting_together_takes_at_most_eight_taps_on_any_phone(new_phone):
    _, (ana, *others) = seat_phones(new_phone, 4)
    thumbs = [Thumb(page) for page in others]
    thumbs[0].went_out(1)
    expect(others[1].locator(".counting")).to_contain_text("Ana went out")
    thumbs[0].cards("1 2 3")
    expect(ana.locator(".counting")).to_contain_text("Still counting: Ben, Cy, Dee")
    expect(others[1].locator(".counting .primary")).to_have_text("Count my hand")
    thumbs[1].tap(".counting .primary")
    thumbs[2].went_out(1)
    thumbs[1].cards("skip skip 5 5 wild")
    expect(others[0].locator("#save")).to_have_text("Save the hand of Ben: 6")
    thumbs[0].save()
    expect(others[1].locator('[data-pick="2"] .tick')).to_be_visible()
    expect(others[1].locator("#sum")).to_have_text("106")
    thumbs[2].cards("9 9 0 reverse")
    thumbs[1].save()
    expect(ana.locator(".counting")).to_contain_text("Still counting: Dee")
    expect(ana.locator(".handed").get_by_label("Wild")).to_be_visible()
    assert_accessible(ana)
    thumbs[2].save()
    for page in (ana, *others):
        expect(totals(page)).to_have_text(["144", "0", "0", "0"])
    assert [thumb.taps for thumb in thumbs] == [5, 7, 6]


def test_any_phone_can_fill_in_for_the_others(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    Thumb(ben).round(1, "7")
    expect(ana.locator(".handed")).to_contain_text("Ben")
    thumb = Thumb(ana)
    thumb.tap(".counting .primary")
    thumb.cards("1")
    thumb.tap('[data-pick="4"]')
    thumb.cards("2")
    thumb.save()
    expect(totals(ben).first).to_have_text("10")


def test_a_host_with_no_seat_adds_a_hand_to_the_open_count(new_phone):
    table, (host, jo) = seat_phones(new_phone, 2, "Ana, Jo, Cy")
    host.goto(f"{table}/join")
    host.click("[for=seat-watch]")
    submit(host, ".actions .primary")
    Thumb(jo).went_out(1)
    Thumb(jo).total(59)
    expect(host.locator(".counting")).to_be_visible()
    Thumb(host).round(1, "4")
    expect(totals(host).first).to_have_text("0")
    Thumb(jo).save()
    expect(totals(host).first).to_have_text("63")


def test_changing_my_own_hand_is_one_tap_and_an_old_draft_overwrites_nothing(new_phone):
    _, (ana, ben, cy) = seat_phones(new_phone, 3)
    Thumb(ben).round(1, "5")
    expect(cy.locator(".handed")).to_contain_text("Ben")
    Thumb(cy).tap(".counting .primary")
    Thumb(cy).cards("1")
    Thumb(ben).tap("text=Change my hand")
    Thumb(ben).total(50)
    ben.click("[data-pick='4']")
    Thumb(ben).total(2)
    Thumb(ben).save()
    all_sent(ben)
    Thumb(cy).save()
    expect(totals(ana).first).to_have_text("53")


def test_a_hand_from_a_phone_that_was_offline_joins_the_saved_round(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2, "Ana, Ben, Cy")
    Thumb(ben).went_out(1)
    expect(ana.locator(".counting")).to_be_visible()
    go_offline(ben)
    Thumb(ben).cards("9")
    ben.click("#save")
    expect(ben.locator("#waiting")).to_be_visible()
    Thumb(ana).tap(".counting .primary")
    ana.click("[data-pick=pile]")
    Thumb(ana).cards("4")
    Thumb(ana).save()
    all_sent(ana)
    see_clash(ben)
    ben.get_by_text("Add it to round 1").click()
    expect(totals(ana).first).to_have_text("13")


def test_in_flip_the_side_belongs_to_the_count(new_phone):
    _, (ana, ben, cy) = seat_phones(new_phone, 3, "Ana, Ben, Cy", {"deck": "flip"})
    Thumb(ben).round(1, "skip")
    expect(cy.locator(".handed")).to_contain_text("20")
    thumb = Thumb(cy)
    thumb.tap(".counting .primary")
    thumb.tap("[for=side-dark]")
    thumb.cards("1")
    thumb.save()
    expect(totals(ana).first).to_have_text("31")


def test_starting_over_tells_the_others_and_can_be_undone(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    Thumb(ben).round(1, "7")
    expect(ana.locator(".handed")).to_be_visible()
    submit(ana, "text=Start over")
    expect(ben.locator(".counting")).to_contain_text("Ana started the count over")
    submit(ben, ".counting >> text=Undo")
    expect(ana.locator(".handed")).to_contain_text("Ben")


def test_another_winner_is_told_to_the_other_phones(new_phone):
    _, (ana, ben, cy) = seat_phones(new_phone, 3)
    Thumb(ben).went_out(1)
    expect(cy.locator(".counting")).to_contain_text("Ana went out")
    Thumb(ana).went_out(4)
    expect(cy.locator(".counting")).to_contain_text("Dee went out")


def test_a_hand_that_waits_is_shown_as_handed_in(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    Thumb(ben).went_out(1)
    expect(ana.locator(".counting")).to_be_visible()
    go_offline(ben)
    Thumb(ben).cards("9")
    Thumb(ben).save()
    expect(ben.locator("#board .last")).to_contain_text("Ben holds 9")
    expect(ben.locator("#board")).not_to_contain_text("Count my hand")
    ben.context.set_offline(False)
    expect(ben.locator(".handed")).to_contain_text("Change my hand")


def test_the_rest_of_a_count_waits_as_the_whole_round(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    Thumb(ben).round(1, "7")
    Thumb(ana).tap(".counting .primary")
    go_offline(ana)
    ana.click("[data-pick=pile]")
    Thumb(ana).cards("4")
    Thumb(ana).save()
    expect(ana.locator("#board .last")).to_contain_text("Ana +11")


def test_a_hand_meant_for_a_later_round_can_be_sent_there(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2, "Ana, Ben, Cy")
    Thumb(ben).went_out(1)
    expect(ana.locator(".counting")).to_be_visible()
    go_offline(ben)
    Thumb(ana).tap(".counting .primary")
    ana.click("[data-pick=pile]")
    Thumb(ana).cards("4")
    Thumb(ana).save()
    all_sent(ana)
    Thumb(ben).cards("9")
    Thumb(ben).save()
    see_clash(ben)
    ben.get_by_text("It is for round 2").click()
    expect(ana.locator(".handed")).to_contain_text("Ben")
    expect(totals(ana).first).to_have_text("4")


def test_each_player_can_tap_their_own_place_on_their_own_phone(new_phone):
    _, (ana, ben, cy) = seat_phones(new_phone, 3, rules={"scoring": "places"})
    cy.tap("#seat-3 .seat")
    cy.tap("#seat-4 .seat")
    expect(ana.locator(".gone-out .place")).to_have_text(["#1", "#2"])
    expect(ana.locator("#seat-4 .seat")).to_be_disabled()
    ana.tap("[data-does=undo]")
    expect(cy.locator(".gone-out")).to_have_count(1)
    ana.tap("#seat-1 .seat")
    expect(ben.locator(".gone-out .place")).to_have_text(["#2", "#1"])
    ben.tap("#seat-2 .seat")
    for page in (ana, ben, cy):
        expect(totals(page)).to_have_text(["2", "1", "3", "0"])


def test_news_from_the_table_does_not_turn_a_chosen_pile_into_a_hand(new_phone):
    table, (ana, ben) = seat_phones(new_phone, 2)
    thumb = Thumb(ben)
    thumb.went_out(4)
    thumb.tap("[data-pick=pile]")
    ben.evaluate("document.addEventListener('state', () => (document.title = 'news'))")
    ana.goto(f"{table}/referee/draw-four?held=yes&pending=4")
    ana.click("button:has-text('Record')")
    expect(ben).to_have_title("news")
    thumb.total(80)
    thumb.save()
    all_sent(ben)
    expect(totals(ben)).to_have_text(["0", "0", "0", "80"])


def test_a_hand_that_waits_is_not_part_of_the_next_round(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2, "Ana, Ben, Cy")
    Thumb(ben).went_out(1)
    expect(ana.locator(".counting")).to_be_visible()
    go_offline(ben)
    Thumb(ben).cards("skip")
    Thumb(ben).save()
    Thumb(ben).went_out(1)
    expect(ben.locator("#round h1")).to_have_text("Round 2")
    expect(ben.locator("#sum")).to_have_text("0")
    ben.click(".leave")
    score(ben, 1, 33)
    expect(ben.locator("#board .last")).to_contain_text("Round 2: Ana +33")


def test_changing_my_hand_keeps_its_cards_when_the_last_hand_arrives(new_phone):
    _, (ana, ben, cy) = seat_phones(new_phone, 3, "Ana, Ben, Cy")
    Thumb(ben).round(1, "5 5")
    Thumb(ben).tap("text=Change my hand")
    expect(cy.locator(".handed")).to_be_visible()
    Thumb(cy).round(1, "1")
    expect(ben.locator(".others")).to_contain_text("Already saved")
    Thumb(ben).cards("8")
    expect(ben.locator("#save")).to_have_text("Save the hand of Ben: 18")
    Thumb(ben).save()
    expect(totals(ana).first).to_have_text("19")


def test_with_no_server_the_pad_opens_on_ones_own_hand_as_it_does_with_one(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2)
    go_offline(ben)
    Thumb(ben).went_out(1)
    Thumb(ben).cards("skip")
    expect(ben.locator("#save")).to_have_text("Save the hand of Ben: 20")
    Thumb(ben).save()
    ben.context.set_offline(False)
    expect(ana.locator(".handed")).to_contain_text("Ben")
