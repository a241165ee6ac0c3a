"""Evenings on two or three phones, with a network that drops and screens left open.

The scorekeeper knows which rounds were really played, what was tapped and what each screen showed.
Round 7 is worth 70-something however a phone miscounts it, so it can be told on any screen. People
answer a clash truthfully, by what is on it. At the end each round is on a sheet exactly once.

`BROWSER_EVENINGS=40 make test-all ARGS="-k random_evenings"` plays more.
"""

import os
import random
from collections import Counter, defaultdict

import pytest
from playwright.sync_api import expect

from referee import photo
from tests.browser.chromium import post
from tests.browser.player import Player, points_in
from tests.browser.thumb import seat_phones, totals, until, waiting

NAMES = ("Ana", "Ben", "Cy")
WAYS_TO_WIN = [
    {"scoring": "winner", "target": 150},
    {"scoring": "winner", "target": "none", "round_limit": 4},
    {"scoring": "lowest", "target": 250},
    {"scoring": "winner", "target": "none"},
]
ACTIONS = {"play": 9, "count_together": 2, "correct": 4, "undo": 2, "answer": 5}
ACTIONS |= {"drop_out": 4, "come_back": 4, "rename": 1, "new_game": 0.6, "reload": 1}


class Evening:
    player = Player

    def __init__(self, new_phone, seed):
        self.luck, self.diary = random.Random(seed), []
        count, rules = self.luck.choice([2, 2, 3]), self.luck.choice(WAYS_TO_WIN)
        self.table, pages = seat_phones(new_phone, count, ", ".join(NAMES), rules)
        self.phones = [self.player(page) for page in pages]
        # By real round: who won it, the points that anyone gave it, and whether it must be kept.
        self.winners, self.counts, self.owed = {}, defaultdict(set), set()
        # The rounds that each phone has taken, and not been seen to send.
        self.unsent = {phone: set() for phone in self.phones}

    def act(self):
        [action] = self.luck.choices(list(ACTIONS), list(ACTIONS.values()))
        phone = self.luck.choice(self.phones)
        self.diary.append(f"{action} on {self.phones.index(phone)}")
        getattr(self, action)(phone)
        self.let_the_network_work()

    def let_the_network_work(self):
        online = [phone for phone in self.phones if phone.is_online]
        for _ in range(2):
            for phone in online:
                until(phone.page, lambda p=phone: not waiting(p.page) or p.is_asked())
            self.phones[0].page.wait_for_timeout(60)
        for phone in online:
            if not waiting(phone.page):
                self.unsent[phone].clear()

    def is_free(self, phone):
        return phone.is_online and not waiting(phone.page)

    def miscount(self, number):
        points = number * 10 + self.luck.choice([4, 4, 5, 6])
        self.counts[number].add(points)
        return points

    def way_in(self, phone):
        needs_the_server = ["type", *["photo"] * photo.available()] if phone.is_online else []
        return self.luck.choice(["total", "total", "cards", *needs_the_server])

    def fill_in(self, phone, points):
        hands = phone.hands()
        if "pile" in hands and self.luck.random() < 0.7:
            phone.enter("pile", points, self.way_in(phone))
        else:
            for hand, part in zip(hands[-2:], (points - 1, 1), strict=True):
                phone.enter(hand, part, self.way_in(phone))
        phone.save(points)

    def can_score(self, phone):
        if phone.question:
            return False
        phone.back_to_the_board()
        if phone.sees("[data-does=again]"):
            phone.tap("[data-does=again]")
            self.let_the_network_work()
            phone.back_to_the_board()
        return phone.sees(".seat[data-winner]:not(:disabled)")

    def new_round(self):
        number = len(self.winners) + 1
        self.winners[number] = self.luck.choice(NAMES)
        self.owed.add(number)
        return number

    def play(self, phone):
        """Sometimes two people enter it, neither knowing of the other."""
        both = [phone, *self.luck.sample(self.phones, self.luck.choice([0, 1, 1]))]
        if not (phones := [each for each in dict.fromkeys(both) if self.can_score(each)]):
            return
        number = self.new_round()
        for each in phones:
            each.back_to_the_board()
            each.open_pad(self.winners[number])
        for each in phones:
            points = self.miscount(number)
            self.diary.append(f"  {self.phones.index(each)} saves {self.winners[number]} {points}")
            self.fill_in(each, points)
            self.unsent[each].add(number)
            self.let_the_network_work()

    def count_together(self, _):
        first, second = self.luck.sample(self.phones, 2)
        if not all(self.can_score(each) and self.is_free(each) for each in (first, second)):
            return
        number = self.new_round()
        self.winners[number] = "Cy"
        for each in (first, second):
            each.open_pad("Cy")
        first.enter("1", 1, "total")
        first.save()
        expect(second.page.locator('[data-pick="1"] .tick')).to_be_visible()
        points = self.miscount(number)
        second.enter("2", points - 1, "total")
        if is_cut_off := self.luck.random() < 0.5:
            second.set_online(False)
        second.save(points)
        self.unsent[second].add(number)
        if is_cut_off:
            first.tap(".counting .primary")
            first.enter("2", self.miscount(number) - 1, "total")
            first.save()

    def last_round(self, phone):
        """The round that the scoreboard offers to edit or undo."""
        if phone.question or not self.is_free(phone):
            return None
        phone.back_to_the_board()
        return phone.sees(".last a") and points_in(phone.page.inner_text(".last p")) // 10

    def correct(self, phone):
        if number := self.last_round(phone):
            phone.page.click(".last a")
            expect(phone.page.locator("#save")).to_be_visible()
            self.fill_in(phone, points := self.miscount(number))
            self.diary.append(f"  to {points}")
            self.let_the_network_work()
            assert points in [each for _, each, _ in self.rounds_on_the_sheets(phone)]

    def undo(self, phone):
        number = self.last_round(phone)
        if number and "corrected" not in phone.page.inner_text(".last p"):
            self.diary.append(f"  round {number}")
            with phone.page.expect_navigation():
                phone.page.click(".last button:text('Undo')")
            # Another phone's count of it still stands.
            if not any(number in unsent for unsent in self.unsent.values()):
                self.owed.discard(number)

    def answer(self, phone):
        """A person reads the question at one moment, and comes back to it at another."""
        had_read, phone.question = phone.question, None
        if not (phone.is_online and phone.is_asked()):
            return
        asked = phone.read_the_question()
        if asked != had_read or not asked.ways:
            phone.question = asked if asked.ways else None
            return
        way = self.truthful_way(asked)
        self.diary.append(f"  {way} for {asked}")
        # A screen that has just changed takes no tap.
        phone.page.wait_for_timeout(700)
        phone.answer(way)
        until(phone.page, lambda: not phone.is_asked() or phone.read_the_question() != asked)
        if asked.mine and way in ("same", "drop", "replace", "join"):
            self.unsent[phone].discard(asked.mine // 10)

    def truthful_way(self, asked):
        if asked.mine is None:
            # A rematch that the table has overtaken. Its rounds are then asked about one by one.
            return "drop"
        number = asked.mine // 10
        if asked.beside and asked.beside // 10 == number:
            return self.luck.choice([w for w in ("same", "replace", "join") if w in asked.ways])
        if number in [points // 10 for points in asked.others]:
            return "drop"
        keeps = ["add", "move", "again", "earlier"]
        if asked.beside and asked.beside // 10 > number:
            keeps.insert(0, "earlier")
        ways = [way for way in keeps if way in asked.ways]
        assert ways, asked
        return ways[0]

    def drop_out(self, phone):
        phone.set_online(False)

    def come_back(self, _):
        for phone in self.phones:
            if not phone.is_online and self.luck.random() < 0.8:
                phone.set_online(True)

    def reload(self, phone):
        if phone.is_online:
            phone.question = None
            phone.page.goto(self.table)

    def rename(self, phone):
        seat = self.luck.randrange(len(NAMES))
        if self.is_free(phone):
            name = f"{NAMES[seat]} {len(self.diary)}"
            post(phone.page, f"{self.table}/seats/{seat + 1}", name=name, same_person="yes")

    def new_game(self, phone):
        if self.is_free(phone):
            names = ", ".join(self.read(phone, "/seats", ".seating b"))
            post(phone.page, f"{self.table}/new", players=names, **self.luck.choice(WAYS_TO_WIN))

    def read(self, phone, path, selector, part="each.textContent"):
        """From a page, without leaving the one that is open."""
        return phone.page.evaluate(
            f"""async ([address, selector]) => {{
                const answer = await fetch(address);
                const page = new DOMParser().parseFromString(await answer.text(), "text/html");
                return answer.ok ? [...page.querySelectorAll(selector)].map((each) => {part}) : null;
            }}""",
            [self.table + path, selector],
        )

    def rounds_on_the_sheets(self, phone):
        """Each with its winner, its points, and whether it counts."""
        cells = """[each.className, [...each.cells].slice(1)
            .map((cell) => (cell.querySelector("b") ?? cell).textContent.trim())]"""
        found, game = [], 1
        while (
            rows := self.read(phone, f"/sheet?game={game}", "#sheet tr:not(.remark)", cells)
        ) is not None:
            for state, gains in rows[1:-1]:
                # Where points are bad, the winner is the one who got none.
                scored = dict(zip(rows[0][1], gains, strict=True))
                winner = min(
                    (name for name in scored if scored[name]), key=lambda n: int(scored[n])
                )
                found.append((winner.split()[0], points_in("".join(gains)), state != "uncounted"))
            game += 1
        return found

    def go_home(self):
        for phone in self.phones:
            phone.set_online(True)
        for _ in range(80):
            self.let_the_network_work()
            if not (asked := [phone for phone in self.phones if waiting(phone.page)]):
                break
            self.answer(asked[0])
        rounds = self.rounds_on_the_sheets(self.phones[0])
        counted = Counter(points // 10 for _, points, counts in rounds if counts)
        assert [number for number in counted if counted[number] > 1] == [], "doubled"
        assert self.owed - {points // 10 for _, points, _ in rounds} == set(), "lost"
        for winner, points, _ in rounds:
            assert (winner, points in self.counts[points // 10]) == (
                self.winners[points // 10],
                True,
            )
        for phone in self.phones:
            phone.back_to_the_board()
            expect(totals(phone.page)).to_have_text(self.read(phone, "", ".seat .total"))


def play(evening, steps):
    try:
        for _ in range(steps):
            evening.act()
        evening.go_home()
    finally:
        print("\n".join(evening.diary))
    assert len(evening.winners) > steps / 12


@pytest.mark.main_path
def test_a_short_evening(new_phone):
    play(Evening(new_phone, 0), 30)


@pytest.mark.parametrize("seed", range(1, int(os.environ.get("BROWSER_EVENINGS", "3")) + 1))
def test_a_long_evening(new_phone, seed):
    play(Evening(new_phone, seed), 70)
