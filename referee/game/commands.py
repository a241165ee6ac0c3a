"""What a phone asks of its table, and what can come of it. `submissions` decides."""

from collections.abc import Callable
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
    CORRECT = "correct"
    DROP = "drop"
    # Takes back the dropping of a count.
    RESTORE = "restore"
    REMATCH = "rematch"
    RULING = "ruling"


class Way(StrEnum):
    """The ways out of a clash, in the order that they are offered."""

    SAME = "same"
    JOIN = "join"
    REPLACE = "replace"
    EARLIER = "earlier"
    ADD = "add"
    MOVE = "move"
    AGAIN = "again"
    DROP = "drop"


class Outcome(StrEnum):
    SAVED = "saved"
    # Another phone had saved it.
    SAME = "same"
    DROPPED = "dropped"
    # What it would take back has been built on since.
    TOO_LATE = "too-late"
    # These touch what others did, so every phone is told.
    ADDED = "added"
    EARLIER = "earlier"
    JOINED = "joined"
    REPLACED = "replaced"
    DELETED = "deleted"

    @property
    def concerns_others(self) -> bool:
        return self not in (self.SAVED, self.SAME, self.DROPPED, self.TOO_LATE)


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
        return replace(
            self, version=version, entries=tuple(sorted(n for n in known if n > version))
        )

    def after(self, earlier: "Sight") -> "Sight":
        """With what came of the command that waited before this one."""
        if earlier.game != self.game:
            return earlier if earlier.game > self.game == self.latest else self
        both = Sight(
            self.game, max(self.latest, earlier.latest), max(self.version, earlier.version)
        )
        return both.plus(*self.entries, *earlier.entries)


@dataclass(frozen=True)
class Command:
    """Its players are ids in the game of its `base`, whichever game it ends up in."""

    key: str
    kind: Kind
    base: Sight
    # The rest of the base: the table's newest receipt, and the key that waited before this one.
    receipt: int = 0
    follows: str = ""
    at: int = 0
    result: Result | None = None
    # Why its fields could not be read.
    refusal: Refusal | None = None
    # What it corrects or drops: an earlier command by its key, a saved round, or else the count.
    of: str = ""
    round: int | None = None
    # As the phone showed them: a round's points, or the place of whoever was tapped.
    shown: int | None = None
    # Its pile is what was not counted hand by hand.
    rest: bool = False
    # Who is not out after all, playing for places.
    back: tuple[int, ...] = ()
    # It is meant whatever the table has done: a second ruling, or a deal in mid-game.
    insists: bool = False
    ruling: Callable[[Game], RulingRecorded] | None = None


@dataclass(frozen=True)
class Receipt:
    """What came of a command. These fields are stored."""

    kind: Kind
    outcome: Outcome
    # What its sender knows now.
    sight: Sight
    # The entry that it is or went into, and that entry's revision if this command wrote it.
    entry: int | None = None
    wrote: int | None = None
    result: Result | None = None
    # For telling people, whatever has been undone or renamed since.
    number: int = 0
    winner: str = ""
    points: int | None = None
    shown: int | None = None
    saved_by: str = ""
    waited: bool = False
    # Who has won the game, if this changed that.
    won_by: tuple[str, ...] = ()
    # Of a round that was put in another game: those behind it are still from its own.
    came_from: Sight | None = None

    @property
    def is_news(self) -> bool:
        """Whether its sender needs to be told more than the scoreboard shows."""
        is_round = self.kind is Kind.ROUND
        return (
            self.outcome is not Outcome.SAVED or self.is_not_as_shown or (self.waited and is_round)
        )

    @property
    def is_not_as_shown(self) -> bool:
        is_stored = self.entry and self.outcome is not Outcome.SAME
        return bool(is_stored) and self.shown is not None and self.shown != self.points
