"""A command and the game as it finds it, and the two answers: a plan, or a clash."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from referee.game import counts
from referee.game import events as e
from referee.game.checks import check
from referee.game.commands import Command, Receipt, Sight, Way
from referee.game.counts import Kept
from referee.game.log import Log
from referee.game.next_game import in_other_game
from referee.game.state import Game, Round
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result


@dataclass(frozen=True)
class Plan:
    # What the sender then knows of the game that it goes into.
    sight: Sight
    way: Way = Way.SAVE
    event: e.Event | None = None
    # A game to deal first.
    deal: e.Started | None = None
    # The count afterwards, if it changes.
    kept: Kept | None = None
    # The entry that it is about, unless that is its own event.
    entry: int | None = None


# The ways out of a clash, in the order that they are offered. Planning one may be refused.
Ways = Iterator[tuple[Way, Callable[[], Plan]]]


@dataclass(frozen=True)
class Situation:
    sent: Command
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
    # What came of it before, if it is a change or a repeat.
    earlier: Receipt | None = None
    # What was done with the command that waited before it.
    follows: Way | None = None
    # The games dealt since, in order. The table's newest is here unless it is this one.
    later: Sequence["Situation"] = ()

    @property
    def game(self) -> Game:
        return self.log.game

    @cached_property
    def mine(self) -> Result:
        """What was sent, in this game's terms."""
        if not (result := self.sent.result):
            raise Refusal("winner-not-playing", "winner")
        if self.source is not self.game:
            result = in_other_game(result, self.source, self.game)
        order = result.order and scoring.with_the_loser(result.order, (self.own or self.game).teams)
        return replace(result, order=order, mixed_decks=result.mixed_decks or self.game.mixes_decks)

    @cached_property
    def own(self) -> Round | None:
        """The round on the sheet that it names, or that it became when it was sent before."""
        return self.game.find_round(self.sent.round or (self.earlier and self.earlier.entry) or 0)

    @cached_property
    def unseen(self) -> list[Round]:
        return [line for line in self.game.rounds if not self.sight.knows(line.id)]

    @cached_property
    def count(self) -> Result | None:
        """The open count, once it holds more than who went out."""
        count = self.kept.open_in(self.game)
        return count if count and counts.is_begun(count) else None

    @property
    def is_superseded(self) -> bool:
        return any(each.sight.game > self.sight.latest for each in self.later)

    def checked(self, event: e.Event) -> e.Event:
        check(self.log, event)
        return event

    def up_to(self, line: Round) -> Sight:
        return self.sight.plus(*(each.id for each in self.unseen if each.number <= line.number))

    def same_as(self, line: Round) -> Plan:
        return Plan(self.up_to(line), Way.SAME, entry=line.id)


class Cause(Enum):
    SCORED = auto()
    CORRECTED = auto()
    COUNTED = auto()
    # It was saved, and has since been undone or deleted.
    WITHDRAWN = auto()
    SUPERSEDED = auto()
    NOT_OVER = auto()
    REFUSED = auto()


@dataclass
class Clash(Exception):
    """A person must choose. Every way that is offered can be taken."""

    at: Situation
    cause: Cause
    # The saved round that it may be.
    line: Round | None = None
    refusal: Refusal | None = None
    ways: dict[Way, Plan] = field(default_factory=dict)
