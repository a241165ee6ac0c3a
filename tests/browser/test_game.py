import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, start_game
from tests.browser.thumb import Thumb, all_sent, fits_the_screen, seat_phones, totals

TWELVE_CARDS = "7 skip wild 2 5 9 draw-two wild-draw-four 0 3 8 reverse"


@pytest.mark.parametrize(("language", "victory"), [("en", "Ben wins"), ("ru", "Победа: Ben")])
@pytest.mark.main_path
def test_a_whole_game_takes_two_taps_to_start_and_fourteen_a_round(new_phone, language, victory):
    page = new_phone(language=language)
    thumb = Thumb(page)
    page.goto("/")
    thumb.tap(".actions .primary")
    expect(page.locator("#players")).to_be_focused()
    page.keyboard.type("Ana, Ben, Cy, Dee")
    thumb.tap(".actions .primary")
    expect(totals(page)).to_have_text(["0", "0", "0", "0"])
    assert thumb.taps == 2

    thumb.round(2, TWELVE_CARDS)
    expect(totals(page)).to_have_text(["0", "194", "0", "0"])
    assert thumb.taps == 2 + 14

    thumb.round(1, "9 9")
    thumb.round(2, TWELVE_CARDS)
    thumb.went_out(2)
    thumb.cards("wild wild skip")
    expect(page.locator("#save")).to_contain_text("508")
    thumb.save()
    expect(page.locator(".won h1")).to_have_text(victory)

    thumb.tap(".actions .primary")
    expect(totals(page)).to_have_text(["0", "0", "0", "0"])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("players", [4, 6, 10])
def test_everyone_fits_on_one_screen_with_full_touch_targets(new_phone, language, players):
    page = new_phone(language=language)
    start_game(page, ", ".join(f"Alexandra the {n}th of that name" for n in range(players)))
    Thumb(page).round(2, "7")
    expect(page.locator(".last")).to_be_visible()
    assert fits_the_screen(page)
    assert all(seat.bounding_box()["height"] >= 44 for seat in page.locator("#board .seat").all())


@pytest.mark.main_path
def test_a_round_is_scored_with_javascript_off(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/new")
    page.fill("#players", "Ana, Ben, Cy, Dee")
    page.click(".actions .primary")
    page.click("#seat-2 a")
    page.fill("#cards-1", "7 skip")
    page.fill("#cards-3", "wild")
    page.click("#save")
    expect(totals(page)).to_have_text(["0", "77", "0", "0"])


def test_a_board_that_has_just_changed_ignores_a_second_tap(new_phone):
    _, (page, other) = seat_phones(new_phone, 2, rules={"deck": "junior"})
    other.clock.install()
    other.clock.pause_at(other.evaluate("Date.now()") / 1000 + 1)
    page.locator("#seat-3 .seat").dblclick()
    all_sent(page)
    expect(totals(page).nth(2)).to_have_text("1")
    expect(other.locator(".last button")).to_be_disabled()
    other.clock.run_for(1000)
    expect(other.locator(".last button")).to_be_enabled()


@pytest.mark.main_path
def test_four_players_playing_for_places_take_three_taps(page):
    start_game(page, scoring="places")
    thumb = Thumb(page)
    for target in ("#seat-1 .seat", "[data-does=undo]", "#seat-2 .seat", "#seat-4 .seat"):
        thumb.tap(target)
    expect(page.locator(".gone-out .place")).to_have_text(["#1", "#2"])
    expect(page.locator(".goal")).to_have_text("One more tap saves the round.")
    assert_accessible(page)
    thumb.tap("#seat-1 .seat")
    expect(totals(page)).to_have_text(["1", "3", "0", "2"])
    all_sent(page)
    expect(page.locator(".last")).to_contain_text("Ben first, Cy last")


@pytest.mark.parametrize("size", [(640, 360), (768, 1024), (1024, 768)])
@pytest.mark.parametrize("players", [2, 4, 10])
def test_the_tiles_fill_a_phone_on_its_side_and_a_tablet(new_phone, size, players):
    page = new_phone(size=size)
    start_game(page, ", ".join(f"Player {n}" for n in range(players)))
    box = page.locator("#board .seats").bounding_box()
    assert fits_the_screen(page)
    assert box["width"] * box["height"] > 0.5 * size[0] * size[1]


def test_a_double_tap_on_save_lands_on_nothing(page):
    table = start_game(page)
    Thumb(page).went_out(1)
    Thumb(page).cards("7")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    box = page.locator("#save").bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(totals(page).first).to_have_text("7")
    assert page.url.endswith(table)


def test_the_result_can_be_saved_as_a_picture(page):
    start_game(page, scoring="single")
    page.click("#seat-2 .seat")
    with page.expect_download() as download:
        page.click("[data-save-picture]")
    picture = Image.open(download.value.path())
    assert picture.convert("RGB").getpixel((5, 5)) == (0x1D, 0x5F, 0xD6)


@pytest.mark.parametrize("players", [2, 5, 7, 10])
def test_the_tiles_keep_their_height_and_their_place_on_a_short_screen(page, players):
    start_game(page, ", ".join(f"Player {letter}" for letter in "ABCDEFGHIJ"[:players]))
    for width in (280, 320, 412, 590):
        for text in (16, 22, 32):
            page.set_viewport_size({"width": width, "height": 300})
            page.evaluate(f"document.documentElement.style.fontSize = '{text}px'")
            last = page.locator(".seats > li").last.bounding_box()
            assert last["height"] >= 3.75 * text - 0.5
            assert last["y"] + last["height"] <= page.locator(".last").bounding_box()["y"]
