"""One receipt for each command that a table has dealt with.

The count that phones make together is kept here too, with each receipt that changed it. So a
command's base says which count its sender saw.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import msgspec

from referee.game.commands import Receipt, Way
from referee.game.counts import Kept
from referee.rules.scoring import Result
from referee.store.database import Database
from referee.store.games import GameId
from referee.store.phones import Phone

_NEWEST = 2**62
_MOST_READ = 200
_decode = msgspec.json.Decoder(Receipt).decode


class Sender(NamedTuple):
    table: str
    phone: Phone
    name: str
    # Its commands have waited long enough for a person to wonder.
    waited: bool = False


class News(NamedTuple):
    receipt: Receipt
    is_own: bool
    by: str


class Receipts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def newest(self, table: str) -> int:
        return self._one("max(id)", "table_id = ?", table) or 0

    def has(self, table: str, key: str) -> bool:
        return bool(self._one("1", "table_id = ? and key = ?", table, key))

    def of(self, table: str, key: str) -> Receipt | None:
        """What came of a command, or of the last change to it."""
        found = key and self._one("receipt", "table_id = ? and about = ?", table, key)
        return _decode(found) if found else None

    def kept(self, game: GameId, as_of: int = _NEWEST) -> Kept:
        where = "table_id = ? and game = ? and id <= ? and kept is not null"
        return msgspec.json.decode(self._one("kept", where, *game, as_of) or "{}", type=Kept)

    def seen(self, game: GameId, phone: Phone, base: int) -> list[Result]:
        """The count as of a receipt, and what this phone has handed in since."""
        rows = self._database.rows(
            "select receipt from submissions where table_id = ? and game = ? and id > ?"
            " and phone = ? order by id desc limit ?",
            [*game, base, phone.id, _MOST_READ],
        )
        own = (each.result for each in map(_decode, chain(*rows)) if each.way is not Way.DROP)
        return list(filter(None, [self.kept(game, base).count, *own]))

    def news(self, table: str, phone: Phone) -> list[News]:
        """What this phone has yet to acknowledge, oldest first."""
        rows = self._database.rows(
            "select about, receipt, phone = ?2, by from submissions where table_id = ?1 and is_news"
            " and id > (select told from phones where id = ?2) order by id desc limit ?3",
            [table, phone.id, _MOST_READ],
        )
        last = {about: News(_decode(text), bool(own), by) for about, text, own, by in rows[::-1]}
        return [each for each in last.values() if each.is_own or each.receipt.way.concerns_others]

    def mark_told(self, phone: Phone, up_to: int) -> None:
        with self._database.writing() as db:
            db.execute(
                "update phones set told = min(?1, (select coalesce(max(id), 0) from submissions))"
                " where id = ?2 and told < ?1",
                [up_to, phone.id],
            )

    def add(self, keys: Sequence[str], sender: Sender, receipt: Receipt, kept: Kept | None) -> None:
        """It is about the first key. A repeat of any of them changes nothing."""
        game, by = (sender.table, receipt.sight.game), (sender.phone.id, sender.name)
        texts = (_encode(receipt), receipt.is_news, kept and _encode(kept))
        with self._database.writing() as db:
            db.conn.executemany(
                "insert or replace into submissions values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [(*game, key, keys[0], *by, *texts) for key in keys],
            )

    def _one(self, column: str, where: str, *values: object) -> Any:
        sql = f"select {column} from submissions where {where} order by id desc limit 1"
        return next((value for (value,) in self._database.rows(sql, values)), None)


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()
