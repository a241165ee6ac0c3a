"""Games that were played away from the app, and come in as a result."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.game.events import PastResult, Started
from referee.rules.agreement import Agreement, agree
from referee.rules.decks import DEFAULT_DECK, find_deck
from referee.rules.house import NONE, Scoring
from referee.rules.refusal import Refusal

MAX_NOTE_LENGTH = 200


@dataclass(frozen=True)
class Caption:
    """What people say of a game. It is kept beside the log, so changing it disturbs no play."""

    # As 2025-03-01. None goes by the clock, and "" is a date that nobody knows.
    day: str | None = None
    note: str = ""
    # A mark for each spreadsheet row that it was read from, to know those rows again.
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class PastGame:
    result: PastResult
    caption: Caption
    scoring: Scoring = "winner"
    deck_id: str = DEFAULT_DECK
    box_name: str = ""

    def started(self) -> Started:
        return Started(self.result.names, self._agreement())

    def _agreement(self) -> Agreement:
        """Rounds that did not end on reaching the box's target were played to none."""
        box, result = find_deck(self.deck_id), self.result
        texts = {"scoring": self.scoring, "packs": str(ceil(len(result.names) / box.max_players))}
        agreement = agree(self.deck_id, texts, box_name=self.box_name)
        if not (result.rounds and (target := agreement.rules.target)):
            return agreement
        before = (a - (b or 0) for a, b in zip(result.totals, result.rounds[-1], strict=True))
        if max(before) < target <= max(result.totals):
            return agreement
        return agree(self.deck_id, texts | {"target": NONE}, box_name=self.box_name)


def places_by(totals: Sequence[int], lowest_wins: bool) -> tuple[int, ...]:
    """Equal totals share a place."""
    ranks = [total if lowest_wins else -total for total in totals]
    order = sorted(ranks)
    return tuple(bisect_left(order, rank) + 1 for rank in ranks)


def by_totals(names: Sequence[str], totals: Sequence[int], lowest_wins: bool) -> PastResult:
    if len(totals) != len(names):
        raise Refusal("totals-count", "totals", count=len(names))
    return PastResult(tuple(names), places_by(totals, lowest_wins), tuple(totals))


def by_order(names: Sequence[str], seats: Sequence[int]) -> PastResult:
    """The last may be left off."""
    if len(set(seats)) < len(seats) or len(seats) < len(names) - 1:
        raise Refusal("past-order", "order")
    places = {seat: place for place, seat in enumerate(seats, 1)}
    return PastResult(tuple(names), tuple(places.get(at, len(names)) for at in _seats(names)))


def by_winners(names: Sequence[str], seats: Sequence[int]) -> PastResult:
    return PastResult(tuple(names), places_by([at in seats for at in _seats(names)], False))


def check_note(note: str) -> None:
    if len(note) > MAX_NOTE_LENGTH:
        raise Refusal("text-too-long", "note", most=MAX_NOTE_LENGTH)


def _seats(names: Sequence[str]) -> range:
    return range(1, len(names) + 1)
