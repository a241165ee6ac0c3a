"""One small summary of each game, kept so that records need not replay years of logs.

It is only a cache. A migration that changes what a summary means must empty the table.
"""

import sys
from collections import Counter
from contextlib import suppress

import msgspec

from referee.game import people
from referee.game.evenings import evening_until
from referee.game.log import Log
from referee.game.names import name_key
from referee.game.people import Nights
from referee.game.summary import Summary, summarize
from referee.store.codec import encode
from referee.store.database import CannotWrite, Database
from referee.store.games import GameId, Games
from referee.store.long_work import map_games

_DECODER = msgspec.json.Decoder(Summary)
_READ_AT_ONCE = 5


class Summaries:
    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games

    def of(self, table: str) -> Nights:
        """Every game of the table. Those that have changed are summarized afresh."""
        return self._between(table, 1, sys.maxsize)

    def wins_before(self, game: GameId, dealt: int) -> Counter[str]:
        """By name key, the games won on the same evening before this one."""
        batches = (
            self._between(game.table, last - _READ_AT_ONCE + 1, last)
            for last in range(game.number - 1, 0, -_READ_AT_ONCE)
        )
        newest_first = (each for batch in batches for each in reversed(batch.items()))
        evening = evening_until(dealt, newest_first).values()
        return Counter(name_key(p.name) for summary in evening for p in summary.showings if p.won)

    def _between(self, table: str, first: int, last: int) -> dict[int, Summary]:
        rows = self._database.rows(
            "select number, data from games g left join summaries s"
            " on (s.table_id, s.game, s.version) = (g.table_id, g.number, g.version)"
            " where g.table_id = ? and number between ? and ? order by number",
            [table, first, last],
        )
        nights = {number: _DECODER.decode(data) for number, data in rows if data}
        if stale := [number for number, data in rows if not data]:
            fresh = list(map_games(self._games, table, stale, _stamped))
            nights |= {number: summary for number, _, summary in fresh}
            with suppress(CannotWrite), self._database.writing(wait=False):
                for number, version, summary in fresh:
                    self.keep(GameId(table, number), version, summary)
        return dict(sorted(nights.items()))

    def regulars(self, table: str) -> list[str]:
        return people.regulars(self.of(table))

    def keep(self, game: GameId, version: int, summary: Summary) -> None:
        """Nothing is kept if the game has since changed or gone."""
        with self._database.writing() as db:
            db.execute(
                "insert or replace into summaries select table_id, number, version, ? from games"
                " where table_id = ? and number = ? and version = ?",
                [encode(summary), *game, version],
            )


def _stamped(number: int, log: Log) -> tuple[int, int, Summary]:
    return number, log.version, summarize(log)
