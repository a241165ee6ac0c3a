"""The browser is killed at random moments while rounds are being saved."""

import json
import os
import random
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.browser import chromium
from tests.browser.thumb import all_sent
from tests.pocket.framed import Framed

pytestmark = pytest.mark.slow
KILLS = 5
# Scores on the pad without a pause. Each round has its own total, and is reported once the outbox
# has let go of it.
SCORING = """async (points) => {
    const tap = (selector) => document.querySelector(selector).click();
    const waits = () => Object.keys(localStorage).some((key) => key.startsWith("command:"));
    for (; ; points += 1) {
        tap(`#seat-${1 + points % 4} .seat`);
        tap("[data-set-mode=total]");
        for (const _ of "999") tap("[data-digit=back]");
        for (const digit of `${points}`) tap(`[data-digit="${digit}"]`);
        tap("#save");
        if (!waits()) throw new Error(document.body.innerText);
        while (waits()) await new Promise((go) => setTimeout(go, 1));
        console.log(`saved ${points}`);
    }
}"""


def kill(context):
    """Every process of this browser, as a flat battery would."""
    devtools = context.browser.new_browser_cdp_session()
    for process in devtools.send("SystemInfo.getProcessInfo")["processInfo"]:
        with suppress(ProcessLookupError):
            os.kill(process["id"], signal.SIGKILL)
    with suppress(Error):
        context.close()


def test_each_acknowledged_round_is_there_once(browser, static_host, tmp_path):
    luck, acknowledged = random.Random(1), []

    def open_phone(path=""):
        context = chromium.launch_with_profile(browser, tmp_path / "profile")
        context.on("console", lambda m: m.text[:6] == "saved " and acknowledged.append(m.text[6:]))
        return Framed(context.new_page(), static_host.url).start(path)

    page = open_phone()
    table = chromium.start_game(page, target=9999).removeprefix(page.site_path)
    page.context.close()
    static_host.stop()
    for life in range(KILLS):
        page, before = open_phone(table), len(acknowledged)
        all_sent(page)
        page.evaluate(f"void ({SCORING})({100 + 40 * life})")
        while len(acknowledged) < before + 2:
            page.tab.wait_for_event("console")
        page.wait_for_timeout(luck.uniform(0, 600))
        kill(page.context)

    page = open_phone(table)
    all_sent(page)
    export = page.evaluate("(at) => fetch(at).then((got) => got.text())", f"{page.url}/export.json")
    page.context.close()
    [game] = json.loads(export)["games"]
    rounds = [entry for entry in game["entries"] if entry["type"] == "round-scored"]
    stored = [str(entry["data"]["result"]["pile"]["points"]) for entry in rounds]
    assert len(stored) == len(set(stored))
    assert set(acknowledged) <= set(stored)
