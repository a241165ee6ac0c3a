"""One small summary of each game, kept so that records need not replay years of logs.

It is only a cache. A migration that changes what a summary means must empty the table.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import merge

import msgspec

from referee.game import people
from referee.game.evenings import evening_until
from referee.game.log import Log
from referee.game.names import name_key
from referee.game.people import Nights
from referee.game.summary import Summary, summarize
from referee.store.codec import encode
from referee.store.database import CannotWrite, Database
from referee.store.days import dated, day_of, in_time
from referee.store.games import IS_SHOWN, GameId, Games
from referee.store.long_work import map_games, paced

_DECODER = msgspec.json.Decoder(Summary)
_READ_AT_ONCE = 5
_DAY_SECONDS = 24 * 60 * 60
# Of games that were given a day, far more than one evening holds.
_MOST = 50


class Summaries:
    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games

    def of(self, table: str) -> Nights:
        """Every game of the table, by date. Those that have changed are summarized afresh."""
        return dict(sorted(self._where(table, "true").items(), key=in_time))

    def wins_before(self, game: GameId, dealt: int) -> Counter[str]:
        """By name key, the games won on the same evening before this one."""
        given_a_day = self._where(
            game.table,
            "day between ? and ? and number != ? order by day desc limit ?",
            [day_of(max(dealt - _DAY_SECONDS, _DAY_SECONDS)), day_of(dealt), game.number, _MOST],
        )
        earlier = (each for each in given_a_day.items() if each[1].started <= dealt)
        newest_first = merge(
            self._by_the_clock(game),
            sorted(earlier, key=in_time, reverse=True),
            key=in_time,
            reverse=True,
        )
        evening = evening_until(dealt, newest_first).values()
        return Counter(name_key(p.name) for summary in evening for p in summary.showings if p.won)

    def _by_the_clock(self, before: GameId) -> Iterator[tuple[int, Summary]]:
        """Newest first, and read only as far as is asked."""
        where, number = "day is null and number < ? order by number desc limit ?", before.number
        while batch := self._where(before.table, where, [number, _READ_AT_ONCE]):
            yield from batch.items()
            number = min(batch)

    def _where(self, table: str, where: str, values: Sequence[object] = ()) -> dict[int, Summary]:
        rows = self._database.rows(
            "select number, day, note, data from games g left join summaries s"
            " on (s.table_id, s.game, s.version) = (g.table_id, g.number, g.version)"
            f" where g.table_id = ? and {IS_SHOWN} and {where}",
            [table, *values],
        )
        stale = [number for number, *_, data in rows if not data]
        fresh = {each[0]: each[1:] for each in map_games(self._games, table, stale, _stamped)}
        if fresh:
            with suppress(CannotWrite), self._database.writing(wait=False):
                for number, (version, summary) in fresh.items():
                    self.keep(GameId(table, number), version, summary)
        return {
            number: dated(_DECODER.decode(data) if data else fresh[number][1], day, note)
            for number, day, note, data in paced(rows)
            if data or number in fresh
        }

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
