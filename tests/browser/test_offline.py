"""What https adds, behind a real reverse proxy."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import start_game
from tests.browser.thumb import Thumb, all_sent, submit, totals, until

ALL_KEPT = """async (table) => {
    const { edition, pages, files } = await (await fetch(`${table}/offline.json`)).json();
    const asked = { cacheName: edition, ignoreVary: true };
    const kept = [table, ...pages, ...files].map((address) => caches.match(address, asked));
    return (await Promise.all(kept)).every(Boolean);
}"""
SIZE_OF = """async (src) => {
    const image = await createImageBitmap(await (await fetch(src)).blob());
    return `${image.width}x${image.height}`;
}"""


@pytest.fixture
def page(new_phone, https):
    return new_phone(base_url=https.url)


def wait_until_kept(page, table):
    """Until the service worker has all the pages for the table as it now stands."""
    until(page, lambda: page.evaluate(ALL_KEPT, table), 90)


@contextmanager
def server_down(https):
    https.server.stop()
    try:
        yield
    finally:
        https.server.start()


def test_after_one_visit_the_app_opens_scores_and_plays_again_with_no_server(page, https):
    table = start_game(page, "Ana, Ben", target=60)
    Thumb(page).round(2, "7 skip")
    wait_until_kept(page, table)
    with server_down(https):
        page.goto("/")
        expect(totals(page)).to_have_text(["0", "27"])
        expect(page.locator("#offline")).to_be_visible()
        for cards in ("wild", "5"):
            Thumb(page).went_out(2)
            Thumb(page).cards(cards)
            Thumb(page).save()
            page.goto("/")
            if cards == "wild":
                page.click("[data-does=again]")
        expect(totals(page)).to_have_text(["0", "5"])
        expect(page.locator("a[href$=sheet]")).to_be_disabled()
        expect(page.locator(".tabs a[href$=referee]")).to_be_enabled()
        page.goto(f"{table}/sheet")
        expect(page.locator("h1")).to_have_text("This needs the server")
        page.goto("/t/0123456789abcdef0123")
        expect(totals(page)).to_have_count(0)
    page.goto(table)
    all_sent(page)
    page.goto(f"{table}/games")
    expect(page.locator(".past-games b")).to_have_text(["Being played now", "Ben wins"])


def test_the_main_rulings_and_the_rulebook_follow_the_tables_rules_with_no_server(page, https):
    table = start_game(page, stacking="any")
    wait_until_kept(page, table)
    page.goto(f"{table}/agreement/amend")
    page.click("[for=uno_penalty-4]")
    submit(page, ".actions .primary")
    wait_until_kept(page, table)
    with server_down(https):
        for topic, answers, verdict in (
            ("missed-uno", ["called=never", "next=waiting"], "draws 4"),
            ("draw-four", ["held=no"], "draws 6"),
        ):
            page.goto("/")
            page.click(".tabs >> text=Referee")
            for part in (topic, *answers):
                submit(page, f"main a[href*='{part}'] >> nth=0")
            expect(page.locator(".verdict h1")).to_contain_text(verdict)
        page.goto(f"{table}/rules/stacking")
        expect(page.locator("#stacking")).to_be_in_viewport()
        expect(page.locator("#stacking")).to_contain_text("house rule")
        page.goto(f"{table}/referee")
        page.fill("[name=q]", "shuffle")
        page.keyboard.press("Enter")
        expect(page.locator("#search li").first).to_contain_text("huffle")


def test_chromium_accepts_the_manifest_and_its_icons(page):
    page.goto("/")
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Test phones are incognito profiles, and the test proxy's certificate is self-signed.
    of_the_test = {"in-incognito", "not-from-secure-origin"}
    assert {problem["errorId"] for problem in problems} <= of_the_test
    icons = page.evaluate("fetch('/manifest.webmanifest').then(r => r.json()).then(m => m.icons)")
    for icon in icons:
        assert page.evaluate(SIZE_OF, icon["src"]) == icon["sizes"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}


def test_the_screen_stays_awake_unless_the_phone_is_told_otherwise(page):
    page.add_init_script("""
        const request = WakeLock.prototype.request;
        WakeLock.prototype.request = function () {
            window.asked = true;
            return request.call(this);
        };
    """)
    table = start_game(page)
    until(page, lambda: page.evaluate("window.asked"))
    page.goto(f"{table}/table/more")
    page.uncheck("#awake input")
    page.goto(table)
    page.click("#seat-1 .seat")
    assert not page.evaluate("window.asked")
