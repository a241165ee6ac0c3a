"""The form for a round's result: typed cards, tapped cards, or both."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from werkzeug.datastructures import MultiDict
from wtforms import Field, HiddenField

from referee.game.state import Game, Player
from referee.rules import scoring
from referee.rules.agreement import Agreement
from referee.rules.cards import Side
from referee.rules.hands import MAX_ROUND_POINTS, Hand
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result
from referee.web.core.forms import AppForm, FlagField, LineField, NumberField, flag, whole_number
from referee.web.core.language import N_, language, ngettext
from referee.web.core.refusals import explain
from referee.words.rounds import Round, read_round
from referee.words.typed import Reading

# Refusals that a table with two decks shuffled together can wave through.
MIXING_HELPS = ("too-many-copies", "beyond-deck")
_HAND_FIELDS = ("cards", "taps", "out")


@dataclass
class HandEntry:
    """The inputs for one hand, or with no player for the pile: `cards-2`, `taps-2`, `out-2`."""

    player: Player | None
    seat: int
    typed: str
    # From the pad, split by commas: a card's id, or "=47" for points.
    taps: str
    knocked_out: bool = False
    hand: Hand | None = None
    errors: list[str] = field(default_factory=list)

    @property
    def suffix(self) -> str:
        return f"-{self.seat}" if self.player else ""

    def spell_out(self, agreement: Agreement) -> None:
        """Show saved taps as text, which is all that can be edited with JavaScript off."""
        if not self.taps:
            return
        hand, kinds = _read_taps(self.taps), agreement.deck.kinds
        words = [kinds[card].name(language()) if card in kinds else card for card in hand.cards]
        if hand.points or not words:
            words.append(ngettext("%(num)s point", "%(num)s points", hand.points))
        self.typed, self.taps = ", ".join(words), ""


class SeatsField(Field):  # type: ignore[misc]
    """Seat numbers, with commas or one in each of several inputs."""

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = []
        parts = ",".join(valuelist).split(",")
        self.data = [whole_number(part) for part in parts if part.strip()]


class ScoreForm(AppForm):
    winner = NumberField()
    order = SeatsField(default=list)
    side = LineField()
    mixed = FlagField(N_("We mix decks"))
    # The pile is what is not counted hand by hand.
    rest = FlagField()
    # Player ids in the order that the form numbered them, in case seats have moved since.
    seats = HiddenField(default="")
    # The points that the pad showed.
    shown = NumberField()
    together = FlagField()
    check = FlagField()

    def __init__(
        self, game: Game, agreement: Agreement, teams: Mapping[int, int], fields: Mapping[str, str]
    ) -> None:
        """`teams` holds who was dealt into the round."""
        entered = MultiDict(fields)
        super().__init__(formdata=entered)
        self.agreement, self.teams, self.entered = agreement, teams, entered
        self.offers_mixing = bool(self.mixed.data)
        self.refusals: list[Refusal] = []
        seats = self.seats.data or ""
        numbered = {player: seat for seat, player in enumerate(seats.split(","))}
        self.players = sorted(game.players, key=lambda p: numbered.get(str(p.id), len(numbered)))
        # Someone whose joining was undone since was numbered last.
        self._seats_known = not seats or all(
            sent == str(player.id) for sent, player in zip(numbered, self.players, strict=False)
        )
        self.entries = [
            HandEntry(player, seat, entered.get(f"cards{end}", ""), entered.get(f"taps{end}", ""))
            for seat, player in enumerate([None, *self.players])
            for end in [f"-{seat}" if player else ""]
        ]
        for entry in self.entries:
            try:
                entry.knocked_out = flag(entered.get(f"out-{entry.seat}", ""))
            except Refusal as refusal:
                self.refuse(refusal, entry)

    def spelled_out(self) -> "ScoreForm":
        for entry in self.entries:
            entry.spell_out(self.agreement)
        return self

    @property
    def seat_ids(self) -> str:
        return ",".join(str(player.id) for player in self.players)

    @property
    def status(self) -> int:
        return 422 if self.errors or any(entry.errors for entry in self.entries) else 200

    def result(self) -> Result | None:
        """What was entered, or None with a message beside each field that cannot be read."""
        self.validate()
        self._check_seats()
        if (side := next((s for s in Side if s == (self.side.data or "light")), None)) is None:
            self.refuse(Refusal("no-such-side", "side"))
            return None
        for entry in self.entries:
            try:
                self._read(entry, side)
            except Refusal as refusal:
                self.refuse(refusal, entry)
        pile, *hands = self.entries
        if pile.hand and any(entry.hand for entry in hands) and not self.rest.data:
            self.refuse(Refusal("pile-or-hands"))
        if self.status != 200:
            return None
        seats = {entry.player.id: entry for entry in self.entries if entry.player}
        order = self.ids(self.order.data)
        return Result(
            winner=(order or self.ids([self.winner.data or 0]))[0],
            pile=pile.hand,
            hands=tuple(sorted((player, e.hand) for player, e in seats.items() if e.hand)),
            side=side,
            knocked_out=tuple(sorted(player for player, e in seats.items() if e.knocked_out)),
            mixed_decks=self.mixed.data,
            order=order,
        )

    def ids(self, seats: list[int]) -> tuple[int, ...]:
        return tuple(self.players[seat - 1].id for seat in seats)

    def refuse(self, refusal: Refusal, entry: HandEntry | None = None) -> None:
        """Put a refusal beside the hand or field that it is about."""
        self.refusals.append(refusal)
        self.offers_mixing |= refusal.code in MIXING_HELPS
        player = refusal.facts.get("player")
        about = (
            [entry] if entry else [e for e in self.entries if e.player and e.player.id == player]
        )
        if refusal.code in MIXING_HELPS:
            about = [each for each in self.entries if each.hand]
        elif refusal.code in ("empty-round", "pile-needs-hands", "pile-or-hands"):
            about = self.entries[:1]
        if about and (entry or scoring.counts_cards(self.agreement.rules)):
            about[-1].errors.append(explain(refusal))
        else:
            self.add_error(explain(refusal), refusal.field)

    def _read(self, entry: HandEntry, side: Side) -> None:
        """Typed words can name players, whose hands they then are."""
        hands = [(entry, _read_taps(entry.taps))] if entry.taps else []
        if entry.typed.strip() and scoring.counts_cards(self.agreement.rules):
            for seat, likely in read_typed(entry.typed, self.names, self.agreement, side).items():
                if likely[1:]:
                    raise Refusal("two-readings", text=entry.typed.strip(), readings=likely)
                if seat and likely[0] == Reading():
                    if seat != self.winner.data:
                        raise Refusal("not-the-winner", text=self.names[seat])
                else:
                    hands.append((self.entries[seat] if seat else entry, likely[0].hand))
        for whose, hand in hands:
            whose.hand = (hand + (whose.hand or Hand())).sorted()

    @property
    def names(self) -> dict[int, str]:
        """By seat, of those who were dealt in."""
        return {seat: p.name for seat, p in enumerate(self.players, 1) if p.id in self.teams}

    def _check_seats(self) -> None:
        if not self._seats_known:
            self.refuse(Refusal("out-of-date"))
        known = {name + entry.suffix for entry in self.entries for name in _HAND_FIELDS}
        sent = {name for name, text in self.entered.items() if text}
        if any(name.partition("-")[0] in _HAND_FIELDS for name in sent - known):
            self.refuse(Refusal("hand-not-playing"))
        seats, order = range(1, len(self.players) + 1), self.order.data
        needs_an_order = self.agreement.rules.scoring == "places" and not self.winner.data
        if not set(order) <= set(seats):
            self.refuse(Refusal("hand-not-playing", "order"))
        elif self.winner.data not in (None, order[0]) if order else needs_an_order:
            self.refuse(Refusal("order-incomplete", "order"))
        elif not (order or self.winner.data in seats):
            self.refuse(Refusal("winner-not-playing", "winner"))


def read_typed(text: str, names: Mapping[int, str], agreement: Agreement, side: Side) -> Round:
    if side not in agreement.deck.sides:
        raise Refusal("no-such-side", "side")
    return read_round(text, names, agreement.deck, side, language())


def seats_by_id(game: Game) -> dict[int, int]:
    """A numbering that reseating leaves alone, so that an open pad's fields stay good."""
    return {player: seat for seat, player in enumerate(sorted(game.names), 1)}


def as_entered(result: Result, seats: Mapping[int, int]) -> dict[str, str]:
    """The fields that would give this result."""
    entered = {"side": result.side.value, "seats": ",".join(map(str, seats))}
    if result.order:
        entered["order"] = ",".join(str(seats[player]) for player in result.order)
    else:
        entered["winner"] = str(seats[result.winner])
    entered |= {f"taps-{seats[player]}": _as_taps(hand) for player, hand in result.hands}
    entered |= {f"out-{seats[player]}": "y" for player in result.knocked_out}
    entered |= {"taps": _as_taps(result.pile)} if result.pile else {}
    entered |= {"rest": "y"} if result.pile and result.hands else {}
    return entered | ({"mixed": "y"} if result.mixed_decks else {})


def _as_taps(hand: Hand) -> str:
    return ",".join([*hand.cards, *([f"={hand.points}"] if hand.points or not hand.cards else [])])


def _read_taps(taps: str) -> Hand:
    cards, points = [], 0
    for tap in filter(None, taps.split(",")):
        if tap[0] != "=" or not tap[1:].isdecimal():
            cards.append(tap)
        elif len(tap) > 9:
            raise Refusal("round-too-big", most=MAX_ROUND_POINTS)
        else:
            points += int(tap[1:])
    return Hand(tuple(cards), points)
