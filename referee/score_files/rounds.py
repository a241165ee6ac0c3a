"""Games from a row for each round."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.game.checks import MAX_ROUNDS
from referee.game.events import PastResult
from referee.game.past import places_by
from referee.rules.refusal import Refusal
from referee.score_files.choices import Breaks, Choices
from referee.score_files.lines import Line
from referee.score_files.notebook import Notebook, Remark


def as_gains(lines: Sequence[Line], notebook: Notebook) -> None:
    """Turn running totals into what each row added. Totals that start again start a game."""
    last: dict[str, int] = {}
    before, block = None, 0
    for line in lines:
        here, totals = (line.block, line.paragraph, line.day), line.values
        held = [key for key in totals if last.get(key, 0) > 0]
        fallen = [key for key in held if totals[key] < last[key]]
        if starts_again := bool(fallen) and (
            2 * sum(totals.values()) <= sum(last.get(key, 0) for key in totals)
            or len(fallen) == len(held) > 1
            or (here != before and 2 * len(fallen) >= len(held))
        ):
            last = {}
        elif fallen:
            notebook.remarks.append(Remark("falls", line.row, notebook.names[fallen[0]]))
        block += starts_again or not before or before[0] != line.block
        line.values = {key: total - last.get(key, 0) for key, total in totals.items()}
        line.block, before = block, here
        last |= totals


def as_winners_points(lines: Sequence[Line]) -> None:
    """For a file with one column for who went out, and one for what they got."""
    for line in lines:
        if not line.values:
            won = dict.fromkeys(line.winners, line.winners_points or 0)
            line.values = dict.fromkeys(line.players, 0) | won


def split(lines: Sequence[Line], choices: Choices, is_numbered: bool) -> Iterator[list[Line]]:
    """A game that is numbered, or whose rounds are, can go on past midnight."""
    game: list[Line] = []
    totals: Counter[str] = Counter()
    for line in lines:
        last = game[-1] if game else line
        is_marked, is_new_day = line.block != last.block, line.day != last.day
        breaks = {
            Breaks.MARKED: is_marked or (is_new_day and not is_numbered),
            Breaks.DATE: is_new_day,
            Breaks.EMPTY_ROW: is_marked or line.paragraph != last.paragraph,
            Breaks.TARGET: is_marked or max(totals.values(), default=0) >= choices.target,
            Breaks.NONE: False,
        }
        if game and (breaks[choices.breaks] or line.row in choices.starts):
            yield game
            game, totals = [], Counter()
        game.append(line)
        totals.update(line.values)
    if game:
        yield game


def result_of(
    lines: Sequence[Line], everyone: Sequence[str], lowest_wins: bool, notebook: Notebook
) -> PastResult:
    rows = [by_person(line, notebook) for line in lines]
    names = _dealt_in(rows, list(dict.fromkeys(map(notebook.person, everyone))), lowest_wins)
    totals = tuple(sum(row.get(name, 0) for row in rows) for name in names)
    places = places_by(totals, lowest_wins)
    if len(rows) > MAX_ROUNDS:
        notebook.remarks.append(Remark("long-game", lines[0].row))
        return PastResult(names, places, totals)
    rounds = tuple(tuple(row.get(name, 0) for name in names) for row in rows)
    went_out = tuple(_who_went_out(points, lowest_wins) for points in rounds)
    return PastResult(names, places, totals, rounds=rounds, went_out=went_out)


def by_person(line: Line, notebook: Notebook) -> dict[str, int]:
    """Two columns can be one person, as long as no row has points in both."""
    values: dict[str, int] = {}
    for key, value in line.values.items():
        if values.get(name := notebook.person(key)) and value:
            raise Refusal("sheet-same-person", row=line.row, text=name)
        values[name] = values.get(name) or value
    return values


def _dealt_in(rows: list[dict[str, int]], names: list[str], lowest_wins: bool) -> tuple[str, ...]:
    """Where others have their zeros written out, a column of blanks was not at the table."""
    if lowest_wins:
        # Nor may an absent player win on 0: with none, they must have been the one who went out.
        here = [name for name in names if any(row.get(name) for row in rows)]
        if any(all(row.get(name) for name in here) for row in rows):
            written = [name for name in names if any(name in row for row in rows)]
            here = written if written != here else names
    elif any(0 in row.values() for row in rows) or all(len(row) > 1 for row in rows):
        here = [name for name in names if any(name in row for row in rows)]
    else:
        here = names
    return tuple(here if here[1:] else names)


def _who_went_out(points: tuple[int, ...], lowest_wins: bool) -> int:
    seats = [at for at, n in enumerate(points, 1) if (n == 0 if lowest_wins else n > 0)]
    return seats[0] if len(seats) == 1 else 0
