"""A dispute as its address tells it. Every answer is in the query, so Back and links just work."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from flask import url_for

from referee.rules.agreement import Agreement
from referee.rules.refusal import Refusal
from referee.web.core.language import _

# The answers that name one seat each. `out` lists several.
SEAT_KEYS = ("accused", "challenger", "player", "dealer")
# How `out` says that everyone is still in.
NOBODY = "none"


@dataclass(frozen=True)
class Dispute:
    topic: str
    agreement: Agreement
    answers: Mapping[str, str]
    # The order of answers in a link, so that one state of a dispute has one address.
    keys: tuple[str, ...] = ()
    # Who is dealt in, clockwise, and which of them deals. Empty when nobody is named.
    names: tuple[str, ...] = ()
    dealer: int | None = None
    # The seats that pay nothing for a missed UNO. None with no table, where nobody knows.
    excused: frozenset[int] | None = None
    # What every link must repeat for the rules to stay the same.
    setting: Mapping[str, str] = field(default_factory=dict)
    scripted: bool = False
    # The finding of a recorded ruling that is being read again. What was enough for it then
    # still is: nothing more is asked, and no contradiction is held against it.
    recorded_finding: str = ""

    @property
    def endpoint(self) -> str:
        return endpoint_of(self.topic)

    @property
    def can_ask(self) -> bool:
        """If not, a question that has a documented default takes it."""
        return not (self.scripted or self.recorded_finding)

    def link(self, **changes: object) -> str:
        """This dispute with some answers changed; None takes one back."""
        answers = {**dict.fromkeys(self.keys), **self.answers, **changes}
        kept = {key: str(value) for key, value in answers.items() if value is not None}
        return url_for(self.endpoint, **self.setting, **kept)  # type: ignore[arg-type]

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        text = self.answers.get(key)
        if text is not None and text not in choices:
            raise Refusal("unknown-choice", key, text=text, choices=tuple(choices))
        return text

    def flag(self, key: str) -> bool | None:
        said = self.choice(key, ("yes", "no"))
        return None if said is None else said == "yes"

    def yes(self, key: str) -> bool:
        return bool(self.flag(key))

    def number(self, key: str, least: int, most: int) -> int | None:
        text = self.answers.get(key)
        return None if text is None else _whole(text, key, least, most)

    def refuse_clash(self, clash: object, key: str, other: str) -> None:
        """Refuse the answer `key` if it cannot be true together with `other`."""
        if clash and not self.recorded_finding:
            raise Refusal("contradiction", key, one=key, other=other)

    @property
    def players(self) -> int | None:
        """How many were dealt in; None if that was not said."""
        deck = self.agreement.deck
        return len(self.names) or self.number("players", deck.min_players, deck.most_players)

    def seat(self, key: str) -> int | None:
        """A seat from 0. Addresses count them from 1."""
        number = self.number(key, 1, self.players or self.agreement.deck.most_players)
        return None if number is None else number - 1

    def seats(self, key: str) -> frozenset[int]:
        listed, most = self.answers.get(key, NOBODY), self.players
        if listed == NOBODY:
            return frozenset()
        if most is None:
            raise Refusal("answer-needed", key, text="players")
        return frozenset(_whole(text.strip(), key, 1, most) - 1 for text in listed.split(","))

    @property
    def plays_for_places(self) -> bool:
        return self.agreement.rules.scoring == "places"

    @property
    def some_may_be_out(self) -> bool:
        """Whether this round can go on without some of those who were dealt in."""
        return bool(self.plays_for_places or self.agreement.box.knockout_at) and self.players != 2

    def still_in(self, *taking_part: int | None) -> list[int]:
        """The seats in the round, of which these must be some. Empty if nobody said how many."""
        out = self.seats("out")
        if out.intersection(taking_part):
            raise Refusal("player-is-out", "out")
        seats = [seat for seat in range(self.players or 0) if seat not in out]
        if out and len(seats) < 2:
            raise Refusal("too-few-still-in", "out")
        return seats

    def name(self, seat: int | None, otherwise: str = "") -> str:
        if seat is None:
            return otherwise
        return self.names[seat] if self.names else _("Player %(number)s", number=seat + 1)

    def opponents(self, one: str, other: str) -> tuple[int | None, int | None]:
        """The seats of two different players. With only two, naming one names both."""
        first, second = self.seat(one), self.seat(other)
        if first is not None and first == second:
            raise Refusal("same-player", other)
        if self.players == 2 and (first, second) != (None, None):
            first = 1 - (second or 0) if first is None else first
            return first, 1 - first
        return first, second


def endpoint_of(topic: str) -> str:
    return "referee." + topic.replace("-", "_")


def _whole(text: str, key: str, least: int, most: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise Refusal("out-of-range", key, least=least, most=most)
    return int(text)
