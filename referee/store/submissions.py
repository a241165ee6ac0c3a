"""Taking in a phone's commands in order: each in one transaction, and each once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from referee.game.commands import Command, Kind, Outcome, Receipt, Sight, Way
from referee.game.events import Deleted
from referee.game.situations import Clash, Plan, Situation
from referee.game.submissions import decide
from referee.rules import scoring
from referee.store.database import Database
from referee.store.games import GameId, Games
from referee.store.phones import Phone
from referee.store.receipts import Receipts
from referee.store.tables import Tables

_MOST_GAMES_SHOWN = 20


class Sender(NamedTuple):
    table: str
    phone: Phone
    name: str
    # Its commands have waited long enough for a person to wonder.
    waited: bool = False


class Choice(NamedTuple):
    of: str
    way: Way
    # How the table stood on the screen where it was made.
    base: str


class Held(NamedTuple):
    command: Command
    at: Situation
    clash: Clash
    base: str


@dataclass
class Answer:
    received: list[str] = field(default_factory=list)
    # The first command that needs a person. Those after it have not been looked at.
    held: Held | None = None
    last: Receipt | None = None


class Submissions:
    def __init__(self, database: Database, games: Games, tables: Tables) -> None:
        self._database = database
        self._games = games
        self._tables = tables
        self.receipts = Receipts(database)

    def submit(self, sender: Sender, sent: Sequence[Command], choice: Choice | None) -> Answer:
        answer = Answer()
        for command in sent:
            if command.key not in answer.received and not answer.held:
                changes = [other for other in sent if other.of == command.key]
                with self._database.writing():
                    self._take(sender, command, changes, choice, answer)
        return answer

    def _take(
        self,
        sender: Sender,
        sent: Command,
        changes: list[Command],
        choice: Choice | None,
        answer: Answer,
    ) -> None:
        table, keys = sender.table, [sent.key]
        earlier = self.receipts.of(table, sent.of or sent.key)
        if self.receipts.has(table, sent.key):
            if changes or not self._was_withdrawn(table, sent, earlier):
                answer.received, answer.last = [*answer.received, sent.key], earlier
                return
        elif changes:
            # It was changed while it waited, so only what it became is ever on the sheet.
            last, keys = changes[-1], [*keys, *(each.key for each in changes)]
            if last.kind is not Kind.DROP:
                sent = replace(last, key=sent.key, kind=sent.kind, at=sent.at, of=sent.of)
        at = self._situation(sender, sent, earlier)
        if earlier and sent.kind is Kind.CORRECT and not _is_to_correct(earlier, at):
            sent = replace(sent, kind=earlier.kind)
        try:
            if keys[1:] and changes[-1].kind is Kind.DROP:
                plan = Plan(Outcome.DROPPED, at.sight)
            else:
                is_current = choice and choice.of == sent.key and choice.base == self._state(table)
                plan = decide(sent, at, choice.way if choice and is_current else None)
        except Clash as clash:
            answer.held = Held(sent, at, clash, self._state(table))
            return
        answer.last = receipt = self._carry_out(sender, sent, at, plan)
        about = sent.of or sent.key
        self.receipts.mark_told(sender.phone, sent.receipt)
        self.receipts.add(table, keys, about, sender.phone, sender.name, receipt, plan.kept)
        answer.received += keys

    def _was_withdrawn(self, table: str, sent: Command, receipt: Receipt | None) -> bool:
        if not (receipt and receipt.entry and sent.kind is Kind.ROUND):
            return False
        return not self._games.load(GameId(table, receipt.sight.game)).game.find_round(
            receipt.entry
        )

    def _state(self, table: str) -> str:
        [(entries,)] = self._database.rows(
            "select sum(version) from games where table_id = ? and number > 0", [table]
        )
        return f"{entries}.{self.receipts.newest(table)}"

    def _situation(self, sender: Sender, sent: Command, earlier: Receipt | None) -> Situation:
        table, sight = sender.table, sent.base
        previous = self.receipts.of(table, sent.follows)
        if previous:
            sight = sight.after(previous.came_from or previous.sight)
        if earlier:
            sight = sight.after(earlier.sight)
        game, latest = GameId(table, sight.game), self._games.latest(table)
        log = self._games.load(game)
        source = (
            log if sight.game == sent.base.game else self._games.load(GameId(table, sent.base.game))
        )
        saw = []
        if sent.kind in (Kind.HAND, Kind.DROP):
            own = self.receipts.own_since(game, sender.phone, sent.receipt)
            saw = [self.receipts.kept(game, sent.receipt).count]
            saw += [each.result for each in own if each.kind is Kind.HAND]
        since = range(max(sight.game, sight.latest) + 1, latest.number + 1)[:_MOST_GAMES_SHOWN]
        later = [
            Situation(
                self._games.load(each),
                Sight(number, number, 1),
                source.game,
                self.receipts.kept(each),
            )
            for number in sorted({*since, latest.number} - {sight.game})
            for each in [GameId(table, number)]
        ]
        return Situation(
            log,
            # A restored backup can be behind what a phone has seen.
            replace(sight, version=min(sight.version, log.version)),
            source.game,
            self.receipts.kept(game),
            list(filter(None, saw)),
            sender.phone.player,
            sender.name,
            earlier,
            previous,
            later,
        )

    def _carry_out(self, sender: Sender, sent: Command, at: Situation, plan: Plan) -> Receipt:
        if plan.deal:
            self._tables.deal(sender.table, plan.deal, sender.name, at=sent.at)
        game, sight, wrote = GameId(sender.table, plan.sight.game), plan.sight, None
        log = before = self._games.load(game)
        if plan.event:
            log = self._games.add(game, log, plan.event, sender.name, at=sent.at)
            sight, wrote = sight.plus(log.version), log.version
        is_deleted, entry = isinstance(plan.event, Deleted), plan.entry or wrote
        line = (before if is_deleted else log).game.find_round(entry or 0)
        result, names = (line.result, log.game.names) if line else (sent.result, at.source.names)
        has_points = line and scoring.counts_cards(line.agreement.rules)
        shown = None if result and result.order else sent.shown
        was, now = ([player.name for player in each.game.winners] for each in (before, log))
        return Receipt(
            kind=at.earlier.kind if at.earlier else sent.kind,
            outcome=plan.outcome,
            sight=sight,
            entry=None if is_deleted else entry,
            wrote=wrote or (line.revision if line and plan.outcome is Outcome.SAVED else None),
            result=sent.result if sent.kind is Kind.HAND else None,
            number=line.number if line else 0,
            winner=names[result.winner] if result else "",
            points=sum(line.points.values()) if line and has_points else shown,
            shown=shown,
            saved_by=log.entries[entry - 1].by if entry else "",
            waited=sender.waited,
            won_by=tuple(now) if was and now != was else (),
            came_from=at.sight if sent.result and sight.game != at.sight.game else None,
        )


def _is_to_correct(earlier: Receipt, at: Situation) -> bool:
    """Or else a change is the command anew: a hand, or a round that is not on the sheet."""
    is_saved = at.game.find_round(earlier.entry or 0)
    return (earlier.kind is not Kind.HAND and bool(is_saved)) or earlier.kind is Kind.CORRECT
