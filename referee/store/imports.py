"""Past games that come to a table together, and that one Undo takes back.

They are numbered down from -1, so the highest number is still the game being played, and nothing
that a phone holds changes its meaning. Only a table that is made of them counts them up from 1.
"""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from referee.game.checks import check, check_start
from referee.game.events import Entry, Undone
from referee.game.log import Log
from referee.game.next_game import rematch
from referee.game.past import Caption, PastGame, check_note
from referee.game.summary import Summary, summarize
from referee.rules.refusal import Refusal
from referee.store.codec import encode
from referee.store.database import Database
from referee.store.games import GameId, Games, Row, as_row
from referee.store.long_work import paced
from referee.store.summaries import Summaries
from referee.store.tables import Tables

# A past game has two entries, so many fit in one short transaction.
_AT_ONCE = 50


@dataclass(frozen=True)
class Import:
    id: int
    at: int
    games: int
    # Or else it is one game, from the form.
    is_file: bool


@dataclass(frozen=True)
class Arrival:
    games: Sequence[PastGame]
    # By number: games of an earlier import that have since got more rounds.
    grown: Mapping[int, PastGame] = field(default_factory=dict)
    # Who the file's names were said to be. None for a game from the form.
    names: Mapping[str, str] | None = None
    # The same for one form that is sent twice.
    receipt: str = ""
    # The table's newest import when the rows were held against it.
    after: int | None = None


@dataclass(frozen=True)
class _Grown:
    number: int
    entry: int
    # How many marks it had before, and the last that it has now.
    marks: int
    last: str


class Imports:
    def __init__(
        self, database: Database, games: Games, tables: Tables, summaries: Summaries
    ) -> None:
        self._database = database
        self._games = games
        self._tables = tables
        self._summaries = summaries

    def at(self, table: str) -> list[Import]:
        """Newest first."""
        rows = self._database.rows(
            "select id, at, games, names is not null from imports"
            " where table_id = ? and is_whole order by id desc",
            [table],
        )
        return [Import(*row) for row in rows]

    def newest_file(self, table: str) -> int:
        return next((each.id for each in self.at(table) if each.is_file), 0)

    def names(self, table: str) -> dict[str, str]:
        """Who each name in the table's files was last said to be."""
        sql = "select names from imports where table_id = ? and is_whole and names not null"
        rows = self._database.rows(f"{sql} order by id", [table])
        return {key: name for (text,) in rows for key, name in msgspec.json.decode(text).items()}

    def add(self, table: str, arrival: Arrival, by: str) -> None:
        """Nobody sees any of it until all of it is there."""
        if self._has(table, arrival.receipt):
            return
        made = self._begin(table, arrival)
        try:
            self._write(table, made, arrival.games, by, step=-1)
            with self._database.writing():
                if not self._has(table, arrival.receipt):
                    if arrival.after not in (None, self.newest_file(table)):
                        raise Refusal("imported-meanwhile")
                    grown = [self._grow(GameId(table, n), g, by) for n, g in arrival.grown.items()]
                    self._update(made, is_whole=True, grown=encode(grown))
                    return
        except Exception:
            self._tables.clear_import(table, made)
            raise
        self._tables.clear_import(table, made)

    def as_table(self, arrival: Arrival, host_cookie_hash: str) -> str:
        """A new table, which stands at the last of these games."""
        if table := self._tables.imported_with(arrival.receipt):
            return table

        def fill(table: str) -> None:
            made = self._begin(table, arrival)
            self._write(table, made, arrival.games, "", step=1)
            self._update(made, is_whole=True)

        return self._tables.bring_in("", host_cookie_hash, arrival.receipt, fill)

    def take_back(self, table: str, made: int, by: str, is_host: bool) -> bool:
        """Whether the table is still there: one that holds nothing else goes too, for a host."""
        with self._database.writing():
            rows = self._database.rows(
                "select grown from imports where table_id = ? and id = ? and is_whole",
                [table, made],
            )
            if not rows:
                return True
            sql = "select import_id is ? from games where table_id = ? order by number desc"
            are_its = [is_its for (is_its,) in self._database.rows(sql, [made, table])]
            if not (is_host and all(are_its)):
                if are_its[0]:
                    # A table always has a current game.
                    last = self._games.load(self._games.latest(table))
                    self._tables.deal(table, rematch(last.game), by)
                for grown in msgspec.json.decode(rows[0][0], type=list[_Grown]):
                    self._shrink(GameId(table, grown.number), grown, by)
                self._update(made, is_whole=False)
        if is_host and all(are_its):
            self._tables.delete(table)
            return False
        self._tables.clear_import(table, made)
        return True

    def _has(self, table: str, receipt: str) -> bool:
        sql = "select 1 from imports where table_id = ? and receipt = ? and is_whole"
        return bool(receipt and self._database.rows(sql, [table, receipt]))

    def _begin(self, table: str, arrival: Arrival) -> int:
        names = None if arrival.names is None else encode(arrival.names)
        count = len(arrival.games) + len(arrival.grown)
        with self._database.writing() as db:
            [(made,)] = db.execute(
                "insert into imports (table_id, at, games, names, receipt)"
                " values (?, ?, ?, ?, ?) returning id",
                [table, int(time.time()), count, names, arrival.receipt],
            ).fetchall()
        return int(made)

    def _update(self, made: int, **changes: object) -> None:
        with self._database.writing() as db:
            db.table("imports").update(made, changes)

    def _write(self, table: str, made: int, games: Sequence[PastGame], by: str, step: int) -> None:
        sql = f"select {'max' if step > 0 else 'min'}(number) from games where table_id = ?"
        for first in paced(range(0, len(games), _AT_ONCE)):
            checked = [_checked(game, by) for game in paced(games[first : first + _AT_ONCE])]
            with self._database.writing() as db:
                [(end,)] = self._database.rows(sql, [table])
                number = (end or 0) if step > 0 else min(end, 0)
                for rows, summary, caption in checked:
                    game = GameId(table, number := number + step)
                    self._games.insert_rows(game, rows)
                    self._games.set_caption(game, caption)
                    self._summaries.keep(game, len(rows), summary)
                    db.execute(
                        "update games set import_id = ? where table_id = ? and number = ?",
                        [made, *game],
                    )

    def _grow(self, game: GameId, longer: PastGame, by: str) -> _Grown:
        before, marks = self._games.caption(game), longer.caption.marks
        entry = self._games.record(game, longer.result, by)
        self._games.set_caption(game, Caption(before.day, before.note, marks))
        return _Grown(game.number, entry.id, len(before.marks), marks[-1])

    def _shrink(self, game: GameId, grown: _Grown, by: str) -> None:
        """A game that has gone, or has been changed since, is left as it is."""
        if self._games.has(game) and (now := self._games.caption(game)).marks[-1:] == (grown.last,):
            with suppress(Refusal):
                self._games.record(game, Undone(grown.entry), by)
                self._games.set_caption(game, Caption(now.day, now.note, now.marks[: grown.marks]))


def _checked(game: PastGame, by: str) -> tuple[list[Row], Summary, Caption]:
    started, now = game.started(), int(time.time())
    check_start(started)
    check_note(game.caption.note)
    log = Log.begin(Entry(1, started, now, by))
    check(log, game.result)
    log = log.extended(Entry(2, game.result, now, by))
    return list(map(as_row, log.entries)), summarize(log), game.caption
