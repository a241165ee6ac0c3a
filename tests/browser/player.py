"""A person with a phone, who reads the screen and taps. It knows nothing of what is stored."""

import re
from dataclasses import dataclass

from playwright.sync_api import expect

from tests.browser.thumb import until

CARDS = {"wild": 50, "wild-draw-four": 50, "skip": 20, "reverse": 20}
COPIES = {50: 4, 20: 8}
PHOTO = {
    "name": "p.gif",
    "mimeType": "image/gif",
    "buffer": bytes.fromhex(
        "47494638396101000100800000000000ffffff2c00000000010001000002024401003b"
    ),
}


@dataclass
class Question:
    """A clash screen. Rounds go by their points."""

    mine: int | None
    # The saved round that it is asked about, and the others on the screen.
    beside: int | None
    others: list[int]
    ways: list[str]
    text: str


def points_in(text):
    return sum(map(int, re.findall(r"\+(\d+)", text)))


def as_cards(points):
    cards = []
    for card, value in CARDS.items():
        copies = min(points // value, COPIES[value])
        cards, points = cards + [card] * copies, points - copies * value
    return [*cards, *["9"] * (points // 9), str(points % 9)]


class Player:
    def __init__(self, page):
        self.page, self.is_online = page, True
        self.question = None

    def tap(self, selector):
        self.page.locator(selector).first.dispatch_event("click")

    def sees(self, selector):
        return self.page.locator(selector).first.is_visible()

    def set_online(self, is_online):
        self.page.context.set_offline(not is_online)
        self.is_online = is_online
        until(self.page, lambda: self.page.evaluate("!offline.hidden") != is_online)

    def open_pad(self, name):
        self.tap(f'.seat[data-winner]:has(.name:text-matches("^{name}"))')
        expect(self.page.locator("#save")).to_be_visible()

    def hands(self):
        return self.page.locator("[data-pick]:visible").evaluate_all(
            "(chips) => chips.map((chip) => chip.dataset.pick)"
        )

    def enter(self, hand, points, way):
        """By any way in. Cards that are in the tray are taken back first, as they would add up."""
        page = self.page
        self.tap(f'[data-pick="{hand}"]')
        self.tap(f"[data-set-mode={'cards' if way == 'photo' else way}]")
        if way == "total":
            for digit in str(points):
                self.tap(f'[data-digit="{digit}"]')
        elif way == "type":
            page.fill("#cards", ", ".join(as_cards(points)).replace("-", " "))
            until(page, lambda: page.locator("#held [role=img]").count())
        elif way == "photo":
            seen = [{"card": card, "x": 0.5, "y": 0.5, "sure": True} for card in as_cards(points)]
            page.route(
                "**/photo", lambda r: r.fulfill(json={"cards": seen, "heap": False}), times=1
            )
            page.set_input_files(".camera input", PHOTO)
            expect(page.locator(".marker")).to_have_count(len(seen))
        else:
            while self.sees("[data-take-back]"):
                self.tap("[data-take-back]")
            for card in as_cards(points):
                self.tap(f'#round [data-card="{card}"]')

    def save(self, shown=None):
        if shown is not None:
            expect(self.page.locator("#sum")).to_have_text(str(shown))
        self.tap("#save")
        expect(self.page.locator("#save")).to_be_hidden()

    def is_asked(self):
        return self.page.evaluate("!waiting.hidden && waiting.textContent.includes('decision')")

    def read_the_question(self):
        self.tap("#waiting a")
        found = self.page.evaluate(
            """() => {
                const all = (part) => [...document.querySelectorAll(`.clash ${part}`)];
                const parts = [".mine .number b", ".theirs h2 b", ".theirs li b", "h1, .error"];
                const texts = parts.map((part) => all(part).map((each) => each.textContent));
                return [...texts, all("[name=way]").map(({ value }) => value)];
            }"""
        )
        mine, beside, others, title, ways = found
        return Question(
            sum(map(int, mine)) if mine else None,
            points_in(beside[0]) if beside else None,
            list(map(points_in, others)),
            ways,
            " ".join(title),
        )

    def answer(self, way):
        self.tap(f".clash [value={way}]")

    def back_to_the_board(self):
        if self.sees("#review"):
            self.page.evaluate("document.querySelector('#review [data-leave]').click()")
