"""What each release left waiting on a phone, byte for byte as it kept it."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.chromium import post, start_game
from tests.browser.thumb import Thumb, all_sent, totals


def leave(page, kept):
    stored = {key: json.dumps(value) for key, value in kept.items()}
    page.evaluate("(stored) => Object.assign(localStorage, stored) && 1", stored)
    page.reload()


def test_what_release_1_0_left_waiting_is_sent_but_its_discard_is_not(page):
    table = start_game(page)
    post(page, f"{table}/score", winner=4, taps="=100")
    form = {"csrf_token": "old", "game": 1, "slot": 0, "seats": "1,2,3,4", "side": "light"}
    letters = [
        {"url": f"{table}/score", "body": urlencode(form | {"winner": 4, "taps": "=100"})},
        {"url": f"{table}/score", "body": urlencode(form | {"winner": 2, "cards": "skip 5"})},
        {"url": f"{table}/discard?game=1", "body": "csrf_token=old"},
    ]
    leave(page, {f"outbox:{table}": letters})
    expect(page.locator("#told")).to_contain_text("was not carried out")
    all_sent(page)
    page.reload()
    expect(totals(page)).to_have_text(["0", "25", "0", "100"])


def test_what_release_1_1_left_waiting_is_sent_with_its_rematch_and_its_draft_is_kept(page):
    table = start_game(page, "Ana, Ben, Cy", target=100)

    def kept(place, winner=None, hands=None, **more):
        entry = winner and {
            "entry": {"winner": winner, "side": "light", "hands": hands, "mixed": False}
        }
        old = {"key": f"1-2-{place}", "id": f"1-2-{place}", "place": 1798000000000 + place}
        old |= {"revision": 1, "game": 1, "latest": 1, "slot": 0, "again": [], "saw": []}
        return {f"waiting:{table}:1-2-{place}": old | (entry or {}) | {"text": "A round"} | more}

    again = {"game": 2, "again": ["Ana", "Ben", "Cy"]}
    draft = {"winner": 1, "side": "light", "hands": {"pile": {"taps": ["wild"]}}}
    leave(
        page,
        kept(1, 2, {"1": {"taps": ["skip", "=5"]}, "3": {"taps": ["0"]}}, number=1, revision=2)
        | kept(2, 1, {"pile": {"taps": ["=60"]}}, number=2, revision=2, dropped=True)
        | kept(3, 2, {"pile": {"taps": ["=80"]}}, number=2)
        | kept(4, **again)
        | kept(5, 3, {"pile": {"taps": ["7"]}}, number=1, **again)
        | {f"pad:{table}": {"id": "2/2", "entry": draft}},
    )
    expect(page.locator("#news")).to_contain_text("3 rounds sent")
    expect(totals(page)).to_have_text(["0", "0", "7"])
    assert not page.evaluate(
        "Object.keys(localStorage).filter((key) => /^(waiting|pad):/.test(key))"
    )
    Thumb(page).went_out(1)
    expect(page.locator("#sum")).to_have_text("50")
    page.goto(f"{table}/sheet?game=1")
    expect(page.locator("#sheet td b")).to_have_text(["+25", "+80"])
