"""Everything that can happen to a game. These classes and their fields are the stored format."""

from dataclasses import dataclass
from enum import StrEnum

from referee.rules.agreement import Agreement
from referee.rules.handicaps import Handicap
from referee.rules.scoring import Result


class Presence(StrEnum):
    SEATED = "seated"
    SITTING_OUT = "sitting-out"
    LEFT = "left"


@dataclass(frozen=True)
class Started:
    """Players get the ids 1, 2, 3... in seating order. `totals` carry on a game from paper."""

    names: tuple[str, ...]
    agreement: Agreement
    totals: tuple[int, ...] = ()
    # Each is one for every player, or empty: no handicaps, and colors in seating order.
    handicaps: tuple[Handicap, ...] = ()
    colors: tuple[int, ...] = ()
    # It takes its totals over from the game before, so any head start is already in them.
    carried_on: bool = False


@dataclass(frozen=True)
class RoundScored:
    result: Result
    # For a round that arrived late: the entry after which it was played. The round now being
    # played goes on.
    after: int | None = None


@dataclass(frozen=True)
class RoundCorrected:
    round: int
    result: Result


@dataclass(frozen=True)
class Adjusted:
    player: int
    points: int
    reason: str


@dataclass(frozen=True)
class RulingRecorded:
    """A verdict as it was given. It never holds the cards of a challenged hand."""

    # The ruling's address under /referee/, and the query that gives the verdict again.
    topic: str
    answers: tuple[tuple[str, str], ...]
    # A reason code. The records count "bluff", "honest" and "missed-uno".
    finding: str
    cards: int = 0
    accused: int | None = None
    challenger: int | None = None


@dataclass(frozen=True)
class Deleted:
    """Takes a round, an adjustment or a ruling off the sheet."""

    event: int


@dataclass(frozen=True)
class Renamed:
    player: int
    name: str
    # False when someone else has taken the seat, so that earlier games stay with the old name.
    same_person: bool = True


@dataclass(frozen=True)
class Reseated:
    order: tuple[int, ...]


@dataclass(frozen=True)
class DealerPicked:
    player: int


@dataclass(frozen=True)
class Joined:
    name: str
    total: int = 0
    # The neighbor who plays just before the newcomer; None takes the last seat.
    after: int | None = None
    # None takes the first color that is free.
    color: int | None = None
    # What the table remembers of them. A head start waits for their next game.
    handicap: Handicap | None = None


@dataclass(frozen=True)
class HandicapSet:
    """A head start is given at the deal, so a new one waits for the player's next game."""

    player: int
    handicap: Handicap
    # The head start that they were given in this game comes off the sheet.
    ends_head_start: bool = False


@dataclass(frozen=True)
class PresenceChanged:
    player: int
    presence: Presence


@dataclass(frozen=True)
class Amended:
    agreement: Agreement
    this_round: bool = False
    # With `this_round`: what follows from the next round, when earlier changes still wait for it.
    waiting: Agreement | None = None
    # The kind of score changes, and head starts belong to the old one. 1.1 kept them.
    ends_head_starts: bool = False

    def in_force_after(self, before: Agreement) -> Agreement:
        """What the round being played goes by once this is agreed."""
        return self.agreement if self.this_round else before.with_end_of(self.agreement)

    @property
    def from_next_round(self) -> Agreement:
        return self.waiting or self.agreement


@dataclass(frozen=True)
class Finished:
    """The table stops early, and whoever leads wins."""


@dataclass(frozen=True)
class DeciderCalled:
    """Those who share the win play one more round for it."""


@dataclass(frozen=True)
class Discarded:
    pass


@dataclass(frozen=True)
class PastResult:
    """All that is known of a game played away from the app. A later one takes its place."""

    names: tuple[str, ...]
    # This and the next two are one for each name, or empty. An unfinished game has no places.
    places: tuple[int, ...]
    # Each player's own points.
    totals: tuple[int, ...] = ()
    teams: tuple[int, ...] = ()
    # What each round added for each name; None for someone who was not dealt in.
    rounds: tuple[tuple[int | None, ...], ...] = ()
    # For each round, the player who went out, or 0 if that is not known.
    went_out: tuple[int, ...] = ()


@dataclass(frozen=True)
class Undone:
    event: int


@dataclass(frozen=True)
class Redone:
    event: int


Event = (
    Started
    | RoundScored
    | RoundCorrected
    | Adjusted
    | RulingRecorded
    | Deleted
    | Renamed
    | Reseated
    | DealerPicked
    | Joined
    | PresenceChanged
    | Amended
    | Finished
    | DeciderCalled
    | Discarded
    | Undone
    | Redone
    | HandicapSet
    | PastResult
)


@dataclass(frozen=True)
class Entry:
    """An event in its place in a game's log. Ids count from 1 with no gaps."""

    id: int
    event: Event
    # Seconds since 1970, UTC.
    at: int = 0
    # The name of the seat whose phone made the change, if it had one.
    by: str = ""
    # Identifies the form that was sent, so that sending it twice changes nothing.
    key: str = ""
