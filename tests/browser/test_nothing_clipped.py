"""Every screen in Russian, with the longest names that a table may have."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import post, start_game
from tests.browser.clipping import clipped
from tests.browser.thumb import all_sent, choose, score
from tests.screens import screens

PHONES = [(360, 640), (390, 844), (320, 568)]
WIDE = [(640, 360), (1280, 720)]
NAMES = [
    "Александра-Виктория Константинопольская",
    "Владислав Ильич",
    "Мия",
    "Вячеслав Святославович Преображенский",
    "Баба Дуся",
    "Маргарита",
    *(f"Евдокия {letter}." for letter in "АБВГДЕЖЗИКЛМНОПРСТ"),
]
HANDICAPS = {
    f"{part}-{seat}": value
    for seat in (1, 2)
    for part, value in (("hand_size", 5), ("excused", "y"))
}


class Looker:
    """Gathers the faults of many screens, so that one run names them all."""

    def __init__(self, page):
        self.page = page
        self.faults = {}

    def look(self, sizes=PHONES):
        for width, height in sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            for fault in clipped(self.page):
                self.faults.setdefault(fault, f"{self.page.url} at {width}x{height}")

    def open(self, address, sizes=PHONES):
        self.page.goto(address)
        self.look(sizes)

    def press(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).dispatch_event("click")
        self.look()


@pytest.fixture
def looker(new_phone):
    return Looker(new_phone(language="ru"))


def deal(page, count, **rules):
    fields = {"players": ", ".join(NAMES[:count]), "packs": 1 + count // 9} | HANDICAPS | rules
    return post(page, "/new", **fields)


def test_nothing_is_clipped_on_any_screen(looker, routed_app):
    page = looker.page
    table = deal(page, 6, round_limit=12, **{"head_start-3": 100})
    for winner, points in ((1, 120), (4, 135), (5, 240), (6, 120)):
        post(page, f"{table}/score", winner=winner, cards=points)
    for address in screens(routed_app, table):
        looker.open(address)
    page.goto(f"{table}/sheet")
    for distance in (20, 45, 999):
        page.locator("#sheet").evaluate("(sheet, by) => sheet.scrollTo(by, 0)", distance)
        looker.look()

    page.goto(f"{table}/score?winner=4")
    looker.press('[data-pick="1"]', '[data-card="wild"]', '[data-card="wild"]')
    for distance in range(0, 400, 40):
        page.locator(".whose").evaluate("(row, by) => row.scrollTo(by, 0)", distance)
        page.evaluate("new Promise(requestAnimationFrame)")
        looker.look(PHONES[:1])
    looker.press("[data-pick=pile]", "[data-set-mode=total]", *['[data-digit="4"]'] * 3)
    expect(page.locator("#save")).to_contain_text("побеждает")
    page.context.set_offline(True)
    looker.press("#save")
    expect(page.locator("#board h1")).to_contain_text(NAMES[3])
    page.context.set_offline(False)
    all_sent(page)
    expect(page.locator(".won")).to_be_visible()
    looker.look()

    for count, teams in ((2, "no"), (4, "yes"), (5, "no"), (7, "no"), (12, "yes"), (24, "no")):
        table = deal(page, count, teams=teams, target=5000)
        post(page, f"{table}/score", winner=2, cards=1020 if count in (5, 24) else 120)
        for address in ("", "/screen", "/sheet"):
            looker.open(table + address, PHONES + WIDE)
    table = deal(page, 3, scoring="places")
    post(page, f"{table}/score", order="1,2,3")
    looker.open(f"{table}/rounds/2")
    expect(page.locator(".order select")).to_have_count(3)
    assert not looker.faults, "\n".join(f"{at}: {fault}" for fault, at in looker.faults.items())


@pytest.mark.parametrize(
    ("address", "part", "style", "fault"),
    [
        ("", ".seat", "height: 30px", "cut above or below"),
        ("/sheet", "#sheet th + th", "min-width: 140px", "half a number"),
        ("/seats", "select", "appearance: auto; width: 60px", "no room"),
    ],
)
def test_clipping_is_found_where_it_is(page, address, part, style, fault):
    table = deal(page, 6)
    post(page, f"{table}/score", winner=4, cards=120)
    page.goto(table + address)
    page.locator(part).first.evaluate("(part, style) => part.style.cssText = style", style)
    assert fault in " ".join(clipped(page))


def test_spacing_grows_with_the_screen(page):
    table = start_game(page)
    post(page, f"{table}/score", winner=1, cards=20)
    neighbors = {
        "": ("#seat-1", "#seat-2"),
        "/score?winner=1": (".switches", ".whose"),
        "/sheet": (".race", "#sheet"),
        "/table": ("main h1", ".menu"),
    }
    for address, parts in neighbors.items():
        page.goto(table + address)
        gaps = []
        for width, height in PHONES[:2]:
            page.set_viewport_size({"width": width, "height": height})
            above, below = (page.locator(part).first.bounding_box() for part in parts)
            gaps.append(below["y"] - above["y"] - above["height"])
        assert gaps[1] >= gaps[0] + 3, address


def test_confetti_never_reaches_the_winner(new_phone):
    page = new_phone(reduced_motion="no-preference")
    table = start_game(page, ", ".join(NAMES[:6]), target=50)
    page.goto(post(page, f"{table}/score", winner=1, cards=60))
    expect(page.locator(".confetti")).to_have_css("overflow", "hidden")
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        confetti, winner = (page.locator(part).bounding_box() for part in (".confetti", ".won h1"))
        assert confetti["y"] + confetti["height"] <= winner["y"]


def test_nothing_is_clipped_in_a_clash_or_in_what_is_told_after_it(looker):
    page = looker.page
    table = deal(page, 6)
    page.goto(table)
    page.route("**/submit", lambda route: route.abort())
    for seat, points in ((1, 120), (4, 135), (2, 20)):
        score(page, seat, points)
    looker.press("#waiting a")
    for winner in (1, 6):
        post(
            page, f"{table}/score", winner=winner, **{"cards-4": "wild wild skip 7 9", "cards-2": 5}
        )
    page.unroute("**/submit")
    expect(page.locator(".clash")).to_be_visible(timeout=10_000)
    looker.look()
    for way in ("replace", "add"):
        choose(page, way)
    all_sent(page)
    expect(page.locator("#news")).to_be_visible()
    looker.look()
    assert not looker.faults, looker.faults
