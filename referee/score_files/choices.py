"""What a person can say of their file. Whatever they have not said is worked out from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from referee.score_files.headings import Role


class Layout(StrEnum):
    # A column for each player, and a row for each round.
    POINTS = "points"
    RUNNING = "running"
    # A row for each game.
    TOTALS = "totals"
    WINNERS = "winners"
    # The app's CSV export.
    OWN = "own"


class Breaks(StrEnum):
    # At a game's number, a first round, a row of totals or a fresh start; or else at each date.
    MARKED = "marked"
    DATE = "date"
    EMPTY_ROW = "empty-row"
    TARGET = "target"
    NONE = "none"


@dataclass(frozen=True)
class Choices:
    layout: Layout | None = None
    lowest_wins: bool | None = None
    breaks: Breaks = Breaks.MARKED
    target: int = 500
    # Rows at which a game starts, besides.
    starts: frozenset[int] = frozenset()
    day_first: bool | None = None
    # Of the first date, where dates have none.
    year: int | None = None
    # For games with no date.
    day: str = ""
    # By column, from 0.
    roles: Mapping[int, Role] = field(default_factory=dict)
    # What each text that cannot be read was meant to be.
    mended: Mapping[str, str] = field(default_factory=dict)
    skips_faults: bool = False
    # By the key of a name in the file.
    names: Mapping[str, str] = field(default_factory=dict)
