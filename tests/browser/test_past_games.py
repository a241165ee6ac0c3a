import pytest
from playwright.sync_api import expect

from referee.store.store import Store
from tests.browser.chromium import assert_accessible, start_game
from tests.browser.clipping import clipped
from tests.evenings import FIXTURES, SAMPLE, add_games, out, play

# On a page that scrolls, axe takes whatever is half under the tabs for too small a target.
TALL = 3000
TEN = "Ana, Ben, Cy, Dee, Александра Петровна, WWWWWWWWWWWWWWWWWWWW, Gus, Hal, Ivy, Jo"


def import_sample(page):
    page.goto("/import")
    page.set_input_files("#file", FIXTURES / "table-1.0.json")
    page.click(".actions .primary")
    page.wait_for_url("**/t/*")
    return "/t/" + page.url.rpartition("/")[2]


def ten_player_game(page, server):
    table, store = start_game(page), Store(server.data)
    rounds = [out(n, 20 * n) for n in range(1, 11)]
    add_games(store, table, play(TEN, *rounds, out(5, 400)))
    store.database.close()
    return table


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("ru", "dark")])
def test_every_screen_is_accessible_on_a_narrow_phone(new_phone, language, theme):
    page = new_phone(language=language, theme=theme, size=(320, TALL))
    page.goto("/import")
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    page.click(".actions .primary")
    expect(page.locator("#file-error")).to_be_visible()
    assert_accessible(page)
    table = import_sample(page)
    for path in ("/games", "/records", "/export", "/sheet?game=1", "?game=3"):
        page.goto(table + path)
        assert_accessible(page)


@pytest.mark.main_path
def test_a_table_goes_out_and_comes_back_without_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto(import_sample(page) + "/export")
    with page.expect_download() as download:
        page.get_by_text("Download JSON").click()
    assert download.value.path().read_bytes().splitlines()[1:] == SAMPLE.splitlines()[1:]


def test_a_file_far_over_the_limit_gets_its_message(page, tmp_path):
    big = tmp_path / "big.json"
    big.write_bytes(b" " * 25_000_000)
    page.goto("/import")
    page.set_input_files("#file", big)
    page.click(".actions .primary")
    expect(page.locator("#file-error")).to_contain_text("the limit is 20 MB")


def test_past_games_are_dated_in_the_phones_time_zone(new_phone):
    page = new_phone(timezone_id="Asia/Tokyo")
    page.goto(import_sample(page) + "/games")
    expect(page.locator("#game-1 time")).to_contain_text("Mar 2, 2025, 6:39")


def test_a_result_that_arrives_live_can_be_copied_over_plain_http(page):
    table = start_game(page, "Ana, Ben", scoring="wins", target=1)
    scorer = page.context.new_page()
    scorer.goto(table)
    scorer.click("#seat-2 button")
    page.bring_to_front()
    assert page.evaluate("navigator.clipboard") is None
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto("/new")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.press("#own_rules", "ControlOrMeta+v")
    assert page.input_value("#own_rules").startswith("UNO: Ben wins. After 1 round\n1. Ben: 1\n")


def test_ten_names_on_the_chart_are_legible_and_apart(page, server):
    page.goto(ten_player_game(page, server) + "/sheet")
    chart = page.locator(".race").bounding_box()
    totals = [total.bounding_box() for total in page.locator(".race .sum").all()]
    totals.sort(key=lambda box: box["y"])
    assert len(totals) == 10
    for above, box in zip([None, *totals], totals, strict=False):
        assert box["height"] >= 13
        assert box["x"] + box["width"] <= chart["x"] + chart["width"]
        assert above is None or above["y"] + above["height"] <= box["y"]


def test_a_printed_sheet_has_every_column_in_dark_ink_and_no_controls(new_phone, server):
    # As wide as A4 inside its margins.
    page = new_phone(theme="dark", size=(688, 1000))
    page.goto(ten_player_game(page, server) + "/sheet")
    page.emulate_media(media="print")
    last = page.locator("tfoot td").last.bounding_box()
    assert last["x"] + last["width"] <= 688
    expect(page.locator("body")).to_have_css("color", "rgb(28, 27, 32)")
    expect(page.locator(".race")).to_be_visible()
    expect(page.locator("button:visible, .button:visible, nav:visible")).to_have_count(0)


LONG = ["Александра Петровна", "Константин-старший", "Пётр", "Оля", "Ян", "Вениамин", "Ева", "Лев"]


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("ru", "dark")])
def test_a_spreadsheet_comes_in_through_its_preview_on_a_small_phone(new_phone, language, theme):
    page = new_phone(language=language, theme=theme, size=(360, TALL))

    def assert_all_shows():
        assert_accessible(page)
        assert not clipped(page)

    totals = [[(100 * (day + seat)) % 700 + seat for seat in range(8)] for day in range(1, 5)]
    rows = [["Дата", *LONG], *([f"0{day}/04/2025", *row] for day, row in enumerate(totals, 1))]
    page.goto("/import")
    page.fill("#rows", "\n".join("\t".join(map(str, row)) for row in rows))
    page.click(".actions .primary")
    page.click("[for=first-day]")
    expect(page.locator("#games li").first).to_contain_text("2025")
    before = page.locator("#games b").first.text_content()
    page.select_option("#wins", "low")
    expect(page.locator("#games b").first).not_to_have_text(before)
    assert_all_shows()
    page.click("[name=confirm]")
    page.wait_for_url("**/t/*")
    table = page.url
    for path in ("", "/games", "/games/add", "/sheet", "/records/screen", "/records"):
        page.goto(table + path)
        assert_all_shows()
    page.set_viewport_size({"width": 360, "height": 640})
    page.reload()
    standings, tabs = (page.locator(each).bounding_box() for each in ("#wins", ".tabs"))
    assert standings["y"] + standings["height"] <= tabs["y"]


def test_a_cell_mended_on_the_way_to_import_is_shown_and_undo_leads_back_to_import(new_phone):
    page = new_phone(size=(360, 640))
    page.goto("/import")
    page.fill("#rows", "Date;Ana;Ben\n14.02.2025;505;260\n21.02.2025;5o5;333\n28.02.2025;9;510")
    page.click(".actions .primary")
    page.fill("[name='cell:5o5']", "505")
    page.click("[name=confirm]")
    expect(page.locator("main")).to_contain_text("Nothing is imported yet")
    page.click("[name=confirm]")
    page.wait_for_url("**/t/*")
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url("**/import")
