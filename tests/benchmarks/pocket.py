"""The pocket edition in Chromium, with 100 past games. After the download its host is stopped.

Run: make bench ARGS=pocket
"""

import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from referee.store.export import export_table
from referee.store.store import Store
from tests.benchmarks.report import report
from tests.benchmarks.years import build
from tests.browser import chromium
from tests.pocket.framed import Framed
from tests.pocket.site import StaticHost

PAST_GAMES = 100
SCREENS = ("", "/referee", "/referee/draw-four?held=yes", "/rules", "/rules/stacking", "/table")
SCREENS += ("/sheet", "/games", "/records", "/new")
QUESTIONS = (
    "can I put a +2 on a +4",
    "he forgot to say uno and the next player already went",
    "what happens when the draw pile runs out",
    "can you finsh with a wild crad",
    "I had a +4 and a red skip, the top card was a yellow 4, he called bluff",
    "можно ли положить две одинаковые карты сразу",
    "кто ходит первым, если первая карта реверс",
)
SHOWN = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
LOADED = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
USABLE = f"performance.timeOrigin + {LOADED} - top.performance.timeOrigin"
FETCHED = """async (address) => {
    const began = performance.now();
    const answer = await fetch(address, { headers: { "HX-Request": "true" } });
    if (!answer.ok || !(await answer.text())) throw new Error(address);
    return performance.now() - began;
}"""
SAVED = """async () => {
    for (const each of ["#seat-4 .seat", "[data-card='1']"]) document.querySelector(each).click();
    const began = performance.now();
    document.querySelector("#save").click();
    await new Promise((done) => document.addEventListener("answered", done));
    return performance.now() - began;
}"""


def screen(page, address):
    assert page.goto(address).ok
    return page.evaluate(LOADED)


def spread(what, times, most):
    report(what, median(times), "ms", most, f"worst of {len(times)}: {max(times):.0f} ms")


def install(browser, folder):
    """Gives the site's address, and the path of a table with a past."""
    store = Store(folder / "data")
    export = export_table(store, build(store, PAST_GAMES))
    with StaticHost(folder / "host") as host:
        context = chromium.launch_with_profile(browser, folder / "profile")
        page = Framed(context.new_page(), host.url).start("/import")
        report("first download", host.bytes_sent / 1e6, "MB", 15)
    page.set_input_files("#file", {"name": "a.json", "mimeType": "", "buffer": export})
    began = time.perf_counter()
    page.click(".actions .primary", timeout=120_000)
    page.wait_for_selector("#board", timeout=120_000)
    report(f"importing {PAST_GAMES} games", time.perf_counter() - began, "s")
    table = page.url.removeprefix(host.url[:-1])
    context.close()
    return host.url, table


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        site, table = install(browser, Path(folder))
        starts, context = [], None
        for _ in range(5):
            if context:
                context.close()
            context = chromium.launch_with_profile(browser, Path(folder, "profile"))
            page = Framed(context.new_page(), site).start(table)
            starts.append((page.tab.evaluate(SHOWN), page.evaluate(USABLE)))
        shown, usable = zip(*starts, strict=True)
        spread("cold start: something shown", shown, 1000)
        spread("cold start: the scoreboard is usable", usable, 5000)

        spread("a round is stored", [page.evaluate(SAVED) for _ in range(10)], 300)
        for visit, times in (("first", 1), ("later", 3)):
            took = {s: median(screen(page, table + s) for _ in range(times)) for s in SCREENS}
            slowest = max(took, key=took.get)
            note = f"{slowest or 'scoreboard'}; median {median(took.values()):.0f} ms"
            report(f"slowest of {len(took)} screens, {visit} visit", took[slowest], "ms", 300, note)

        devtools, woken = context.new_cdp_session(page.tab), []
        devtools.send("ServiceWorker.enable")
        for _ in range(5):
            devtools.send("ServiceWorker.stopAllWorkers")
            woken.append(screen(page, table))
        spread("a screen after the service worker was stopped", woken, 500)

        asked = (f"{site}{table[1:]}/ask?{urlencode({'q': q})}" for q in ("who deals", *QUESTIONS))
        loading, *answers = (page.evaluate(FETCHED, address) for address in asked)
        report("the first question, which loads Ask", loading, "ms")
        spread("a question", answers, 600)
        context.close()


if __name__ == "__main__":
    main()
