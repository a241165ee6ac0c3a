"""Scoring a round from drawn scenes."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from referee import photo
from tests.browser.chromium import assert_accessible, start_game
from tests.browser.thumb import Thumb, go_offline, seat_phones, totals

pytestmark = pytest.mark.skipif(not photo.available(), reason="no camera on this system")
SCENES = Path(__file__).parent.parent / "photo" / "scenes"
POINTS = {"skip": 20, "reverse": 20, "draw-two": 20, "wild": 50, "wild-draw-four": 50}


def worth(name):
    lines = map(json.loads, (SCENES / "labels.jsonl").read_text("utf-8").splitlines())
    cards = next(line["cards"] for line in lines if line["file"] == name)
    return sum(POINTS.get(card) or int(card) for card in cards if card != "other-wild"), len(cards)


def take(page, name):
    with page.expect_file_chooser() as camera:
        page.tap(".camera")
    camera.value.set_files(SCENES / name)


def open_pad(page, **rules):
    start_game(page, **rules)
    Thumb(page).went_out(2)


@pytest.mark.main_path
def test_a_round_is_three_taps(page):
    points, cards = worth("plain.jpg")
    open_pad(page)
    expect(page.locator("#photo-how")).to_be_hidden()
    take(page, "plain.jpg")
    expect(page.locator(".marker")).to_have_count(cards)
    expect(page.locator("#photos")).to_contain_text(f"cards: {cards} · {points}")
    assert_accessible(page)
    Thumb(page).save()
    expect(totals(page).nth(1)).to_have_text(str(points))
    Thumb(page).went_out(1)
    expect(page.locator("#photo-how")).to_be_hidden()


def test_a_second_photo_adds_to_the_first_and_either_can_be_taken_back(page):
    (first, _), (second, _) = worth("plain.jpg"), worth("other-wild.jpg")
    open_pad(page, deck="modern")
    take(page, "plain.jpg")
    expect(page.locator("#sum")).to_have_text(str(first))
    page.set_input_files(".gallery input", SCENES / "other-wild.jpg")
    expect(page.locator("#sum")).to_have_text(str(first + second))
    expect(page.locator("#marked .cut-out")).to_be_visible()
    page.click("#marked [data-other]")
    page.click("#other [formnovalidate]")
    page.click("#marked >> text=Cancel")
    expect(page.locator(".marker.doubtful")).to_have_count(1)
    page.get_by_label("Take this photo back").first.click()
    page.click("#save")
    expect(page.locator("#misread")).to_contain_text("Check each card")
    assert_accessible(page)
    page.click("#marked [data-card=swap-hands]")
    expect(page.locator("#sum")).to_have_text(str(second + 40))
    page.locator(".marker[aria-label*=Swap]").click()
    page.click("#marked .danger")
    page.click("[data-set-mode=cards]")
    Thumb(page).cards("3")
    Thumb(page).save()
    expect(totals(page).nth(1)).to_have_text(str(second + 3))


def test_what_cannot_be_read_is_said_plainly_and_the_pad_is_still_there(page):
    open_pad(page)
    for name, message in (("empty.jpg", "No cards were found"), ("labels.jsonl", "not a JPEG")):
        take(page, name)
        expect(page.locator("#misread")).to_contain_text(message)
    go_offline(page)
    take(page, "plain.jpg")
    expect(page.locator("#misread")).to_contain_text("needs the server")
    Thumb(page).cards("7")
    page.context.set_offline(False)
    take(page, "heap.jpg")
    expect(page.locator("#misread")).to_contain_text("piled up")


def test_a_photo_can_be_one_hand_of_a_shared_count(new_phone):
    _, (ana, ben) = seat_phones(new_phone, 2, "Ana, Ben")
    Thumb(ben).went_out(1)
    take(ben, "plain.jpg")
    expect(ben.locator(".marker").first).to_be_visible()
    Thumb(ben).save()
    expect(totals(ana).first).to_have_text(str(worth("plain.jpg")[0]))


def test_a_deck_that_was_not_measured_has_no_camera(page):
    open_pad(page, deck="flip")
    expect(page.locator(".camera")).to_be_hidden()


def test_a_card_in_doubt_counts_only_once_it_has_been_looked_at(page):
    open_pad(page)
    seen = [{"card": card, "x": 0.3, "y": 0.5, "sure": card == "5"} for card in ("5", "9", "skip")]
    page.route("**/photo", lambda route: route.fulfill(json={"cards": seen, "heap": False}))
    take(page, "plain.jpg")
    expect(page.locator("#sum")).to_have_text("5")
    page.click("#marked [data-card='6']")
    page.click("#marked >> text=Yes: Skip")
    expect(page.locator("#save")).to_have_text("Save 31")


def test_a_photo_that_fails_leaves_a_correction_as_it_was_and_a_good_one_replaces(page):
    open_pad(page)
    Thumb(page).cards("7")
    Thumb(page).save()
    page.click(".last a")
    take(page, "empty.jpg")
    expect(page.locator("#misread")).to_contain_text("No cards")
    expect(page.locator("#sum")).to_have_text("7")
    expect(page.locator("#photo-how")).to_be_visible()
    take(page, "plain.jpg")
    expect(page.locator("#sum")).to_have_text(str(worth("plain.jpg")[0]))
