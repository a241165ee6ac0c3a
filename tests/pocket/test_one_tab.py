"""What is the pocket edition's own: its frame, its copies, and storage that fails."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, post, start_game
from tests.browser.thumb import Thumb, all_sent, totals
from tests.evenings import upload
from tests.pocket.framed import Framed

pytestmark = pytest.mark.slow


def download(page, label):
    with page.expect_download() as saved:
        page.get_by_role("link", name=label).click()
    return saved.value.path().read_bytes()


def test_the_address_follows_the_frame_and_back_and_reload_work(page):
    table = start_game(page)
    shown = f"{page.site}#{table.removeprefix(page.site_path)}"
    page.get_by_role("link", name="Referee").click()
    expect(page.tab).to_have_url(f"{shown}/referee")
    page.get_by_role("link", name="Missed UNO").first.click()
    expect(page.tab).to_have_url(f"{shown}/referee/missed-uno")
    expect(page.tab).to_have_title(page.frame.title())
    page.restart()
    assert page.url.endswith(f"{table}/referee/missed-uno")
    page.go_back()
    expect(page.tab).to_have_url(f"{shown}/referee")
    page.go_back()
    Thumb(page).went_out(2)
    expect(page.tab).to_have_url(f"{shown}/score?winner=2")
    page.tab.evaluate("history.back()")
    expect(page.locator("#seat-2")).to_be_visible()
    expect(page.tab).to_have_url(shown)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_game_that_is_being_set_up_outlives_a_reload_and_a_look_at_another_page(page):
    page.goto("/new")
    page.click("[for=uno_penalty-4]")
    page.fill("#players", "Ева")
    page.restart()
    expect(page.locator("#players")).to_have_value("Ева")
    expect(page.locator("#uno_penalty-4")).to_be_checked()
    page.get_by_role("link", name="Cancel").click()
    expect(page.locator(".brand")).to_be_visible()
    page.go_back()
    expect(page.locator("#players")).to_have_value("Ева")
    page.goto("/")
    page.goto("/new")
    expect(page.locator("#players")).to_have_value("")


def test_a_link_that_is_sent_opens_its_verdict(page):
    page.goto("/referee/draw-four")
    page.get_by_role("link", name="Yes").first.click()
    link = page.locator("[data-share]").get_attribute("data-share").split()[-1]
    assert link.startswith(f"{page.site}#/referee/draw-four?")
    page.goto("/")
    page.tab.goto(link)
    expect(page.locator(".verdict h1")).to_have_text("The accused draws 4")


def test_the_next_tap_is_answered_after_the_service_worker_is_stopped(page):
    start_game(page)
    [python] = page.tab.workers
    devtools = page.context.new_cdp_session(page.tab)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    Thumb(page).round(2, "7")
    assert page.tab.workers == [python]
    devtools.detach()


def test_all_tables_are_saved_in_a_tap_and_go_to_a_server_and_back(page, phone):
    first = start_game(page, "Ева, Фёдор")
    post(page, f"{first}/score", winner=1, cards="7")
    start_game(page, scoring="single")
    page.click("#seat-2 .seat")
    expect(page.get_by_text("No copy yet")).to_be_visible()
    assert_accessible(page)
    copy = download(page, "Save all tables")
    expect(page.get_by_text("Last copy")).to_be_visible()

    newest = upload(phone, copy).follow("Open the table").path
    on_server = phone.client.get(f"{newest}/export.json").data
    assert on_server == ZipFile(io.BytesIO(copy)).read("uno-table-2-part-1.json")
    page.wipe()
    assert page.tables() == 0
    for content, said in ((copy, "Tables imported: 2."), (on_server, "Imported as a new table")):
        page.goto("/import")
        page.set_input_files("#file", {"name": "a.json", "mimeType": "", "buffer": content})
        page.click(".actions .primary")
        expect(page.get_by_text(said)).to_be_visible()
    expect(page.locator(".won h1")).to_have_text("Ben wins")
    page.goto(f"{page.url}/export")
    assert download(page, "Download JSON") == on_server
    assert page.tables() == 3


@pytest.mark.parametrize("name", ["scores.xlsx", "scores.csv"])
def test_the_libraries_that_read_spreadsheets_run_here(page, tmp_path, name):
    rows = [("Дата", "Аня", "Фёдор"), ("01.03.2025", 500, 120), ("02.03.2025", 80, 510)]
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "scores.xlsx")
    text = "\n".join(";".join(map(str, row)) for row in rows)
    (tmp_path / "scores.csv").write_text(text, "cp1251")
    page.goto("/import")
    page.set_input_files("#file", tmp_path / name)
    page.click(".actions .primary")
    page.click("[name=confirm]")
    page.wait_for_url("**/t/**")
    expect(page.locator("main")).to_contain_text("Фёдор")


@pytest.mark.parametrize(
    ("error", "said"),
    [("QuotaExceededError", "storage is full"), ("UnknownError", "refuses to store")],
)
def test_a_round_that_cannot_be_stored_is_not_saved_and_waits(page, error, said):
    table, thumb, [python] = start_game(page), Thumb(page), page.tab.workers
    # Part of the way through a save, whose first pieces must not stay.
    python.evaluate(
        """(name) => {
            const { put } = IDBObjectStore.prototype;
            self.mend = () => { IDBObjectStore.prototype.put = put };
            IDBObjectStore.prototype.put = function (value, key) {
                if (key === "revision") throw new DOMException("", name);
                return put.call(this, value, key);
            };
        }""",
        error,
    )
    try:
        thumb.went_out(2)
        thumb.cards("7")
        thumb.save()
        expect(page.locator("#waiting")).to_contain_text("Not saved yet: 1")
        expect(page.locator("#waiting")).to_contain_text(said)
        copy = page.evaluate("(at) => fetch(at).then((got) => got.text())", f"{table}/export.json")
        assert "started" in copy
        assert "round-scored" not in copy
    finally:
        python.evaluate("mend()")
    all_sent(page)
    expect(totals(page)).to_have_text(["0", "7", "0", "0"])


def test_two_tabs_never_overwrite_each_other(page):
    table = start_game(page)
    other = Framed(page.context.new_page(), page.site)
    try:
        # As "Open in a new tab" does it, by the app's own address.
        other.tab.goto(page.url)
        expect(totals(other.started())).to_have_text(["0"] * 4)
        Thumb(page).round(1, "5")
        expect(totals(other)).to_have_text(["5", "0", "0", "0"])

        # Each tab's Python is handed its own requests, both at once.
        for each, seat in ((page, 2), (other, 3)):
            fields = {"csrf_token": each.get_attribute("body", "data-token"), "winner": seat}
            each.tab.workers[0].evaluate(
                """([url, fields]) => {
                    const headers = [["content-type", "application/x-www-form-urlencoded"]];
                    const send = (cards) => new Promise((done) => {
                        const form = new URLSearchParams({ ...fields, cards });
                        const body = new TextEncoder().encode(form);
                        const request = { method: "POST", url, headers, body };
                        onmessage({ data: { request }, ports: [{ postMessage: done }] });
                    });
                    self.sent = Promise.all([..."123456789"].map(send));
                }""",
                [f"{page.url}/score", fields],
            )
        for each in (page, other):
            statuses = each.tab.workers[0].evaluate("sent.then((all) => all.map(([at]) => at))")
            assert statuses == [303] * 9
    finally:
        other.tab.close()
    page.goto(table)
    expect(totals(page)).to_have_text(["5", "45", "45", "0"])
