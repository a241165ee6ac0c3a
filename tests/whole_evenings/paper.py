"""A scorekeeper with pen and paper, who knows the rules and nothing of the app's code.

A game is a list of notes. After every change they are all read again from the top.
"""

from dataclasses import dataclass, field

# What a Skip is worth, the most players, and the target of each box.
BOXES = {
    "classic": (20, 10, 500),
    "minimalista": (20, 10, 500),
    "modern": (20, 10, 500),
    "flip": (20, 10, 500),
    "all-wild": (50, 10, 500),
    "flex": (20, 8, 500),
    "no-mercy": (20, 6, 1000),
    "minecraft": (20, 10, 500),
    "harry-potter": (20, 10, 500),
    "attack": (20, 10, 500),
    "themed": (20, 10, 500),
    # Its Skip would be a card of the table's own, so it plays the ways that count none.
    "other": (None, 5, None),
    "junior": (None, 4, None),
    "quatro": (None, 4, None),
}
WITH_CARDS = ("winner", "lowest", "elimination")
KNOCKED_OUT = 250


@dataclass
class Seat:
    id: int
    name: str
    team: int
    points: int = 0
    presence: str = "seated"
    head_start: int = 0
    left_with: int = 0
    came_late: bool = False
    goes_home: bool = False


@dataclass
class Note:
    kind: str
    facts: dict = field(default_factory=dict)
    undone: bool = False


class Paper:
    """`seats` are (name, head start, carried total), and `notes` go by their line in History."""

    def __init__(self, seats, rules, notes):
        self.rules, self.next_rules = dict(rules), dict(rules)
        self.low = rules["scoring"] in ("lowest", "elimination")
        self.seats = []
        for at, (name, start, carried) in enumerate(seats):
            given = 0 if rules["scoring"] == "single" else -start if self.low else start
            team = at % 2 + 1 if rules["teams"] else at + 1
            self.seats.append(Seat(at + 1, name, team, given + carried, head_start=start))
        self.given = {seat.id: seat.points - seats[seat.id - 1][2] for seat in self.seats}
        self.deal, self.rounds, self.uncounted = self.seats[0], {}, 0
        self.winning, self.ended_by, self.deciding, self.discarded = [], None, [], False
        self.dealt_in = set()
        notes = {line: note for line, note in sorted(notes.items()) if not note.undone}
        changes = {n.facts["line"]: n for n in notes.values() if n.kind in ("correct", "delete")}
        for line, note in notes.items():
            if line in changes and changes[line].kind == "delete":
                if note.kind == "round":
                    self.rules = dict(self.next_rules)
            elif note.kind == "round":
                self._round(line, **(changes[line].facts["to"] if line in changes else note.facts))
            elif note.kind not in ("correct", "delete", "other"):
                getattr(self, f"_{note.kind}")(**note.facts)

    def seat(self, player):
        return next(seat for seat in self.seats if seat.id == player)

    def total(self, seat):
        if seat.presence == "left":
            return seat.left_with
        return sum(other.points for other in self.seats if other.team == seat.team)

    def is_out(self, seat):
        return self.rules["scoring"] == "elimination" and self._has_reached(seat)

    @property
    def playing(self):
        seated = [seat for seat in self.seats if seat.presence == "seated"]
        if self.deciding:
            return [seat for seat in seated if seat.team in self.deciding]
        return [seat for seat in seated if not self.is_out(seat)]

    @property
    def dealer(self):
        return self._dealer_among(self.playing)

    def _dealer_among(self, dealt):
        at = self.seats.index(self.deal)
        return next((s for s in self.seats[at:] + self.seats[:at] if s in dealt), self.deal)

    @property
    def winners(self):
        return [s.name for s in self._contenders() if s.team in self.winning and not self.discarded]

    @property
    def in_play(self):
        return not self.ended_by and not self.discarded

    @property
    def played(self):
        return len(self.rounds) - self.uncounted

    def _contenders(self):
        return [seat for seat in self.seats if seat.presence != "left" and not seat.came_late]

    def _has_reached(self, seat):
        return bool(self.rules["target"]) and self.total(seat) >= self.rules["target"]

    def _round(self, line, winner, hands, order=()):
        """A hand is (skips, points), or None for a knock-out. The pile is player 0's."""
        winner, playing, rules = self.seat(winner), self.playing, self.rules
        # A correction can put someone out, or back in, but cannot change who held cards.
        named = {winner.id, *hands, *order}
        dealt = [seat for seat in self.seats if seat in playing or seat.id in named]
        if rules["scoring"] == "elimination":
            sides = {seat.team for seat in dealt if seat.id in named}
            dealt = [seat for seat in dealt if seat.team in sides]
        self.rounds[line] = [seat.id for seat in dealt]
        self.rules = dict(self.next_rules)
        if self.ended_by:
            self.uncounted += 1
            return
        ours = winner.team if winner in playing else None
        counted = {0} | {seat.id for seat in playing if seat.team != ours}
        held = {
            player: hand[0] * rules["skip"] + hand[1] if hand else KNOCKED_OUT
            for player, hand in hands.items()
            if player in counted
        }
        self.deal = self.seats[(self.seats.index(self._dealer_among(dealt)) + 1) % len(self.seats)]
        self.dealt_in |= {seat.team for seat in dealt}
        if rules["scoring"] == "places":
            gains = {player: len(order) - 1 - at for at, player in enumerate(order)}
        elif rules["scoring"] not in WITH_CARDS:
            gains = {winner.id: 1}
        else:
            gains = held if self.low else {winner.id: sum(held.values())}
        for player, gain in gains.items():
            self.seat(player).points += gain
        if winner.team in self.deciding:
            self.winning, self.ended_by, self.deciding = [winner.team], "decider", []
        self._settle()

    def _adjust(self, player, points):
        if not self.uncounted:
            self.seat(player).points += points
            self._settle()

    def _rename(self, player, name):
        self.seat(player).name = name

    def _reseat(self, order):
        self.seats.sort(key=lambda seat: order.index(seat.id))

    def _deal(self, player):
        self.deal = self.seat(player)

    def _handicap(self, player, head_start):
        self.seat(player).head_start = head_start

    def _end_head_start(self, player):
        seat = self.seat(player)
        seat.points, seat.head_start = seat.points - self.given.pop(player), 0
        self._settle()

    def _join(self, player, name, total, after):
        teams = [seat.team for seat in self.playing]
        team = min((1, 2), key=teams.count) if self.rules["teams"] else player
        seat = Seat(player, name, team, total, came_late=bool(self.ended_by))
        self.seats.insert(self.seats.index(self.seat(after)) + 1, seat)

    def _move(self, player, presence):
        seat = self.seat(player)
        seat.goes_home = presence == "left"
        if not self.ended_by:
            seat.left_with, seat.presence = self.total(seat), presence
            self._settle()

    def _amend(self, now, **changes):
        self.next_rules |= changes
        if now or "target" in changes or "round_limit" in changes:
            self.rules |= changes
        if not self.uncounted:
            self._settle()

    def _settle_waiting(self, start):
        agreed = self.next_rules if start else self.rules
        self.rules, self.next_rules = dict(agreed), dict(agreed)

    def _finish(self):
        self.ended_by = self.ended_by or "table"
        self._settle()

    def _decide(self):
        if self.winning[1:] and not self.uncounted:
            self.deciding, self.winning, self.ended_by = self.winning, [], None

    def _discard(self):
        self.discarded = True

    def _settle(self):
        if self.ended_by == "decider":
            return
        here, rules = self._contenders(), self.rules
        if rules["scoring"] == "single":
            over = self.played > 0
        elif rules["scoring"] == "elimination":
            over = len({seat.team for seat in here if not self.is_out(seat)}) < 2
        else:
            over = any(map(self._has_reached, here))
        over = over or 0 < rules["round_limit"] <= self.played
        if self.ended_by != "table":
            self.ended_by = "play" if over and not self.deciding else None
        self.winning = []
        if not self.ended_by:
            for seat in self.seats:
                seat.came_late, seat.goes_home = False, seat.presence == "left"
            return
        # Someone with no round and no points cannot win on their 0.
        active = [seat for seat in here if seat.team in self.dealt_in or self._has_scored(seat)]
        here = active if active and self.played else here
        best = (min if self.low else max)(map(self.total, here))
        self.winning = sorted({seat.team for seat in here if self.total(seat) == best})
        self.deciding = []

    def _has_scored(self, seat):
        partners = [other for other in self.seats if other.team == seat.team]
        return self.total(seat) != sum(self.given.get(other.id, 0) for other in partners)
