"""A game as a command finds it, and the two answers: a plan, or a clash."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from referee.game import counts
from referee.game import events as e
from referee.game.checks import check
from referee.game.commands import Command, Kind, Outcome, Receipt, Sight, Way
from referee.game.counts import Kept
from referee.game.log import Log
from referee.game.next_game import in_other_game
from referee.game.state import Game, Round
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


class Cause(StrEnum):
    SCORED = "scored"
    CORRECTED = "corrected"
    COUNTED = "counted"
    # It was saved, and has since been undone or deleted.
    WITHDRAWN = "withdrawn"
    SUPERSEDED = "superseded"
    NOT_OVER = "not-over"
    REFUSED = "refused"


@dataclass(frozen=True)
class Situation:
    log: Log
    sight: Sight
    # The game whose ids the command uses.
    source: Game
    kept: Kept = field(default_factory=Kept)
    # The count as the sender saw it, and what they have handed in since.
    saw: Sequence[Result] = ()
    # The sender's seat, and their name.
    me: int | None = None
    by: str = ""
    # The receipts of what it repeats or changes, and of the command that waited before it.
    earlier: Receipt | None = None
    previous: Receipt | None = None
    # The games dealt since, in order. The table's newest is here unless it is this one.
    later: Sequence["Situation"] = ()

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def newest(self) -> "Situation | None":
        return self.later[-1] if self.later else None

    @cached_property
    def unseen(self) -> list[Round]:
        return [line for line in self.game.rounds if not self.sight.knows(line.id)]

    @cached_property
    def count(self) -> Result | None:
        """The open count, once it holds more than who went out."""
        count = self.kept.open_in(self.game)
        return count if count and (counts.has_hands(count) or count.order) else None

    def goes_on(self, outcome: Outcome) -> bool:
        """Once a person has placed a round, those behind it follow unless they may be twins."""
        return bool(self.previous and self.previous.outcome is outcome)

    @property
    def is_superseded(self) -> bool:
        return bool(self.newest and self.newest.sight.game > self.sight.latest)

    def result_of(self, sent: Command, line: Round | None = None) -> Result:
        """In this game's terms. `line` is the round that it would correct."""
        if not sent.result:
            raise Refusal("winner-not-playing", "winner")
        result = self.moved(sent.result)
        if sent.kind is not Kind.HAND and result.order:
            teams = line.teams if line else self.game.teams
            result = replace(result, order=scoring.with_the_loser(result.order, teams))
        return replace(result, mixed_decks=result.mixed_decks or self.game.mixes_decks)

    def moved(self, result: Result) -> Result:
        return result if self.source is self.game else in_other_game(result, self.source, self.game)

    def checked(self, event: e.Event) -> e.Event:
        check(self.log, event)
        return event

    def up_to(self, line: Round) -> Sight:
        return self.sight.plus(*(each.id for each in self.unseen if each.number <= line.number))

    def same_as(self, line: Round) -> "Plan":
        return Plan(Outcome.SAME, self.up_to(line), entry=line.id)


@dataclass(frozen=True)
class Plan:
    outcome: Outcome
    # What the sender then knows of the game that it goes into.
    sight: Sight
    event: e.Event | None = None
    # A game to deal first.
    deal: e.Started | None = None
    # The count afterwards, if it changes.
    kept: Kept | None = None
    # The entry that it is about, unless that is its own event.
    entry: int | None = None


class Clash(Exception):
    """A person must choose. Every way that is offered can be taken."""

    def __init__(self, cause: Cause, line: Round | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        # The saved round that it may be.
        self.line = line
        self.refusal: Refusal | None = None
        self.ways: dict[Way, Plan] = {}
