"""A table as a JSON file: every game's whole log, and nothing that opens the table."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from math import inf

from referee.game.events import Entry
from referee.game.log import Log
from referee.game.past import Caption
from referee.game.standings import plain_scores
from referee.store.codec import TYPE_NAMES, as_stored, encode
from referee.store.long_work import map_games
from referee.store.store import Store

FORMAT = "uno-referee-table"
VERSION = 3


def export_table(store: Store, table: str) -> bytes:
    """One entry on each line, so that a person can read the file and a diff stays small."""
    return next(export_in_parts(store, table, inf))


def export_in_parts(store: Store, table: str, most_bytes: float) -> Iterator[bytes]:
    """Exports of up to this size, each with the table's next games."""
    captions = store.games.captions(table)
    games = map_games(store.games, table, list(captions), partial(_game, captions))
    about = {"name": store.tables.label(table).name, "season": store.tables.season_start(table)}
    heading = {"format": FORMAT, "version": VERSION}
    opening = encode(heading | {key: text for key, text in about.items() if text}).removesuffix("}")
    start, comma, end = f'{opening},"games":[\n'.encode(), b",\n", b"\n]}\n"
    part: list[bytes] = []
    size = empty = len(start + end)
    for game in games:
        if part and size + len(game) > most_bytes:
            yield start + comma.join(part) + end
            part, size = [], empty
        part.append(game)
        size += len(game) + len(comma)
    yield start + comma.join(part) + end


def _game(captions: Mapping[int, Caption], number: int, log: Log) -> bytes:
    # For readers who will not replay the log. An import works the scores out again.
    scores, caption = plain_scores(log.game), captions[number]
    said = {"note": caption.note, "marks": " ".join(caption.marks)}
    heading = {
        "number": number,
        **({} if caption.day is None else {"date": caption.day}),
        **{key: text for key, text in said.items() if text},
        "scores": scores,
    }
    entries = ",\n".join(f"  {_entry(entry)}" for entry in log.entries)
    return f'{encode(heading)[:-1]},"entries":[\n{entries}\n]}}'.encode()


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
