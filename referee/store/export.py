"""A table as a JSON file: every game's whole log, and nothing that opens the table."""

from datetime import UTC, datetime

from referee.game.events import Entry
from referee.game.log import Log
from referee.game.standings import plain_scores
from referee.store.codec import TYPE_NAMES, as_stored, encode
from referee.store.long_work import map_games
from referee.store.store import Store

FORMAT = "uno-referee-table"
VERSION = 3


def export_table(store: Store, table: str) -> bytes:
    """One entry on each line, so that a person can read the file and a diff stays small."""
    numbers = range(1, store.games.latest(table).number + 1)
    games = map_games(store.games, table, numbers, _game)
    name = store.tables.label(table).name
    heading = {"format": FORMAT, "version": VERSION}
    opening = encode(heading | ({"name": name} if name else {})).removesuffix("}")
    return f'{opening},"games":[\n'.encode() + b",\n".join(games) + b"\n]}\n"


def _game(number: int, log: Log) -> bytes:
    # For readers who will not replay the log. An import works the scores out again.
    scores = plain_scores(log.game)
    entries = ",\n".join(f"  {_entry(entry)}" for entry in log.entries)
    return f'{{"number":{number},"scores":{encode(scores)},"entries":[\n{entries}\n]}}'.encode()


def _entry(entry: Entry) -> str:
    return encode(
        {
            "id": entry.id,
            "at": datetime.fromtimestamp(entry.at, UTC),
            "by": entry.by,
            "type": TYPE_NAMES[type(entry.event)],
            "data": as_stored(entry.event),
        }
    )
