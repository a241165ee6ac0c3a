"""Three phones score through a relay that fails, with reloads and restarts of the server."""

import os
import random
import signal
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect

from referee.store.store import Store
from tests.browser.chromium import start_game
from tests.browser.relay import Relay
from tests.browser.thumb import Thumb, all_sent, seat_phones, totals, until, waiting
from tests.server import Server

SEEDS = range(int(os.environ.get("BAD_WIFI_RUNS", "2")))
ROUNDS = 14


def stored(server, table):
    """The points of each round on the server. No two rounds of a test are worth the same."""
    with closing((store := Store(server.data)).database):
        game = store.games.load(store.games.latest(table.removeprefix("/t/"))).game
    return [sum(line.points.values()) for line in game.rounds]


def reload(page, table):
    """A page that did not arrive whole is asked for again, as a person would."""

    def has_come():
        with suppress(Error):
            page.goto(table, timeout=5000)
            return page.evaluate("document.body.dataset.view") == "board" and page.is_visible("nav")

    until(page, has_come, 60)


def decide(page):
    """Keep every round, if the phone asks."""
    page.evaluate(
        """() => {
            const tap = (selector) => document.querySelector(selector)?.click();
            if (!document.querySelector(".clash")) return;
            tap("#waiting a");
            const has = (way) => document.querySelector(`.clash [value=${way}]`);
            (has("add") ?? has("earlier")).click();
            tap("#review [data-leave]");
        }"""
    )


def score(page, seat, points):
    """In one go, as a clash may bring up its screen at any moment."""
    return page.evaluate(
        """([seat, points]) => {
            const tap = (selector) => document.querySelector(selector).click();
            if (document.body.dataset.view !== "board") return false;
            tap(`#seat-${seat} .seat`);
            if (document.body.dataset.view !== "pad") return false;
            tap("[data-pick=pile]");
            tap("[data-set-mode=total]");
            for (const digit of `${points}`) tap(`[data-digit="${digit}"]`);
            tap("#save");
            return true;
        }""",
        [seat, points],
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_every_round_that_a_phone_took_is_stored_once_or_still_waits(new_phone, tmp_path, seed):
    luck, taken = random.Random(seed), {}
    with Server(tmp_path) as server, Relay(server, seed) as relay:
        table, phones = seat_phones(new_phone, 3, rules={"target": "none"}, port=relay.port)
        relay.is_bad = True
        while len(taken) < ROUNDS:
            page, points, fate = luck.choice(phones), 100 + len(taken), luck.random()
            if fate < 0.07:
                server.stop(luck.choice([signal.SIGTERM, signal.SIGKILL]))
            if score(page, luck.randint(1, 4), points):
                expect(page.locator("#save")).to_be_hidden()
                taken[points] = page
            if fate < 0.07:
                server.start()
            elif fate < 0.3:
                reload(page, table)
            page.wait_for_timeout(luck.choice([0, 100, 1200]))
            decide(luck.choice(phones))
            # A round leaves a phone only after the server has it, so the phones are read first.
            texts = {
                page: " ".join(each["about"]["result"] for each in waiting(page)) for page in phones
            }
            saved = stored(server, table)
            assert len(saved) == len(set(saved))
            lost = [n for n, by in taken.items() if n not in saved and f"+{n}" not in texts[by]]
            assert not lost, (saved, list(texts.values()))

        relay.is_bad = False

        def all_have_arrived():
            for page in phones:
                decide(page)
            return not any(map(waiting, phones))

        until(phones[0], all_have_arrived, 60)
        assert sorted(stored(server, table)) == list(taken)
        for page in phones:
            expect(page.locator("#board h1")).to_have_text(f"Round {ROUNDS + 1}", timeout=30_000)
            assert sum(map(int, totals(page).all_inner_texts())) == sum(taken)
        assert relay.fates.total() > relay.fates["passed"] + relay.fates["delayed"]


@pytest.mark.parametrize("cookie", ["phone", "session"])
def test_an_answer_cut_inside_a_cookie_locks_no_phone_out(new_phone, tmp_path, cookie):
    with Server(tmp_path) as server, Relay(server, 0) as relay:
        page = new_phone(port=relay.port)
        table = start_game(page)
        for number, address in enumerate((table, "/"), 1):
            if cookie == "session":
                # It is sent only to a phone that has none.
                page.context.clear_cookies(name="uno_referee_session")
            relay.cut_after = f"referee_{cookie}=.....".encode()
            with suppress(Error):
                page.goto(address)
            stumps = [kept["path"] for kept in page.context.cookies() if len(kept["value"]) == 5]
            assert ("/" if address == "/" else "/t") in stumps
            relay.cut_after = None
            page.goto(table)
            Thumb(page).round(1, f"{number}")
            all_sent(page)
        assert stored(server, table) == [1, 2]
