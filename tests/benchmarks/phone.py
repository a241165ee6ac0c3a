"""A game of 10 players and 30 rounds in Chromium, on a slow phone and slow Wi-Fi."""

import itertools
import tempfile
from collections import defaultdict
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.client import TWELVE_CARDS, Phone
from tests.benchmarks.report import p95, report
from tests.browser import chromium
from tests.server import Server

SLOW_WIFI = {"latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
SLOWER = 4
# Milliseconds that a key is held: as by a finger, and with no time to paint it pressed first.
HELD = (80, 0)
# The page has no loading state: what is first painted is the scoreboard, styled.
FIRST_PAINT = """() => new Promise((done) => new PerformanceObserver((list) => {
  for (const paint of list.getEntriesByName("first-contentful-paint")) done(paint.startTime);
}).observe({ type: "paint", buffered: true }))"""
# A task queued from an animation frame runs once that frame has been painted.
TIME_TAPS = """() => {
  window.taps = [];
  let lifted;
  addEventListener("pointerup", (event) => (lifted = event.timeStamp));
  addEventListener("click", () => requestAnimationFrame(() =>
    setTimeout(() => taps.push(performance.now() - lifted))));
}"""
TIME_SAVE = """() => addEventListener("click", () => (localStorage.pressed = Date.now()), true)"""
TIME_CHANGE = """(heading) => {
  window.changed = new Promise((done, fail) => {
    setTimeout(fail, 15000, "the other phone never changed");
    new MutationObserver(() => {
      if (document.querySelector("h1").textContent !== heading) return;
      requestAnimationFrame(() => setTimeout(() => done(Date.now())));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""


def open_phone(browser, owner, slow=True):
    """A browser that has joined the table and has nothing cached, and its DevTools session."""
    page = chromium.open_phone(browser, owner.port, owner.language)
    pairs = (pair.split("=", 1) for pair in owner.cookies.values())
    site = f"http://{chromium.HOST}"
    page.context.add_cookies([{"name": name, "value": text, "url": site} for name, text in pairs])
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    if slow:
        tools.send("Network.emulateNetworkConditions", {"offline": False} | SLOW_WIFI)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    return page, tools


def first_visit(browser, owner):
    """Milliseconds to a readable scoreboard, and the bytes of this visit and of the next."""
    page, tools = open_phone(browser, owner)
    sizes = []
    tools.on("Network.loadingFinished", lambda load: sizes.append(load["encodedDataLength"]))
    page.goto(owner.table)
    painted = page.evaluate(FIRST_PAINT)
    # Fetched by hand, as a browser with no window may not ask for it.
    page.evaluate("fetch(document.querySelector('[rel=icon]').href).then((icon) => icon.text())")
    page.wait_for_timeout(500)
    first = sum(sizes)
    page.goto(owner.table)
    page.wait_for_timeout(500)
    page.context.close()
    return painted, first, sum(sizes) - first


def tap(page, tools, selector, held=HELD[0]):
    """Milliseconds from the finger lifting to the painted frame."""
    box = page.locator(selector).bounding_box()
    middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    if held:
        tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})
        page.wait_for_timeout(held)
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        page.touchscreen.tap(**middle)
    page.wait_for_timeout(400)
    page.wait_for_function("() => taps.length")
    return page.evaluate("taps.pop()")


def play(browser, host, guest, rounds, slow):
    """Milliseconds for each kind of tap to show, and for each save to show on another phone."""
    scorer, tools = open_phone(browser, host, slow)
    other, others_tools = open_phone(browser, guest, slow)
    times = defaultdict(list)
    for page in (scorer, other):
        page.goto(host.table)
    scorer.evaluate(TIME_TAPS)
    scorer.evaluate(TIME_SAVE)
    # Chromium slows a page by keeping a core busy, which would slow the scorer's page too.
    others_tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    for number in rounds:
        held = HELD[number % len(HELD)]
        times["winner to pad", 150].append(tap(scorer, tools, "#seat-1 .seat"))
        for card in TWELVE_CARDS.split(","):
            shown = tap(scorer, tools, f"[data-card='{card}']", held)
            times[f"a card held for {held} ms to the tray", 50].append(shown)
        expect(scorer.locator("#sum")).to_have_text("128")
        other.evaluate(TIME_CHANGE, f"Round {number + 1}")
        times["Save to board", 150].append(tap(scorer, tools, "#save"))
        pressed = int(scorer.evaluate("localStorage.pressed"))
        times["Save to another phone's board", None].append(other.evaluate("changed") - pressed)
        scorer.wait_for_timeout(1500)
    scorer.context.close()
    other.context.close()
    return times


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        host, guest, russian = Phone(server.port), Phone(server.port), Phone(server.port, "ru")
        host.start()
        guest.join(host)
        russian.join(host)
        numbers = itertools.count(1)
        for number in itertools.islice(numbers, 30):
            host.save(number)
        print(f"Chromium {browser.version}, 400 ms round trip, 400 kbit/s, CPU 4 times slower")
        visits = [first_visit(browser, russian) for _ in range(5)]
        painted, first, again = map(median, zip(*visits, strict=True))
        report("scoreboard readable, cold, in Russian", painted, "ms", 2000)
        report("first visit, with headers", first, "B", 100_000)
        report("next visit", again, "B")
        for slow in (True, False):
            if not slow:
                print("not throttled")
            times = play(browser, host, guest, itertools.islice(numbers, 8), slow)
            for (what, most), each in times.items():
                report(f"{what}, median", median(each), "ms", most, f"p95 {p95(each):.0f} ms")


if __name__ == "__main__":
    main()
