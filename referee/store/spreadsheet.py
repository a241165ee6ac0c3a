"""A table's rounds as CSV: a row for each player in each line of each score sheet."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from referee.game.log import Log
from referee.game.sheet import running_totals
from referee.game.state import Round
from referee.store.long_work import map_games
from referee.store.store import Store

COLUMNS = (
    "game",
    "time_utc",
    "deck",
    "scoring",
    "kind",
    "round",
    "player",
    "team",
    "went_out",
    "points",
    "total",
    "counted",
    "reason",
)
# Excel splits on one or the other, as the computer's region says.
SEPARATORS = {"comma": ",", "semicolon": ";"}
_FORMULA = r'(?=[\s"]*[=+\-@＝＋－＠])'


def export_rounds(store: Store, table: str, separator: str = ",") -> bytes:
    numbers = range(1, store.games.latest(table).number + 1)
    games = map_games(store.games, table, numbers, partial(_game, separator))
    # Without the mark, Excel reads UTF-8 in the computer's own code page.
    return codecs.BOM_UTF8 + f"{separator.join(COLUMNS)}\r\n".encode() + b"".join(games)


def _game(separator: str, number: int, log: Log) -> bytes:
    if log.game.discarded:
        return b""
    # A spreadsheet that splits on the other separator starts a new cell in mid-name.
    other = "".join(set(SEPARATORS.values()) - {separator})
    formula = re.compile(f"(?:^|(?<=[{other}])){_FORMULA}")
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [formula.sub("'", cell) if isinstance(cell, str) else cell for cell in (number, *row)]
        for row in _rows(log)
    )
    return text.getvalue().encode()


def _rows(log: Log) -> Iterator[tuple[str | int, ...]]:
    game = log.game
    players = {player.id: player for player in game.players}
    first_round = next(iter(game.rounds), None)
    agreement = first_round.agreement if first_round else game.agreement
    for row in running_totals(game):
        line = row.line
        number: int | str
        if isinstance(line, Round):
            agreement, winner = line.agreement, line.result.winner
            kind, number, reason = "round", line.number, ""
            gains = {player: line.points.get(player, 0) for player in line.teams}
        else:
            winner = None
            kind, number, reason = "adjustment" if line.reason else "start", "", line.reason
            gains = {line.player: line.points}
        when = datetime.fromtimestamp(log.entries[line.id - 1].at, UTC)
        for player_id, points in gains.items():
            player = players[player_id]
            yield (
                f"{when:%Y-%m-%d %H:%M:%S}",
                ": ".join(filter(None, (agreement.deck_id, agreement.box_name))),
                agreement.rules.scoring,
                kind,
                number,
                player.name,
                player.team if agreement.rules.teams else "",
                int(player_id == winner),
                points,
                row.totals[player.team],
                int(line.counted),
                reason,
            )
