"""Games from the app's own CSV export, which has a row for each player in each round."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from referee.game.checks import MAX_ROUNDS
from referee.game.events import PastResult
from referee.game.past import MAX_NOTE_LENGTH, Caption, PastGame, places_by
from referee.rules.agreement import MAX_BOX_NAME_LENGTH
from referee.rules.decks import all_decks
from referee.rules.house import WITHOUT_POINTS, Scoring
from referee.rules.refusal import Refusal
from referee.score_files.cells import Row
from referee.score_files.columns import Column
from referee.score_files.dates import TIME
from referee.score_files.headings import Role
from referee.score_files.lines import mark_of
from referee.score_files.notebook import Notebook, Place, key_of
from referee.score_files.numbers import whole
from referee.score_files.own_columns import COLUMNS, UNFINISHED

_NEEDED = {"game", "kind", "round", "player", "points"}
_KINDS = ("round", "adjustment", "start", "result", "note")
# Nobody is knocked out of a game that is only a record.
_SCORING: dict[str, Scoring] = {
    "lowest": "lowest",
    "elimination": "lowest",
    "single": "single",
    "wins": "wins",
    "places": "places",
}
# What the export puts before a text that would be run as a formula.
_GUARD = re.compile(r"""(?:^|(?<=[,;]))'(?=[\s"]*[=+\-@＝＋－＠])""")


class _Row(NamedTuple):
    number: int
    cells: dict[str, str]
    day: str
    player: str
    points: int


@dataclass
class _Sheet:
    """Players go by name."""

    points: Counter[str] = field(default_factory=Counter)
    teams: dict[str, int] = field(default_factory=dict)
    rounds: list[dict[str, int]] = field(default_factory=list)
    went_out: list[str] = field(default_factory=list)
    places: dict[str, int | None] = field(default_factory=dict)
    marks: list[str] = field(default_factory=list)


def own_header(rows: Sequence[Row]) -> int | None:
    return next(
        (at for at, row in enumerate(rows[:30]) if set(map(_heading, row)) >= _NEEDED), None
    )


def own_games(rows: Sequence[Row], header: int, notebook: Notebook) -> list[tuple[int, PastGame]]:
    """Each with its first row."""
    games: dict[str, list[_Row]] = {}
    for row in _rows(rows, header, notebook):
        games.setdefault(row.cells["game"], []).append(row)
    played = (game for game in games.values() if any(row.player for row in game))
    return [(game[0].number, _game(game, notebook)) for game in played]


def _heading(text: str) -> str:
    return key_of(text).replace(" ", "_")


def _rows(rows: Sequence[Row], header: int, notebook: Notebook) -> Iterator[_Row]:
    found = {_heading(text): at for at, text in enumerate(rows[header])}
    # One that has been taken out is past the end of every row.
    columns = {n: Column(found.get(n, 999), n, Role.UNUSED, Role.UNUSED) for n in COLUMNS}
    notebook.settle_dates(map(columns["time_utc"].of, rows[header + 1 :]))
    for number, row in enumerate(rows, 1):
        cells = {name: column.of(row) for name, column in columns.items()}
        if number <= header + 1 or cells["kind"] not in _KINDS or cells["counted"] in ("0", "0.0"):
            if row and number != header + 1:
                notebook.leave_out(number, row)
            continue
        for name in ("game", "round", "team", "went_out", "points"):
            value = notebook.number(Place(number, columns[name]), cells[name])
            cells[name] = "" if value is None else str(value)
        day = notebook.day(Place(number, columns["time_utc"]), cells["time_utc"])
        name = " ".join(re.sub("[,;]", " ", _GUARD.sub("", cells["player"])).split())
        if number not in notebook.faulty_rows:
            cells["player"] = name
            player = name and notebook.person(notebook.name(name))
            yield _Row(number, cells, day, player, int(cells["points"] or 0))


def _game(rows: list[_Row], notebook: Notebook) -> PastGame:
    sheet, last = _Sheet(), rows[-1].cells
    played = [row for row in rows if row.player]
    for _, group in groupby(played, lambda row: (row.cells["kind"], _round(row))):
        _add(sheet, list(group))
    # As they sat, though starting scores come first in the file.
    names = tuple(dict.fromkeys([*(n for line in sheet.rounds for n in line), *sheet.points]))
    scoring = _SCORING.get(last["scoring"], "winner")
    lowest_wins = notebook.choices.lowest_wins
    if lowest_wins is not None and lowest_wins != (scoring == "lowest"):
        scoring, sheet.places = "lowest" if lowest_wins else "winner", {}
    teams = tuple(sheet.teams.get(name, 1) for name in names) if sheet.teams else ()
    totals = [sheet.points[name] for name in names]
    if sheet.places:
        places = places_by([sheet.places.get(name) or len(names) + 1 for name in names], True)
    else:
        sides = teams or range(len(names))
        together = [sum(n for n, t in zip(totals, sides, strict=True) if t == s) for s in sides]
        places = places_by(together, scoring == "lowest")
    is_unfinished = not (sheet.rounds or sheet.places) or any(
        (row.cells["kind"], row.cells["reason"]) == ("round", UNFINISHED) for row in rows
    )
    has_totals = any(row.cells["kind"] != "result" or row.cells["total"] for row in played)
    kept = len(sheet.rounds) <= MAX_ROUNDS
    result = PastResult(
        names,
        () if is_unfinished else places,
        tuple(totals) if has_totals else (),
        teams,
        tuple(tuple(map(line.get, names)) for line in sheet.rounds if kept),
        tuple(names.index(name) + 1 if name else 0 for name in sheet.went_out if kept),
    )
    notes = (_GUARD.sub("", row.cells["reason"]) for row in rows if row.cells["kind"] == "note")
    day = _local_day(rows[0]) or notebook.choices.day
    caption = Caption(day, next(notes, "")[:MAX_NOTE_LENGTH], tuple(sheet.marks))
    deck_id, _, box = _GUARD.sub("", last["deck"]).partition(": ")
    deck = all_decks().get(deck_id)
    if (
        not deck
        or len(names) > deck.max_players
        or not (deck.has_points or scoring in WITHOUT_POINTS)
    ):
        return PastGame(result, caption, scoring)
    box = box[:MAX_BOX_NAME_LENGTH].strip() if deck.named_by_table else ""
    return PastGame(result, caption, scoring, deck_id, box)


def _round(row: _Row) -> object:
    kind = row.cells["kind"]
    return row.cells["round"] if kind == "round" else kind == "result" or row.number


def _add(sheet: _Sheet, rows: list[_Row]) -> None:
    first, points = rows[0], {row.player: row.points for row in rows}
    if len(points) < len(rows):
        twice = Counter(row.player for row in rows).most_common(1)[0][0]
        raise Refusal("sheet-same-person", row=first.number, text=twice)
    sheet.points.update(points)
    sheet.teams |= {row.player: 1 + (row.cells["team"] != "1") for row in rows if row.cells["team"]}
    said: list[object] = [row.points for row in rows]
    if first.cells["kind"] == "round":
        sheet.rounds.append(points)
        sheet.went_out.append(next((r.player for r in rows if r.cells["went_out"] == "1"), ""))
    elif first.cells["kind"] == "result":
        sheet.places = {row.player: whole(row.cells["round"]) for row in rows}
        said += [(key_of(row.cells["player"]), row.cells["round"]) for row in rows]
    # Without names and seconds, as people are renamed and a spreadsheet drops the seconds.
    where = (first.cells[name] for name in ("game", "kind", "round"))
    sheet.marks.append(mark_of(*where, first.day, _clock(first), said))


def _clock(row: _Row) -> tuple[int, int] | None:
    if not (time := TIME.search(row.cells["time_utc"])):
        return None
    hour = int(time[1]) % 12 + 12 * (time[3][0] in "pP") if time[3] else int(time[1])
    return hour % 24, int(time[2]) % 60


def _local_day(row: _Row) -> str:
    if not (row.day and (clock := _clock(row))):
        return row.day
    moment = datetime.fromisoformat(row.day).replace(hour=clock[0], minute=clock[1], tzinfo=UTC)
    return moment.astimezone().date().isoformat()
