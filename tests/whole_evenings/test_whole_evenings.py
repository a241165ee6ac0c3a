"""Whole evenings, played only through the pages, in orders that nobody planned.

Every new action joins this test. `EVENINGS=300 EVENINGS_SEED=7 make test-all ARGS="-k evenings"`
plays longer and otherwise.
"""

import itertools
import os
import random
import re
from ipaddress import ip_address
from urllib.parse import urljoin

import pytest
from hypothesis import Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests import spreadsheets
from tests.driver import Phone
from tests.evenings import upload
from tests.whole_evenings import ledger
from tests.whole_evenings.paper import BOXES, WITH_CARDS, Note, Paper

EVENINGS = int(os.environ.get("EVENINGS", "20"))
SEED = int(os.environ.get("EVENINGS_SEED", "1"))
STEPS = 35
PAGES = ["/sheet", "/history", "/agreement", "/seats", "/table", "/table/more", "/games"]
PAGES += ["/records", "/records?when=tonight", "/screen", "/invite", "/referee", "/score", "/host"]
PAGES += ["/records/screen", "/records?from=2020-06-01"]
PLAY_RULES = {
    "stacking": ["off", "same", "up", "any"],
    "uno_penalty": ["0", "2", "4"],
    "victim_plays": ["no", "yes"],
    "last_card_stack": ["ends", "plays-out"],
    "drawn_card": ["play", "wait"],
    "misplay_penalty": ["0", "2"],
}
# How often each is done. Hypothesis alone would keep to a few of them in any one evening.
ACTIONS = {
    **{"score": 9, "score_from_the_queue": 4, "count_together": 2, "correct": 4, "delete": 1},
    **{"undo": 4, "redo": 3, "amend": 4, "settle_waiting": 1, "play_differently": 1, "dispute": 4},
    **{"adjust": 2, "come_or_go": 4, "join": 2, "rename": 1, "reseat": 1, "pick_dealer": 1},
    **{"set_handicap": 1, "finish": 1, "decide": 3, "discard": 0.5, "play_again": 4},
    **{"new_game": 0.5, "switch_language": 1, "name_the_table": 0.5, "wander": 2},
    **{"tap_places": 4, "delete_head_start": 2, "change_the_rules": 1.5},
    **{"add_past_game": 1.5, "import_rows": 2, "undo_import": 1.5, "give_a_date": 1},
}
NAMES = ("Ana", "Пётр", "דן", "O'Hé")


class Evening(RuleBasedStateMachine):
    app = None
    # How often each action changed a game, over all evenings.
    done = None
    # One address may make only so many tables.
    addresses = (str(ip_address("127.1.0.0") + n) for n in itertools.count())

    @initialize(number=st.integers(0, 2**32))
    def sit_down(self, number):
        self.phone = Phone(self.app, address=next(self.addresses))
        self.names = (f"{stem}{n}x" for n in itertools.count() for stem in NAMES)
        self.step, self.number = 0, number
        self.luck = random.Random(f"{SEED}/{number}")
        # A spreadsheet that grows, and each thing added: a past game, or the rows up to one.
        self.rows, self.added = [], []
        self.new_game()

    @rule(choice=st.integers(0, 2**16))
    def act(self, choice):
        self.step += 1
        self.luck = random.Random(f"{SEED}/{self.number}/{self.step}/{choice}")
        for _ in range(5):
            [action] = self.luck.choices(list(ACTIONS), list(ACTIONS.values()))
            if getattr(self, action)() is not False:
                self.done[action] += 1
                return

    # Looking

    @property
    def paper(self):
        return Paper(self.seats, self.rules, self.notes)

    def open(self, path=""):
        page = self.phone.open(self.phone.table + path)
        assert page.status == 200, (path, page.status, page.errors)
        return page

    def send(self, page, selector, fields=None):
        """Press a button, found in a way that holds in any language. None if there is none."""
        button = page.html.select_one(selector)
        answer = button and page.submit(button, fields)
        assert not answer or answer.status in (200, 409, 422), (selector, answer.status)
        return answer

    def write(self, answer, kind, must=False, **facts):
        """Note down what was asked for, if the history says that it was done."""
        lines = len(self.open("/history").html.select("li[id^=entry-]"))
        note(f"{lines}: {kind} {facts} {answer and answer.errors}")
        is_new, self.lines = lines > self.lines, lines
        assert is_new or not must, (kind, facts, answer.status, answer.errors)
        assert not is_new or answer.status == 200
        if is_new:
            self.notes[lines] = Note(kind, facts)
        return is_new

    @invariant()
    def the_app_agrees_with_the_paper(self):
        paper, scores, board = self.paper, self.phone.scores(), self.open()
        assert scores["players"] == [{"name": s.name, "total": paper.total(s)} for s in paper.seats]
        assert (scores["rounds"], scores["winners"]) == (paper.played, paper.winners)
        if paper.in_play and paper.playing:
            assert board.all("#board li:has(.badge) .name") == [paper.dealer.name]
        self.open(self.luck.choice(PAGES))

    @invariant()
    def rulings_read_as_they_were_given(self):
        standing = [line for line in self.rulings if not self.notes[line].undone]
        if standing:
            line = self.luck.choice(standing)
            sheet = self.open("/sheet")
            link = sheet.html.select_one(f"a.ruling[href$='/{line}']")["href"]
            assert self.verdict(self.phone.open(f"{link}?lang=en")) == self.rulings[line]

    @invariant()
    def an_export_gives_the_same_sheet(self):
        if self.step % 7 == 0 or "EVENINGS" in os.environ:
            other = Phone(self.app, address=next(self.addresses))
            exported = self.phone.client.get(f"{self.phone.table}/export.json").data
            assert upload(other, exported).status == 200
            sheets = [
                p.open(f"{p.table}/sheet?lang=en").all("main > div") for p in (self.phone, other)
            ]
            assert sheets[0] == sheets[1]
            assert other.scores() == self.phone.scores()

    @invariant()
    def past_games_add_up(self):
        first, last = sorted(self.a_date() for _ in range(2)) if self.step % 2 else ("", "")
        players = self.phone.json(f"{self.phone.table}/records", **{"from": first, "to": last})
        shown = {
            each["name"]: (each["games"], each["wins"], each["beaten"])
            for each in players["players"]
            if each["name"] in ledger.OLD_FRIENDS
        }
        assert shown == ledger.standings(self.past_games(), first, last or "9999")

    def verdict(self, page):
        """A recorded one keeps the names of its moment, whoever is renamed later."""
        text = " | ".join(page.all(".verdict, .reason"))
        return re.sub("[\u2068\u2069]", "", text)

    # Starting

    def begin(self, seats, rules):
        self.seats, self.rules, self.notes, self.lines, self.rulings = seats, rules, {}, 1, {}
        note(f"A game for {seats} by {rules}")

    def new_game(self):
        luck = self.luck
        deck = luck.choice(list(BOXES))
        skip, most, usual = BOXES[deck]
        scoring = luck.choice([*WITH_CARDS * 2 * bool(skip), "wins", "places", "single"])
        packs = 2 if skip and luck.random() < 0.15 else 1
        count = most + 2 if packs > 1 else luck.randint(2, min(most, 5))
        teams = count % 2 == 0 and count > 2 and scoring != "places" and luck.random() < 0.4
        scale = 40 if scoring in WITH_CARDS else 1
        target = luck.choice([None, 3 * scale, 4 * scale, usual if scale > 1 else 5])
        limit = luck.choice([0, 0, 0, 2, 5])
        seats = [(next(self.names), luck.choice([0, 0, 0, scale]), 0) for _ in range(count)]
        seats = [(name, 0, 0) for name, *_ in seats] if teams else seats
        fields = {"players": ", ".join(name for name, *_ in seats), "deck": deck, "packs": packs}
        fields |= {"scoring": scoring, "target": target or "none", "round_limit": limit}
        fields |= {"teams": "yes" if teams else "no", "value-skip": "", "no_target": ""}
        fields |= {f"head_start-{at}": start for at, (_, start, _) in enumerate(seats, 1)}
        fields |= {"box": luck.choice(["", "Our box"])} if deck in ("themed", "other") else {}
        fields |= {"excused-1": luck.choice(["", "y"]), "hand_size-2": luck.choice(["", "4"])}
        form = self.phone.open(f"{self.phone.table or ''}/new")
        page = self.send(form, ".actions .primary", fields)
        assert page.status == 200, (fields, page.errors)
        self.phone.table, self.deck = page.path, deck
        rules = {"scoring": scoring, "target": target, "round_limit": limit, "teams": teams}
        self.begin(seats, rules | {"skip": skip})

    def change_the_rules(self):
        """On the form's own controls, which start from the rules of the game before."""
        if self.deck == "other":
            # Its own ending counts cards, which the paper does not know.
            return False
        luck, rules = self.luck, dict(self.paper.next_rules)
        skip, _, usual = BOXES[self.deck]
        plain = {"scoring": "winner" if skip else "wins", "target": usual or 3, "round_limit": 0}
        names = [next(self.names) for _ in range(4)]
        form, fields = self.open("/new"), {"players": ", ".join(names)}
        for _ in range(luck.randint(1, 2)):
            ways = [*WITH_CARDS * bool(skip), "wins", *["places"] * (not rules["teams"])]
            way, count = luck.choice(ways), luck.randint(2, 4)
            tap = luck.choice(["preset:box", "preset:kids", "drop:ending", *["again"] * 4])
            if tap == "preset:box":
                rules |= plain | {"skip": skip, "teams": False}
            elif tap == "preset:kids":
                rules |= {"scoring": "wins", "target": 3, "round_limit": 0}
            elif tap == "drop:ending":
                rules |= plain
            elif luck.random() < 0.5:
                fields |= {"scoring": "rounds", "counts-rounds": way, "round_limit-rounds": count}
                fields |= {"target-rounds": ""}
                rules |= {"scoring": way, "target": None, "round_limit": count}
            else:
                target = count * (40 if way in WITH_CARDS else 1)
                fields |= {"scoring": way, f"target-{way}": target}
                rules |= {"scoring": way, "target": target, "round_limit": 0}
            form, fields = self.send(form, "button[data-main]", fields | {"redraw": tap}), {}
        page = self.send(form, ".actions .primary")
        assert page.path == self.phone.table, page.errors
        return self.begin([(name, 0, 0) for name in names], rules)

    def play_again(self):
        paper = self.paper
        if not (page := self.send(self.open(), "[action*='/rematch'] button")):
            return False
        if page.path.endswith("/new"):
            return self.new_game()
        here = {seat.name: seat for seat in paper.seats if not seat.goes_home}
        names = [player["name"] for player in self.phone.scores()["players"]]
        assert (sorted if paper.rules["teams"] else list)(here) == (
            sorted(names) if paper.rules["teams"] else names
        )
        return self.begin([(name, here[name].head_start, 0) for name in names], paper.next_rules)

    # Rounds

    def a_round(self, dealt_in, by_hand=False):
        """What the paper notes of a random round among these players."""
        luck, paper = self.luck, self.paper
        winner = paper.seat(luck.choice(dealt_in))
        others = [player for player in dealt_in if paper.seat(player).team != winner.team]
        if paper.rules["scoring"] == "places":
            order = luck.sample(dealt_in, len(dealt_in))
            return {"winner": order[0], "hands": {}, "order": order}
        if paper.rules["scoring"] not in WITH_CARDS:
            return {"winner": winner.id, "hands": {}}
        holders = others if by_hand or paper.low or luck.random() < 0.4 else [0]
        # No more Skips or points than one deck holds.
        hands = {
            player: (luck.randint(0, 1) * (at < 6), luck.choice([0, 10, 20, 35]))
            for at, player in enumerate(holders)
        }
        if self.deck == "no-mercy" and holders[1:] and luck.random() < 0.2:
            hands[holders[0]] = None
        return {"winner": winner.id, "hands": hands}

    def as_fields(self, form, winner, hands, order=()):
        seats = {seat.id: at for at, seat in enumerate(self.paper.seats, 1)}
        inputs = form.html.select("#round [name^=cards], #round [name^=out-]")
        fields = {control["name"]: "" for control in inputs}
        if order:
            return {"order": ",".join(str(seats[player]) for player in order)}
        skip = "wild-skip" if self.deck == "all-wild" else "skip"
        for player, hand in hands.items():
            end = f"-{seats[player]}" if player else ""
            if not hand:
                fields[f"out{end}"] = "y"
            elif self.luck.random() < 0.5:
                fields[f"taps{end}"] = ",".join([skip] * hand[0] + [f"={hand[1]}"])
            else:
                words = [self.luck.choice(["skip", "пропуск"])] * hand[0]
                fields[f"cards{end}"] = ", ".join([*words, f"{hand[1]} points"])
        return fields | {"winner": seats[winner]}

    def dealt_in(self):
        paper = self.paper
        can_play = paper.in_play and len({seat.team for seat in paper.playing}) > 1
        return [seat.id for seat in paper.playing] if can_play else []

    def score(self):
        if not (players := self.dealt_in()):
            return False
        played, form = self.a_round(players), self.open("/score")
        fields = self.as_fields(form, **played)
        for _ in range(self.luck.choice([1, 1, 2])):
            answer = self.send(form, "#round #save", fields)
        return self.write(answer, "round", must=True, **played)

    def count_together(self):
        if not (players := self.dealt_in()) or self.paper.rules["scoring"] not in WITH_CARDS:
            return False
        played, form = self.a_round(players, by_hand=True), self.open("/score")
        for player, hand in played["hands"].items():
            fields = self.as_fields(form, played["winner"], {player: hand})
            answer = self.send(form, "#round #save", fields | {"together": "y"})
        return self.write(answer, "round", must=True, **played)

    def tap_places(self):
        """As phones share their taps, each with the order so far."""
        if not (players := self.dealt_in()) or self.paper.rules["scoring"] != "places":
            return False
        played, board = self.a_round(players), self.open()
        seats = []
        for player in played["order"][:-1]:
            seats.append(str(board.state["seats"].split(",").index(str(player)) + 1))
            tap = self.phone.command(board, "hand", order=",".join(seats))
            assert not self.phone.send(tap).waiting
        return self.write(board, "round", must=True, **played)

    def score_from_the_queue(self):
        """As the scoreboard's script sends a round, and again if it missed the answer."""
        if not (players := self.dealt_in()):
            return False
        played, board = self.a_round(players), self.open()
        fields = self.as_fields(board, **played) | {
            "seats": ",".join(str(s.id) for s in self.paper.seats)
        }
        command = self.phone.command(board, **fields)
        for _ in range(self.luck.choice([1, 2])):
            assert not self.phone.send(command).waiting
        return self.write(board, "round", must=True, **played)

    def saved_round(self):
        links = self.open("/sheet").html.select("#sheet th a")
        link = links and self.luck.choice(links)["href"]
        return (int(link.rpartition("/")[2]), self.phone.open(link)) if links else (None, None)

    def correct(self):
        line, form = self.saved_round()
        if not line or len({self.paper.seat(p).team for p in self.paper.rounds[line]}) < 2:
            return False
        played = self.a_round(self.paper.rounds[line], by_hand=True)
        answer = self.send(form, "#round #save", self.as_fields(form, **played))
        return self.write(answer, "correct", line=line, to=played)

    def delete(self):
        line, form = self.saved_round()
        answer = line and self.send(form, "#round [form=delete]")
        return bool(line) and self.write(answer, "delete", must=True, line=line)

    def undo(self, way="undo"):
        page = self.open(self.luck.choice(["", "/sheet", "/seats"]))
        if not (form := page.html.select_one(f"[action*='/{way}/']")):
            return False
        line = int(re.search(rf"/{way}/(\d+)", form["action"])[1])
        in_force = [n for n, each in self.notes.items() if not each.undone and each.kind != "other"]
        assert way == "redo" or line >= max(in_force, default=0)
        self.write(self.send(page, f"[action*='/{way}/'] button"), "other", must=True, of=line)
        self.notes[line].undone = way == "undo"
        return True

    def redo(self):
        return self.undo("redo")

    def adjust(self):
        paper, luck = self.paper, self.luck
        if paper.discarded:
            return False
        points = luck.choice([1, 2]) * (30 if paper.rules["scoring"] in WITH_CARDS else 1)
        seat, sign = luck.choice(paper.seats), luck.choice(["plus", "minus"])
        fields = {"player": seat.id, "points": points, "sign": sign, "reason": "=1+1 <b>"}
        answer = self.send(self.open("/adjust"), ".actions .primary", fields)
        points = points if sign == "plus" else -points
        return self.write(answer, "adjust", player=seat.id, points=points)

    # Rules

    def amend(self):
        luck, paper = self.luck, self.paper
        scale = 40 if paper.rules["scoring"] in WITH_CARDS else 1
        key = luck.choice(
            ["skip", "skip", "target", "round_limit", *PLAY_RULES][scale == 1 and 2 :]
        )
        values = {
            "skip": [5, 25, 70],
            "target": [None, 2 * scale, 9 * scale],
            "round_limit": [0, 3],
        }
        value, now = luck.choice((values | PLAY_RULES)[key]), luck.random() < 0.5
        skip = "value-wild-skip" if self.deck == "all-wild" else "value-skip"
        fields = {skip if key == "skip" else key: "none" if value is None else value}
        fields |= {"no_target": ""} if key == "target" else {}
        form = self.open("/agreement/amend")
        if key == "target" and form.html.select_one("[data-text=running][selected]"):
            fields["scoring"] = paper.rules["scoring"]
        answer = self.send(form, ".actions .primary", fields | {"when": "now" if now else "next"})
        if paper.next_rules.get(key, self.chosen(form, key)) == value:
            return self.write(answer, "settle_waiting", start=True)
        return self.write(answer, "amend", now=now, **{key: value})

    def chosen(self, form, key):
        radio = form.html.select_one(f"[name={key}][checked]")
        return radio["data-text"] if radio else self.paper.next_rules.get(key)

    def settle_waiting(self):
        what = self.luck.choice(["start", "drop"])
        answer = self.send(self.open("/agreement"), f"[action*='/waiting/{what}'] button")
        return bool(answer) and self.write(answer, "settle_waiting", start=what == "start")

    def play_differently(self):
        page = self.open("/referee/missed-uno?called=never&next=waiting")
        buttons = page.html.select(".differently [name=rule][aria-pressed=false]")
        if not buttons:
            return False
        button = self.luck.choice(buttons)
        key, _, value = button["value"].partition("=")
        return self.write(page.submit(button), "amend", now=True, **{key: value})

    def dispute(self):
        """Any way from the Referee tab to a verdict, which is then recorded."""
        page = self.open("/referee")
        for _ in range(12):
            if page.html.select_one("[action*='/record'], #verdict") and self.luck.random() < 0.6:
                break
            links = page.html.select(f"main a[href^='{self.phone.table}/referee/']")
            if not links:
                break
            page = self.phone.open(self.luck.choice(links)["href"])
            assert page.status in (200, 422), page.url
        if not page.html.select_one("form [name=seen]"):
            return False
        given = self.verdict(self.phone.open(f"{page.url}{'&' if '?' in page.url else '?'}lang=en"))
        if self.luck.random() < 0.3:
            self.switch_language()
        self.write(self.send(page, "form:has([name=seen]) .primary"), "other", must=True)
        self.rulings[self.lines] = given
        return True

    # People

    def on_a_seat(self, selector, fields=None):
        seat = self.luck.choice(self.paper.seats)
        return seat, self.send(self.open(f"/seats/{seat.id}"), selector, fields)

    def come_or_go(self):
        presence = self.luck.choice(["seated", "seated", "seated", "sitting-out", "left"])
        seat, answer = self.on_a_seat(f"[action*='/{presence}?'] button")
        return bool(answer) and self.write(answer, "move", player=seat.id, presence=presence)

    def pick_dealer(self):
        seat, answer = self.on_a_seat("[action*='/deal?'] button")
        return bool(answer) and self.write(answer, "deal", must=True, player=seat.id)

    def set_handicap(self):
        start = 0 if self.rules["teams"] else self.luck.choice([0, 1])
        fields = {"head_start": start, "excused": self.luck.choice(["", "y"]), "hand_size": "5"}
        seat, answer = self.on_a_seat("[action*='/handicap'] button", fields)
        return bool(answer) and self.write(answer, "handicap", player=seat.id, head_start=start)

    def delete_head_start(self):
        if not (forms := self.open("/sheet").html.select("[action*='/head-starts/']")):
            return False
        action = self.luck.choice(forms)["action"]
        answer = self.send(self.open("/sheet"), f"[action='{action}'] button")
        player = int(re.search(r"/head-starts/(\d+)", action)[1])
        return self.write(answer, "end_head_start", not self.paper.uncounted, player=player)

    def rename(self):
        name = next(self.names)
        seat, answer = self.on_a_seat("form:has(#name) button", {"name": name})
        if answer.status == 409:
            answer = self.send(answer, f"[value={self.luck.choice(['yes', 'no'])}]")
        return self.write(answer, "rename", not self.paper.discarded, player=seat.id, name=name)

    def reseat(self):
        order = [seat.id for seat in self.paper.seats]
        at = self.luck.randrange(len(order))
        answer = self.send(self.open("/seats"), f"#player-{order[at]} [action*='/up'] button")
        order[at], order[at - 1] = order[at - 1], order[at]
        return self.write(answer, "reseat", order=order)

    def join(self):
        name, after = next(self.names), self.luck.choice(self.paper.seats).id
        total = 0 if self.rules["teams"] else self.luck.choice([0, 1])
        fields = {"name": name, "after": after, "total": total}
        if not (answer := self.send(self.open("/seats"), "form:has(#after) button", fields)):
            return False
        rows = [row for row in answer.html.select(".seating li") if name in row.get_text()]
        player = int(rows[0]["id"].removeprefix("player-")) if rows else None
        return self.write(answer, "join", player=player, name=name, total=total, after=after)

    # Endings

    def end(self, path, ending, kind):
        answer = self.send(self.open(path), f"[action*='/{ending}?'] button")
        return bool(answer) and self.write(answer, kind, must=True)

    def finish(self):
        return self.end("/table", "finish", "finish")

    def decide(self):
        return self.end("", "decider", "decide")

    def discard(self):
        return self.end("/table/more", "discard", "discard")

    # The table's past

    def a_date(self):
        return f"2020-{self.luck.randint(1, 12):02}-15"

    def past_games(self):
        imported = max((each for each in self.added if isinstance(each, int)), default=0)
        evenings = {}
        for day, points in self.rows[:imported]:
            totals = evenings.setdefault(day, dict.fromkeys(points, 0))
            totals |= {name: totals[name] + points[name] for name in points}
        by_hand = [each for each in self.added if not isinstance(each, int)]
        return by_hand + [(day, ledger.places(totals)) for day, totals in evenings.items()]

    def add_past_game(self):
        luck, day = self.luck, self.a_date()
        names = luck.sample(ledger.OLD_FRIENDS, luck.randint(2, 4))
        totals, low = {name: luck.choice([0, 90, 510]) for name in names}, luck.random() < 0.5
        order = luck.sample(names, len(names))
        seats = [str(names.index(name) + 1) for name in order]
        fields, places = luck.choice(
            [
                ({"totals": ",".join(map(str, totals.values()))}, ledger.places(totals, low)),
                ({"order": ",".join(seats)}, {name: order.index(name) + 1 for name in names}),
                ({"winner": seats[0]}, {name: 1 + (name != order[0]) for name in names}),
            ]
        )
        fields |= {"date": day, "players": ", ".join(names), "wins": "low" if low else "high"}
        assert self.send(self.open("/games/add"), ".actions .primary", fields).status == 200
        self.added.append((day, places))

    def import_rows(self):
        """The same file each time, which may have grown."""
        luck, names = self.luck, ledger.OLD_FRIENDS[:3]
        for _ in range(luck.choice([0, 1, 3]) if self.rows else 2):
            points = dict.fromkeys(names, 0) | {luck.choice(names): luck.choice([10, 20])}
            self.rows.append((max(self.a_date(), *(row[0] for row in self.rows), ""), points))
        rows = [["Date", *names], *([day, *points.values()] for day, points in self.rows)]
        separator = luck.choice(",;\t")
        text = "\n".join(separator.join(map(str, row)) for row in rows)
        spreadsheets.bring(self.phone, luck.choice([text, text.encode()]), self.phone.table)
        if len(self.rows) not in self.added:
            self.added.append(len(self.rows))

    def undo_import(self):
        if not self.send(self.open("/games"), "[action*='/imports/'] button"):
            return False
        self.added.pop()
        return True

    def give_a_date(self):
        fields = {"date": self.luck.choice(["", self.a_date()]), "note": "<i>"}
        answer = self.send(self.open("/games/about"), ".actions .primary", fields)
        assert answer.all("#note") == ["<i>"]

    # What changes no game

    def switch_language(self):
        assert self.phone.open(f"/language/{self.luck.choice(['en', 'ru'])}").status == 200

    def name_the_table(self):
        answer = self.send(self.open("/table/more"), "form:has(#name) button", {"name": "Кухня"})
        assert answer.all("h1") == ["Кухня"]

    def wander(self):
        page = self.open(self.luck.choice(["", *PAGES]))
        for _ in range(4):
            links = [a["href"] for a in page.html.select("a[href]") if "/j/" not in a["href"]]
            page = self.phone.open(urljoin(page.url, self.luck.choice(links or [self.phone.table])))
            assert page.status in (200, 422), page.url
        self.phone.open("/language/en")


@pytest.mark.parametrize(
    ("count", "number"), [(5, SEED), pytest.param(EVENINGS, SEED + 1, marks=pytest.mark.slow)]
)
def test_whole_evenings(app, count, number):
    Evening.app, Evening.done = app, dict.fromkeys(ACTIONS, 0)
    chosen = settings(max_examples=count, stateful_step_count=STEPS, phases=[Phase.generate])
    run_state_machine_as_test(seed(number)(Evening), settings=chosen)
    print(sum(Evening.done.values()), Evening.done)
    assert sum(map(bool, Evening.done.values())) > (0.8 if count > 5 else 0.7) * len(ACTIONS)
