import pytest
from playwright.sync_api import expect

from tests.browser.chromium import start_game
from tests.browser.thumb import Thumb, all_sent, fits_the_screen, totals


def open_pad(page, seat=2, **rules):
    start_game(page, **rules)
    thumb = Thumb(page)
    thumb.went_out(seat)
    return thumb


def sum_shown(page):
    return expect(page.locator("#sum"))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("deck", ["classic", "flip", "no-mercy"])
def test_thirty_cards_fit_and_the_pad_never_moves_or_calls_the_server(new_phone, deck, language):
    page = new_phone(language=language)
    open_pad(page, deck=deck)
    keys = page.locator(".keys:not([hidden]) [data-card]")
    places = "[...document.querySelectorAll('.keys button, #save')].map(e => e.offsetTop)"
    before, requests = page.evaluate(places), []
    page.on("request", lambda request: requests.append(request.url))
    for tap in range(30):
        keys.nth(tap % keys.count()).tap()
    assert page.evaluate(places) == before
    assert [url for url in requests if not url.endswith("/stream") and "/icons/" not in url] == []
    assert fits_the_screen(page)
    assert (
        min(min(key.bounding_box()[side] for side in ("width", "height")) for key in keys.all())
        >= 44
    )
    expect(page.locator("#held > *").last).to_be_in_viewport(ratio=1)
    expect(page.locator("#held .copies").first).to_have_text("×2")


@pytest.mark.main_path
def test_a_half_entered_round_survives_reload_rotation_and_a_wrong_winner(page):
    thumb = open_pad(page)
    thumb.cards("7 skip")
    page.reload()
    page.set_viewport_size({"width": 640, "height": 360})
    sum_shown(page).to_have_text("27")
    assert fits_the_screen(page)
    thumb.tap(".leave")
    thumb.went_out(3)
    expect(page.locator("#winner")).to_have_value("3")
    expect(page.locator(".draft")).to_contain_text("Draft kept from before")
    thumb.cards("1")
    thumb.save()
    expect(totals(page)).to_have_text(["0", "0", "28", "0"])
    thumb.went_out(1)
    sum_shown(page).to_have_text("0")


def test_the_total_keypad_is_remembered(page):
    thumb = open_pad(page)
    thumb.tap("[data-set-mode=total]")
    for key in ("4", "8", "back", "7", "+", "3"):
        thumb.tap(f'[data-digit="{key}"]')
    page.reload()
    sum_shown(page).to_have_text("50")
    thumb.save()
    thumb.went_out(1)
    thumb.tap('[data-digit="0"]')
    thumb.save()
    expect(page.locator("#board h1")).to_have_text("Round 3")
    expect(totals(page)).to_have_text(["0", "50", "0", "0"])


@pytest.mark.main_path
def test_typed_cards_are_shown_as_they_were_read(page):
    thumb = open_pad(page)
    thumb.tap("[data-set-mode=type]")
    page.keyboard.type("две семёрки, wild banana")
    expect(page.locator("#misread")).to_contain_text("banana")
    page.fill("#cards", "две семёрки, wild draw four")
    sum_shown(page).to_have_text("64")
    expect(page.locator("#held").get_by_label("Wild Draw Four")).to_be_visible()
    page.keyboard.press("Enter")
    expect(totals(page)).to_have_text(["0", "64", "0", "0"])


def test_own_hands_are_counted_in_turn_with_a_tick_for_each(page):
    thumb = open_pad(page, players="Ana, Ben, Cy", scoring="lowest")
    thumb.cards("5")
    expect(page.locator('[data-pick="1"] .tick')).to_be_visible()
    expect(page.locator("#save")).to_have_text("Save 5 for Ana · next: Cy")
    thumb.tap("#save")
    thumb.cards("skip")
    thumb.save()
    expect(totals(page)).to_have_text(["5", "0", "20"])


def test_counting_player_by_player_leads_on_to_the_hands_still_missing(page):
    thumb = open_pad(page)
    thumb.tap('[data-pick="1"]')
    expect(page.locator("#prompt")).to_contain_text("Ana")
    thumb.cards("5")
    expect(page.locator("#save")).to_have_text("Save 5 for Ana · next: Cy")


def test_switching_side_loses_nothing(page):
    thumb = open_pad(page, deck="flip")
    thumb.cards("7 draw-one skip wild-draw-two")
    thumb.tap("[for=side-dark]")
    sum_shown(page).to_have_text("117")
    thumb.tap("[for=side-light]")
    sum_shown(page).to_have_text("87")
    thumb.tap("[for=side-dark]")
    page.reload()
    thumb.save()
    expect(totals(page).nth(1)).to_have_text("117")


def test_a_knock_out_and_a_card_that_is_not_on_the_pad(page):
    thumb = open_pad(page, deck="no-mercy")
    thumb.tap("[data-other]")
    page.fill("#other-points", "40")
    page.keyboard.press("Enter")
    sum_shown(page).to_have_text("40")
    thumb.tap('.out[value="3"]')
    thumb.save()
    expect(totals(page).nth(1)).to_have_text("290")


def test_a_refused_round_comes_back_with_its_cards(page):
    thumb = open_pad(page)
    thumb.cards("wild " * 5)
    thumb.tap("#save")
    expect(page.locator(".clash")).to_contain_text("only 4")
    page.click(".clash >> text=Change")
    sum_shown(page).to_have_text("250")
    thumb.save()
    page.click("#waiting a")
    thumb.tap(".clash >> text=We mix decks")
    all_sent(page)
    expect(totals(page).nth(1)).to_have_text("250")


def test_a_kept_draft_is_cleared_in_a_tap(page):
    thumb = open_pad(page)
    thumb.cards("7")
    page.go_back()
    thumb.went_out(1)
    thumb.tap(".draft button")
    sum_shown(page).to_have_text("0")


def test_an_error_goes_once_it_is_mended_and_too_long_a_hand_is_one(page):
    thumb = open_pad(page)
    thumb.tap("#save")
    expect(page.locator("#misread")).to_be_visible()
    thumb.cards("7")
    expect(page.locator("#misread")).to_be_hidden()
    thumb.tap("[data-set-mode=type]")
    page.fill("#cards", "skip " * 500)
    expect(page.locator("#misread")).to_contain_text("too long")


def test_a_teams_save_names_both_partners(page):
    open_pad(page, teams="yes", target=50).cards("wild")
    expect(page.locator("#save")).to_have_text("Save 50 · Ben + Dee win with 50")


@pytest.mark.main_path
def test_a_correction_names_its_round_and_a_typed_total_replaces_the_old(page):
    thumb = open_pad(page)
    thumb.total(110)
    thumb.save()
    thumb.tap(".last a")
    expect(page.locator("#round h1")).to_have_text("Correcting round 1")
    thumb.total(120)
    thumb.save()
    expect(totals(page).nth(1)).to_have_text("120")


def test_a_round_of_cards_is_corrected_on_the_cards_whatever_was_used_last(page):
    thumb = open_pad(page)
    thumb.cards("7 skip")
    thumb.tap("[data-set-mode=total]")
    thumb.save()
    all_sent(page)
    thumb.tap(".last a")
    thumb.cards("9")
    thumb.save()
    expect(totals(page).nth(1)).to_have_text("36")


def test_an_abandoned_correction_is_not_shown_as_the_saved_round(page):
    thumb = open_pad(page)
    thumb.cards("7")
    thumb.save()
    thumb.tap(".last a")
    thumb.cards("wild")
    page.reload()
    sum_shown(page).to_have_text("7")
    thumb.tap(".draft button")
    sum_shown(page).to_have_text("57")


def test_changing_the_winner_shows_the_dropped_hand_and_asks_for_the_missing_one(page):
    thumb = open_pad(page, players="Ana, Ben, Cy")
    for hand, card in ((1, "5"), (3, "9")):
        thumb.tap(f'[data-pick="{hand}"]')
        thumb.cards(card)
    thumb.save()
    thumb.tap(".last a")
    page.select_option("#winner", "1")
    expect(page.locator(".others")).to_have_text("The hand of Ana (5) no longer counts.")
    expect(page.locator("#save")).to_have_text("Save needs the hand of Ben")
    thumb.cards("2")
    thumb.save()
    expect(totals(page)).to_have_text(["11", "0", "0"])


def test_editing_a_round_starts_from_its_cards(page):
    thumb = open_pad(page)
    thumb.cards("7 skip")
    thumb.save()
    thumb.tap(".last a")
    thumb.tap('[data-take-back="skip"]')
    page.select_option("#winner", "4")
    thumb.save()
    expect(totals(page)).to_have_text(["0", "0", "0", "7"])


def test_a_total_replaces_a_round_that_was_typed(page):
    thumb = open_pad(page)
    thumb.tap("[data-set-mode=type]")
    page.keyboard.type("7 skip wild")
    page.keyboard.press("Enter")
    all_sent(page)
    thumb.tap(".last a")
    thumb.total(80)
    sum_shown(page).to_have_text("80")
    thumb.save()
    all_sent(page)
    expect(totals(page).nth(1)).to_have_text("80")


def test_separate_hands_replace_a_pile_and_a_pile_replaces_them(page):
    thumb = open_pad(page, players="Ana, Ben, Cy")
    thumb.total(130)
    thumb.save()
    for hands, shown, aside in (
        ({1: 60, 3: 80}, "140", "one pile (130)"),
        ({"pile": 90}, "90", "hands (140)"),
    ):
        all_sent(page)
        thumb.tap(".last a")
        for hand, points in hands.items():
            thumb.tap(f'[data-pick="{hand}"]')
            thumb.total(points)
        sum_shown(page).to_have_text(shown)
        expect(page.locator(".others")).to_contain_text(aside)
        thumb.save()
        all_sent(page)
        expect(totals(page).nth(1)).to_have_text(shown)


def test_two_likely_readings_take_one_tap(page):
    thumb = open_pad(page)
    thumb.tap("[data-set-mode=type]")
    page.fill("#cards", "two +4")
    expect(page.locator("#readings button")).to_contain_text(["= 100", "= 52"])
    page.keyboard.press("Enter")
    thumb.tap("#readings button >> nth=1")
    sum_shown(page).to_have_text("52")
    thumb.save()
    expect(totals(page).nth(1)).to_have_text("52")


def test_a_whole_round_is_said_in_one_breath_and_the_box_grows(page):
    thumb = open_pad(page, players="Мама, Папа, Аня", seat=3, scoring="lowest")
    thumb.tap("[data-set-mode=type]")
    page.fill("#cards", "у мамы две семёрки и плюс четыре, у папы пропуск хода и красная пятёрка")
    expect(page.locator("#readings p")).to_contain_text(["= 64", "= 25"])
    assert page.evaluate("cards.scrollHeight <= cards.clientHeight && cards.clientHeight > 50")
    page.keyboard.press("Enter")
    expect(totals(page)).to_have_text(["64", "25", "0"])
