"""What a phone asks of its table, and what can come of it. `submissions` decides."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.game.events import RulingRecorded
from referee.game.state import Game
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


class Kind(StrEnum):
    ROUND = "round"
    # Part of a round that the phones count together: some hands, or who is out so far.
    HAND = "hand"
    # These two are of an earlier command or a saved round. With neither, a drop is of the count.
    CORRECT = "correct"
    DROP = "drop"
    REMATCH = "rematch"
    RULING = "ruling"


class Way(StrEnum):
    """What is done with a command, unasked or by a person's choice."""

    SAVE = "save"
    # Another phone had saved it.
    SAME = "same"
    DROP = "drop"
    # What it would take back has been built on since.
    TOO_LATE = "too-late"
    # These touch what others did, so every phone is told.
    JOIN = "join"
    REPLACE = "replace"
    DELETE = "delete"
    EARLIER = "earlier"
    ADD = "add"
    MOVE = "move"
    AGAIN = "again"

    @property
    def concerns_others(self) -> bool:
        return self not in (self.SAVE, self.SAME, self.DROP, self.TOO_LATE)


@dataclass(frozen=True)
class Sight:
    """What a sender knew: a game up to a version, and some entries after it."""

    game: int
    # The table's newest game.
    latest: int
    version: int
    entries: tuple[int, ...] = ()

    def knows(self, entry_id: int) -> bool:
        return entry_id <= self.version or entry_id in self.entries

    def plus(self, *entries: int) -> "Sight":
        version, known = self.version, {*self.entries, *entries}
        while version + 1 in known:
            version += 1
        later = sorted(entry for entry in known if entry > version)
        return replace(self, version=version, entries=tuple(later))

    def after(self, earlier: "Sight") -> "Sight":
        """With what came of an earlier command from the same phone."""
        if earlier.game != self.game:
            return earlier if earlier.game > self.game == self.latest else self
        latest, version = max(self.latest, earlier.latest), max(self.version, earlier.version)
        return Sight(self.game, latest, version).plus(*self.entries, *earlier.entries)


@dataclass(frozen=True)
class Command:
    """Its players are ids in the game of its `base`, whichever game it ends up in."""

    # Its own key, after that of the command which it changes and of any changes in between.
    keys: tuple[str, ...]
    kind: Kind
    at: int
    base: Sight
    # The rest of the base: the table's newest receipt, and the key that waited before this one.
    receipt: int = 0
    follows: str = ""
    is_dropped: bool = False
    result: Result | None = None
    # Why its fields could not be read.
    refusal: Refusal | None = None
    # The saved round that it corrects or drops.
    round: int | None = None
    # The points that the phone showed.
    shown: int | None = None
    # It is meant whatever the table has done: a second ruling, or a deal in mid-game.
    insists: bool = False
    ruling: Callable[[Game], RulingRecorded] | None = None


def as_last_changed(sent: Iterable[Command]) -> list[Command]:
    """So that only what a command became while it waited is ever on the sheet."""
    by_key: dict[str, Command] = {}
    for change in sent:
        first = by_key.get(change.keys[0], change)
        keys = tuple(dict.fromkeys(first.keys + change.keys))
        last = replace(first, is_dropped=True) if change.is_dropped else change
        by_key[keys[0]] = replace(last, keys=keys, kind=first.kind, at=first.at)
    return list(by_key.values())


@dataclass(frozen=True)
class Receipt:
    """What came of a command. These fields are stored."""

    kind: Kind
    way: Way
    # What its sender knows now.
    sight: Sight
    # The entry that it is, or that it went into.
    entry: int | None = None
    # What was sent, in that game's terms, unless it is a round on the sheet.
    result: Result | None = None
    # The points that the phone showed, if others were stored.
    shown: int | None = None
    waited: bool = False
    # Whether a game that was won now has another winner.
    overturns: bool = False
    # Of a round that was put in another game: those behind it are still from its own.
    came_from: Sight | None = None

    @property
    def is_news(self) -> bool:
        """Whether its sender needs to be told more than the scoreboard shows."""
        is_late = self.waited and self.kind is Kind.ROUND
        return self.way is not Way.SAVE or self.shown is not None or is_late
