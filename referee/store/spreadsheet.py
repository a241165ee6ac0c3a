"""A table's rounds as CSV: a row for each player in each line of each score sheet."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from itertools import chain

from referee.game.log import Log
from referee.game.past import Caption, places_by
from referee.game.sheet import running_totals
from referee.game.standings import standings
from referee.game.state import Game, Player, Round
from referee.rules import scoring
from referee.rules.agreement import Agreement
from referee.score_files.choices import Choices
from referee.score_files.notebook import Notebook
from referee.score_files.own import own_games
from referee.score_files.own_columns import COLUMNS, UNFINISHED
from referee.store.long_work import map_games
from referee.store.store import Store

# Excel splits on one or the other, as the computer's region says.
SEPARATORS = {"comma": ",", "semicolon": ";"}
_FORMULA = r'(?=[\s"]*[=+\-@＝＋－＠])'
_Row = tuple[str | int, ...]


def export_rounds(store: Store, table: str, separator: str = ",") -> bytes:
    captions = store.games.captions(table)
    games = map_games(store.games, table, list(captions), partial(_game, separator, captions))
    # Without the mark, Excel reads UTF-8 in the computer's own code page.
    return codecs.BOM_UTF8 + f"{separator.join(COLUMNS)}\r\n".encode() + b"".join(games)


def exported_marks(store: Store, table: str) -> frozenset[str]:
    """What an import would know the rows of this table's CSV by."""
    captions = store.games.captions(table)

    def marks(number: int, log: Log) -> list[str]:
        rows = [tuple(map(str, (number, *row))) for row in _rows(log, captions[number])]
        games = own_games([COLUMNS, *rows], 0, Notebook(Choices()))
        return [mark for _, game in games for mark in game.caption.marks]

    return frozenset(chain.from_iterable(map_games(store.games, table, list(captions), marks)))


def _game(separator: str, captions: Mapping[int, Caption], number: int, log: Log) -> bytes:
    if log.game.discarded:
        return b""
    # A spreadsheet that splits on the other separator starts a new cell in mid-name.
    other = "".join(set(SEPARATORS.values()) - {separator})
    formula = re.compile(f"(?:^|(?<=[{other}])){_FORMULA}")
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [formula.sub("'", cell) if isinstance(cell, str) else cell for cell in (number, *row)]
        for row in _rows(log, captions[number])
    )
    return text.getvalue().encode()


def _rows(log: Log, caption: Caption) -> list[_Row]:
    game = log.game
    rows = list(_lines(log, caption))
    rounds = [at for at, row in enumerate(rows) if row[3] == "round"]
    if rounds and not game.outcome:
        rows[rounds[-1]] = (*rows[rounds[-1]][:-1], UNFINISHED)
    about = (_time(log, 1, caption), _deck(game.agreement), game.rules.scoring)
    if game.outcome and not _totals_tell_the_places(game):
        for row in standings(game):
            player, total = row.player, row.total if game.has_totals else ""
            points = game.points[player.id] if game.has_totals and not game.sheet else 0
            result = ("result", row.place or "", player.name, _team(game, player), 0)
            rows.append((*about, *result, points, total, 1, ""))
    if rows and caption.note:
        rows.append((*about, "note", "", "", "", 0, 0, "", 1, caption.note))
    return rows


def _totals_tell_the_places(game: Game) -> bool:
    rows = standings(game)
    places = places_by([row.total for row in rows], scoring.lowest_wins(game.rules))
    ranks = places_by([row.place or len(rows) + 1 for row in rows], lowest_wins=True)
    dealt_in = {player for line in game.every_round if line.counted for player in line.teams}
    return places == ranks and dealt_in == game.names.keys()


def _lines(log: Log, caption: Caption) -> Iterator[_Row]:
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
        when = _time(log, line.id, caption)
        for player_id, points in gains.items():
            player = players[player_id]
            yield (
                when,
                _deck(agreement),
                agreement.rules.scoring,
                kind,
                number,
                player.name,
                _team(game, player),
                int(player_id == winner),
                points,
                row.totals[player.team],
                int(line.counted),
                reason,
            )


def _deck(agreement: Agreement) -> str:
    return ": ".join(filter(None, (agreement.deck_id, agreement.box_name)))


def _team(game: Game, player: Player) -> int | str:
    return player.team if game.rules.teams or (game.past and game.past.teams) else ""


def _time(log: Log, entry_id: int, caption: Caption) -> str:
    if caption.day is not None:
        return caption.day
    return f"{datetime.fromtimestamp(log.entries[entry_id - 1].at, UTC):%Y-%m-%d %H:%M:%S}"
