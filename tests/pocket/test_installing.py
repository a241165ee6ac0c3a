"""The first download, new versions, and starts that fail."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.chromium import assert_accessible, start_game
from tests.browser.thumb import Thumb, totals, until
from tests.pocket.framed import STARTING, Framed

pytestmark = pytest.mark.slow
REGISTRATION = "navigator.serviceWorker.getRegistration()"


@pytest.fixture
def fresh(browser, static_host):
    """A phone that has never seen the app."""
    page = Framed(chromium.open_phone(browser, static_host.port), static_host.url)
    yield page
    page.context.close()


def problem(page):
    return page.tab.locator("#problem [role=alert]")


def test_a_first_download_that_is_cut_off_carries_on_to_the_rule_in_the_link(fresh, static_host):
    static_host.cuts = {"libraries.pack"}
    fresh.tab.goto(f"{fresh.site}#/rules/stacking")
    expect(problem(fresh)).to_contain_text("was cut off")
    expect(fresh.tab.locator(".list li").first).to_be_visible()
    assert_accessible(fresh.tab)
    static_host.cuts = set()
    expect(fresh.started().locator("main")).to_contain_text("Draw cards do not stack")
    assert static_host.asked.count("pyodide/pyodide.asm.wasm") == 1
    assert not [path for path in static_host.asked if "stacking" in path]

    devtools = fresh.context.new_cdp_session(fresh.tab)
    manifest = devtools.send("Page.getAppManifest")
    assert not manifest["errors"]
    assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == fresh.site
    assert all(icon["url"].startswith(fresh.site) for icon in manifest["manifest"]["icons"])


def test_a_new_version_comes_whole_and_takes_over_at_a_fresh_start(fresh, static_host, files):
    def version():
        return fresh.tab.evaluate("fetch('licenses.txt').then((got) => got.text())")[:3]

    def update():
        return fresh.tab.evaluate(
            f"""async () => {{
                const registration = await {REGISTRATION};
                await registration.update();
                while (registration.installing) await new Promise((go) => setTimeout(go, 50));
                return Boolean(registration.waiting);
            }}"""
        )

    start_game(fresh.start())
    Thumb(fresh).round(2, "7")
    static_host.cuts, static_host.asked = {"more.txt"}, []
    static_host.publish(files | {"licenses.txt": b"new", "more.txt": b"more"})
    assert not update()
    static_host.cuts = set()
    until(fresh, update)
    assert "libraries.pack" not in static_host.asked
    static_host.stop()

    Thumb(fresh).round(2, "7")
    other = Framed(fresh.context.new_page(), fresh.site).start()
    assert version() == "==="
    other.tab.close()
    fresh.restart()
    assert version() == "new"
    expect(totals(fresh)).to_have_text(["0", "14", "0", "0"])
    assert len(fresh.tab.evaluate("caches.keys()")) == 1


@pytest.mark.parametrize("traps", [1, 2])
def test_a_start_that_the_engine_breaks_off_is_tried_once_more(fresh, static_host, files, traps):
    trapping = f"""
        import {{ loadPyodide as load }} from "./whole.mjs";
        let traps = {traps};
        export const loadPyodide = async (options) => {{
            const pyodide = await load(options);
            if (traps--) pyodide.pyimport = () => {{ throw new WebAssembly.RuntimeError("trap") }};
            return pyodide;
        }};"""
    loader = "pyodide/pyodide.mjs"
    static_host.publish(files | {loader: trapping.encode(), "pyodide/whole.mjs": files[loader]})
    fresh.tab.goto(fresh.site)
    if traps == 1:
        start_game(fresh.started())
        Thumb(fresh).round(2, "7")
        expect(totals(fresh)).to_have_text(["0", "7", "0", "0"])
    else:
        expect(problem(fresh)).to_contain_text("has stopped", timeout=STARTING)


def test_a_phone_with_no_room_for_the_app_says_so(fresh, static_host):
    devtools = fresh.context.new_cdp_session(fresh.tab)
    origin = f"http://127.0.0.1:{static_host.port}"
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2_000_000})
    fresh.tab.goto(fresh.site)
    expect(problem(fresh)).to_contain_text("too full")


def test_a_browser_with_no_service_workers_says_so(fresh):
    fresh.tab.add_init_script("delete Navigator.prototype.serviceWorker")
    fresh.tab.goto(fresh.site)
    expect(problem(fresh)).to_contain_text("does not let the app keep anything")


def test_plain_http_says_that_it_needs_https(fresh):
    fresh.tab.goto(fresh.site.replace("127.0.0.1", chromium.HOST))
    expect(problem(fresh)).to_contain_text("https://")


def test_an_iphone_is_led_to_the_home_screen_before_its_first_game(fresh):
    fresh.tab.add_init_script(
        "navigator.standalone = false; navigator.storage.persist = async () => top.asked = true"
    )
    dialog = fresh.tab.get_by_role("dialog", name="First add it to the home screen")
    fresh.start("/rules/stacking")
    expect(dialog).to_be_hidden()
    fresh.get_by_role("link", name="Score", exact=True).click()
    dialog.get_by_role("button", name="Carry on in the browser").click()
    start_game(fresh)
    assert fresh.tables() == 1
    expect(dialog).to_be_hidden()
    assert fresh.tab.evaluate("asked")


def test_data_that_cannot_be_opened_is_left_untouched_and_can_be_saved(fresh):
    fresh.start().tab.evaluate(
        """async () => {
            const { load, save } = await import("./pocket/storage.js");
            const { revision, pieces } = await load();
            const emptied = pieces.map(([name]) => [name, []]);
            await save(revision, [...emptied, ["referee.db/000000", Uint8Array.of(1, 2)]]);
        }"""
    )
    fresh.tab.reload()
    expect(problem(fresh)).to_contain_text("left untouched", timeout=STARTING)
    with fresh.expect_download() as saved:
        fresh.tab.get_by_role("button", name="Save them as a file").click()
    assert saved.value.path().read_bytes() == bytes([1, 2])


def test_the_download_is_within_its_limit_and_carries_the_licenses(static_host, files):
    assert sum(path.stat().st_size for path in static_host.root.rglob("parts/*")) < 15_000_000
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "== flask-", "== htmx"):
        assert words in files["licenses.txt"].decode()
