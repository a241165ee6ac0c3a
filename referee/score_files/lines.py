"""The rows under a header as lines of play, without the titles, totals and headers among them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import pairwise

from referee.score_files import headings
from referee.score_files.cells import Row
from referee.score_files.columns import NO_TICKS, TICKS, Column, is_text, lone
from referee.score_files.dates import written
from referee.score_files.headings import Role
from referee.score_files.notebook import Notebook, Place, key_of
from referee.score_files.numbers import is_blank, whole


@dataclass(slots=True)
class Line:
    row: int
    day: str
    # Each is equal for lines with no break of its kind between them.
    block: int
    paragraph: int
    round: int | None = None
    # Players go by the keys of their names. A blank cell has no value.
    values: dict[str, int] = field(default_factory=dict)
    winners: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    # Best first, where columns say who came where.
    order: tuple[str, ...] = ()
    winners_points: int | None = None
    winner_text: str = ""
    note: str = ""
    mark: str = ""


def mark_of(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()


class Lines:
    def __init__(self, columns: Sequence[Column], notebook: Notebook) -> None:
        self._notebook = notebook
        self.columns = {role: [c for c in columns if c.role is role] for role in Role}
        self.columns[Role.PLACE].sort(key=lambda column: headings.place_named(column.heading))
        # The keys of all who have had a column, in order.
        self.everyone: dict[str, None] = {}
        self._players = self._named([column.name for column in self.columns[Role.PLAYER]])
        self._day = self._game = ""
        self._block = self._paragraph = 0

    def read(self, rows: Sequence[Row], header: int) -> list[Line]:
        """Oldest first."""
        dates = (self._cell(Role.DATE, row) for row in rows)
        alone = (cell for row in rows if (cell := lone(row)) and written(cell))
        self._notebook.settle_dates([*dates, *alone])
        lines = _oldest_first(self._without_sums(list(self._each(rows, header)), rows))
        _break_at_first_rounds(lines)
        _mark(lines)
        return lines

    def _each(self, rows: Sequence[Row], header: int) -> Iterator[Line]:
        heading = list(map(key_of, rows[header]))
        last = max((at for at, row in enumerate(rows) if self._has_play(row)), default=0)
        for at, row in enumerate(rows):
            number, alone = at + 1, lone(row)
            if all(map(is_blank, row)):
                self._paragraph += 1
            elif alone and written(alone):
                column = Column(row.index(alone), "", Role.DATE, Role.DATE)
                self._day = self._notebook.day(Place(number, column), alone)
            elif at == header:
                continue
            elif at < header or (at > last and not any(map(str.isdecimal, alone[:1]))):
                self._notebook.leave_out(number, row)
            elif self._is_break(row, heading) or self._takes_new_names(row):
                self._block += 1
            elif self._is_summary(row):
                self._notebook.leave_out(number, row)
                self._block += 1
            elif line := self._line(number, row, is_first=at == header + 1):
                yield line

    def _has_play(self, row: Row) -> bool:
        """Words alone in the players' columns, at the foot of a file, are a remark."""
        if len(self._players) > 1:
            cells = [column.of(row) for column in self._players]
            if any(map(str.isdecimal, "".join(cells))) or (any(cells) and not lone(row)):
                return True
        return any(self._cell(role, row) for role in (Role.WINNER, Role.PLAYERS, Role.PLACE))

    def _is_break(self, row: Row, heading: list[str]) -> bool:
        if alone := lone(row):
            return headings.is_game_heading(alone)
        return len(row) == len(heading) and all(
            key_of(cell) == name for cell, name in zip(row, heading, strict=True) if name
        )

    def _takes_new_names(self, row: Row) -> bool:
        """A header again, for a game of other players."""
        cells = [column.of(row) for column in self._players]
        names = [cell for cell in cells if cell]
        if not (names[1:] and all(map(is_text, names))):
            return False
        if not any(key_of(headings.name_in(name)) in self._notebook.names for name in names):
            return False
        self._players = self._named([headings.name_in(cell) for cell in cells])
        return True

    def _named(self, names: list[str]) -> dict[Column, str]:
        seen: Counter[str] = Counter()
        keys = {}
        for column, given in zip(self.columns[Role.PLAYER], names, strict=True):
            name = given or column.name
            seen[key_of(name)] += 1
            count = seen[key_of(name)]
            keys[column] = self._notebook.name(f"{name} {count}" if count > 1 else name)
        self.everyone |= dict.fromkeys(keys.values())
        return keys

    def _is_summary(self, row: Row) -> bool:
        words = (cell for cell in row if cell[:1].isalpha())
        return any(map(headings.is_summary, words)) and not written(self._cell(Role.DATE, row))

    def _cell(self, role: Role, row: Row) -> str:
        return self.columns[role][0].of(row) if self.columns[role] else ""

    def _line(self, number: int, row: Row, is_first: bool) -> Line | None:
        book, cells = self._notebook, {column: column.of(row) for column in self._players}
        is_ticked = self.columns[Role.WINNER] and all(
            is_blank(cell) or key_of(cell) in TICKS | NO_TICKS for cell in cells.values()
        )
        # Such as "pts" under each name.
        if is_first and not is_ticked and self._is_units(row):
            book.leave_out(number, row)
            return None
        has_play = self._has_play(row) or any(not is_blank(cell) for cell in cells.values())
        for column in self.columns[Role.DATE][:1]:
            if has_play or written(column.of(row), True):
                self._day = book.day(Place(number, column), column.of(row)) or self._day
        if (game := self._cell(Role.GAME, row)) and game != self._game:
            self._game, self._block = game, self._block + 1
        line = Line(number, self._day, self._block, self._paragraph)
        line.round = whole(
            "".join(filter(str.isdecimal, self._cell(Role.ROUND, row).split(".")[0]))
        )
        for column, cell in cells.items():
            if is_ticked:
                line.players += (self._players[column],) * (key_of(cell) in TICKS)
            elif (value := book.number(Place(number, column), cell)) is not None:
                line.values[self._players[column]] = value
        self._read_names(line, row)
        line.note = "; ".join(filter(None, (c.of(row) for c in self.columns[Role.NOTE])))
        if number in book.faulty_rows:
            return None
        if line.values or line.winner_text or line.players or line.order:
            return line
        book.leave_out(number, row)
        return None

    def _is_units(self, row: Row) -> bool:
        cells = [column.of(row) for column in self._players]
        return not any(map(str.isdecimal, "".join(row))) and sum(map(bool, cells)) > 1

    def _read_names(self, line: Line, row: Row) -> None:
        book = self._notebook
        for column in self.columns[Role.PLAYERS]:
            line.players += book.names_in(column.of(row))
        for column in self.columns[Role.PLACE]:
            line.order += book.names_in(column.of(row))
        for column in self.columns[Role.POINTS][:1]:
            line.winners_points = book.number(Place(line.row, column), column.of(row))
        if not is_blank(text := self._cell(Role.WINNER, row)):
            line.winner_text = text
            line.winners = () if key_of(text) in headings.DRAW else book.names_in(text)

    def _without_sums(self, lines: list[Line], rows: Sequence[Row]) -> list[Line]:
        """A row that adds up those above it is their totals, even with no word beside it."""
        kept: list[Line] = []
        sums: Counter[str] = Counter()
        overall: Counter[str] = Counter()
        count = breaks = 0
        has_fallen = False
        for line in lines:
            line.block += breaks
            last = kept[-1] if kept else None
            if last and line.block != last.block:
                sums, count = Counter(), 0
            scored = {key: value for key, value in line.values.items() if value}
            is_sum = any(scored == {k: v for k, v in each.items() if v} for each in (sums, overall))
            if last and is_sum and len(scored) > 1 and len(kept) > 1 and count != 1:
                # Running totals can do so by chance, but they never fall.
                labels = [self._is_labelled(rows[each.row - 1]) for each in (last, line)]
                if labels == [True, False] or (has_fallen and not labels[1]):
                    self._notebook.leave_out(line.row, rows[line.row - 1])
                    breaks += 1
                    continue
            if last and line.block == last.block:
                has_fallen |= any(line.values.get(k, 0) < v for k, v in last.values.items())
            kept.append(line)
            sums.update(scored)
            overall.update(scored)
            count += 1
        return kept

    def _is_labelled(self, row: Row) -> bool:
        return any(self._cell(role, row) for role in (Role.DATE, Role.ROUND, Role.GAME))


def _oldest_first(lines: list[Line]) -> list[Line]:
    """A file that grows at the top is turned over, unless its rounds count up within each date."""
    days = [(a.day < b.day) for a, b in pairwise(lines) if a.day and b.day and a.day != b.day]
    steps = [b.round - a.round for a, b in pairwise(lines) if a.round and b.round]
    if steps.count(-1) > steps.count(1) + 1 and sum(days) * 2 <= len(days):
        return lines[::-1]
    if sum(days) * 2 >= len(days):
        return lines
    counts_up = any(a.day == b.day and (a.round or 0) < (b.round or 0) for a, b in pairwise(lines))
    return sorted(lines, key=lambda line: line.day) if counts_up else lines[::-1]


def _break_at_first_rounds(lines: list[Line]) -> None:
    block, before, last = 0, None, 0
    for line in lines:
        starts_again = line.round is not None and line.round <= min(last, 1) and line.round < last
        block += line.block != before or starts_again or line.round == last == 1
        before, last, line.block = line.block, line.round or 0, block


def _mark(lines: list[Line]) -> None:
    """By what a row holds and the rows of its date before it, however the file was saved."""
    last: dict[str, str] = {}
    for line in lines:
        scored = sorted((key, value) for key, value in line.values.items() if value)
        names = (sorted(line.winners), sorted(line.players), line.order) if not scored else ()
        line.mark = last[line.day] = mark_of(line.day, last.get(line.day), scored, names)
