"""What a phone sees behind each proxy in deploy/, and when the server's disk is full."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import start_game
from tests.hosting import caddy, nginx
from tests.hosting.disk import full_disk
from tests.server import Server

SAVE_ROUND = """async ([table, points]) => {
    const pad = await (await fetch(`${table}/score`)).text();
    const form = new DOMParser().parseFromString(pad, "text/html").querySelector("#round");
    const body = new URLSearchParams(new FormData(form));
    body.set("winner", "1");
    body.set("cards", points);
    return (await fetch(`${table}/score`, {method: "POST", body})).status;
}"""


@pytest.fixture(scope="module", params=[nginx.https_site, caddy.domain_site, caddy.home_site])
def site(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("https")) as site:
        yield site


def invitation(host, table):
    host.goto(f"{table}/invite")
    return host.input_value("#link-player")


def test_phones_play_live_through_the_proxy(new_phone, site):
    host, guest = new_phone(base_url=site.url), new_phone(base_url=site.url)
    table = start_game(host)
    link = invitation(host, table)
    assert link.startswith(f"{site.url}/j/")
    guest.goto(link)
    with guest.expect_response("**/stream"):
        guest.goto(f"{table}/sheet")
    assert host.evaluate(SAVE_ROUND, [table, "137"]) == 200
    # Sooner than the stream's next heartbeat, which could push a buffered event out.
    expect(guest.locator("main")).to_contain_text("137", timeout=8000)
    assert all(cookie["secure"] for cookie in guest.context.cookies())


def test_the_proxy_takes_an_import_of_megabytes(new_phone, site):
    page = new_phone(base_url=site.url)
    table = start_game(page)
    export = page.evaluate(
        "url => fetch(url).then(answer => answer.json())", f"{table}/export.json"
    )
    padded = json.dumps(export).encode() + b" " * 2_000_000
    page.goto("/import")
    page.set_input_files("[name=file]", {"name": "t.json", "mimeType": "", "buffer": padded})
    page.click("main .primary")
    page.wait_for_url("**/t/*")
    assert table not in page.url
    expect(page.locator("main")).to_contain_text("Ana")


def test_no_token_reaches_a_referrer_or_any_log_even_while_the_server_is_down(new_phone, site):
    host, guest, referrers = new_phone(base_url=site.url), new_phone(base_url=site.url), set()
    table = start_game(host)
    link = invitation(host, table)
    guest.on("request", lambda request: referrers.add(request.headers.get("referer")))
    guest.goto(link)
    assert referrers <= {None, "", f"{site.url}/"}
    site.server.stop()
    stranger = new_phone()
    with stranger.expect_response(link) as refused:
        stranger.evaluate("link => { location = link }", link)
    assert refused.value.status == 502
    site.server.start()
    assert "GET /j/<token> 303" in site.logs
    assert link.rpartition("/")[2] not in site.logs
    assert table not in site.logs


def score_a_skip(page):
    page.click("#seat-1 a")
    page.click("[data-card=skip]")
    page.click("#save")


def test_a_round_waits_on_the_phone_while_the_disk_is_full(new_phone, tmp_path):
    with Server(tmp_path) as server:
        page = new_phone(port=server.port)
        table = start_game(page)
        with full_disk(server):
            score_a_skip(page)
            expect(page.locator("#waiting")).to_contain_text("may be full")
            page.goto(table)
            expect(page.locator("#waiting")).to_contain_text("may be full")
            expect(page.locator("#seat-1 .note")).to_contain_text("Provisional")
        expect(page.locator("#seat-1 .total")).to_have_text("20")
        expect(page.locator("#waiting")).to_be_hidden()
