"""Taking in a phone's commands in order: each in one transaction, and each once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from referee.game.commands import Command, Kind, Receipt, Sight, Way, as_last_changed
from referee.game.situations import Clash, Plan, Situation
from referee.game.submissions import decide
from referee.rules.refusal import Refusal
from referee.store.database import Database
from referee.store.games import GameId, Games
from referee.store.receipts import Receipts, Sender
from referee.store.tables import Tables

_MOST_GAMES_SHOWN = 20


class Choice(NamedTuple):
    of: str
    # How the table stood on the screen where it was made.
    base: str
    way: Way


@dataclass
class Answer:
    received: list[str] = field(default_factory=list)
    last: Receipt | None = None
    # Of the first command that needs a person. Those after it have not been looked at.
    clash: Clash | None = None
    base: str = ""


class Submissions:
    def __init__(self, database: Database, games: Games, tables: Tables) -> None:
        self._database = database
        self._games = games
        self._tables = tables
        self.receipts = Receipts(database)

    def submit(self, sender: Sender, sent: Sequence[Command], choice: Choice | None) -> Answer:
        answer = Answer()
        for command in as_last_changed(sent):
            with self._database.writing():
                is_chosen = choice and choice[:2] == (command.keys[0], self._base(sender.table))
                try:
                    way = choice.way if choice and is_chosen else None
                    answer.last = self._take(sender, command, way)
                except Clash as clash:
                    return replace(answer, clash=clash, base=self._base(sender.table))
            answer.received += command.keys
        return answer

    def _take(self, sender: Sender, sent: Command, chosen: Way | None) -> Receipt:
        at = self._situation(sender, sent)
        if at.earlier and self.receipts.has(sender.table, sent.keys[-1]):
            is_withdrawn = sent.kind is Kind.ROUND and at.earlier.entry and not at.own
            if sent.is_dropped or not is_withdrawn:
                return at.earlier
        plan = decide(at, chosen)
        receipt = self._carry_out(sender, at, plan)
        self.receipts.mark_told(sender.phone, sent.receipt)
        self.receipts.add(sent.keys, sender, receipt, plan.kept)
        return receipt

    def _base(self, table: str) -> str:
        [(entries,)] = self._database.rows(
            "select sum(version) from games where table_id = ? and number > 0", [table]
        )
        return f"{entries}.{self.receipts.newest(table)}"

    def _situation(self, sender: Sender, sent: Command) -> Situation:
        table, sight = sender.table, sent.base
        if previous := self.receipts.of(table, sent.follows):
            sight = sight.after(previous.came_from or previous.sight)
        if earlier := self.receipts.of(table, sent.keys[0]):
            sight, sent = sight.after(earlier.sight), replace(sent, kind=earlier.kind)
        source = self._games.load(GameId(table, sent.base.game))

        def in_game(sight: Sight) -> Situation:
            game = GameId(table, sight.game)
            log = source if sight.game == sent.base.game else self._games.load(game)
            # A restored backup can be behind what a phone has seen.
            sight = replace(sight, version=min(sight.version, log.version))
            return Situation(sent, log, sight, source.game, self.receipts.kept(game))

        latest = self._games.latest(table).number
        since = range(max(sight.game, sight.latest) + 1, latest)[:_MOST_GAMES_SHOWN]
        return replace(
            in_game(sight),
            saw=self.receipts.seen(GameId(table, sight.game), sender.phone, sent.receipt),
            me=sender.phone.player,
            by=sender.name,
            earlier=earlier,
            follows=previous.way if previous else None,
            later=[in_game(Sight(n, n, 1)) for n in (*since, latest) if n != sight.game],
        )

    def _carry_out(self, sender: Sender, at: Situation, plan: Plan) -> Receipt:
        sent, sight, entry = at.sent, plan.sight, plan.entry
        if plan.deal:
            self._tables.deal(sender.table, plan.deal, sender.name, at=sent.at)
        game = GameId(sender.table, sight.game)
        log = before = self._games.load(game)
        if plan.event:
            log = self._games.add(game, log, plan.event, sender.name, at=sent.at)
            sight, entry = sight.plus(log.version), entry or log.version
        line, mine = log.game.find_round(entry or 0) if plan.event else None, None
        if sent.kind is Kind.HAND or not entry:
            with suppress(Refusal):
                mine = replace(at, log=before).mine
        was, now = ([player.id for player in each.game.winners] for each in (before, log))
        return Receipt(
            sent.kind,
            plan.way,
            sight,
            entry,
            result=mine,
            shown=sent.shown if line and sent.shown != sum(line.points.values()) else None,
            waited=sender.waited,
            overturns=bool(was and now and now != was),
            came_from=at.sight if sent.result and sight.game != at.sight.game else None,
        )
