"""Finding a sheet's header, and what each column under it holds."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.game.names import name_key
from referee.rules.refusal import Refusal
from referee.score_files import headings
from referee.score_files.cells import Row
from referee.score_files.dates import TIME, written
from referee.score_files.headings import Role
from referee.score_files.numbers import is_blank, whole

_ROWS_SEARCHED = 30
_CELLS_SAMPLED = 200
# In a player's column, of a file that holds only winners.
TICKS = frozenset(("x", "х", "+", "y", "yes", "true", "да", "✓", "✔", "✅"))
NO_TICKS = frozenset(("n", "no", "false", "нет"))


@dataclass(frozen=True)
class Column:
    at: int
    heading: str
    role: Role
    # What it was taken for before the person said.
    guess: Role

    @property
    def letter(self) -> str:
        high, low = divmod(self.at, 26)
        return (chr(64 + high) if high else "") + chr(65 + low)

    @property
    def name(self) -> str:
        return headings.name_in(self.heading) or self.letter

    def of(self, row: Row) -> str:
        return row[self.at] if self.at < len(row) else ""


def is_text(cell: str) -> bool:
    return not (is_blank(cell) or whole(cell) is not None or TIME.match(cell) or written(cell))


def lone(row: Row) -> str:
    """The text of a row that has only one cell."""
    return row[-1] if row and not any(row[:-1]) else ""


def find_header(rows: Sequence[Row]) -> int:
    """The row near the top with the most different words, and the fewest numbers."""
    top = [at for at, row in enumerate(rows) if row][:_ROWS_SEARCHED]

    def likeness(pair: tuple[int, int]) -> tuple[int, bool]:
        row, below = (rows[at] for at in pair)
        texts = {name_key(cell) for cell in row if is_text(cell)}
        values = sum(not (is_text(cell) or is_blank(cell)) for cell in row)
        roles = [headings.role_named(text) for text in texts]
        known = sum(role not in (None, Role.UNUSED) for role in roles)
        if len(roles) < 2 and Role.WINNER not in roles:
            known = 0
        return len(texts) + known - 2 * values, not all(map(is_text, filter(None, below)))

    best = max(pairwise(top), key=likeness, default=None)
    if not best or likeness(best)[0] < 2:
        raise Refusal("sheet-no-header")
    return best[0]


def find_columns(header: Row, body: Sequence[Row], chosen: Mapping[int, Role]) -> list[Column]:
    """Those that hold anything."""
    width = max(map(len, (header, *body)))
    cells: list[list[str]] = [[] for _ in range(width)]
    for row in body:
        if (text := lone(row)) and (headings.is_game_heading(text) or written(text)):
            continue
        for at, cell in enumerate(row):
            if len(cells[at]) < _CELLS_SAMPLED and cell and not is_blank(cell):
                cells[at].append(cell)
    found = []
    for at, heading in enumerate([*header, *[""] * (width - len(header))]):
        own = [cell for cell in cells[at] if cell != heading and not headings.is_summary(cell)]
        if own or heading:
            role = _role(heading, own)
            found.append(Column(at, heading, role, role))
    found = _with_names_found(_without_seconds(found), cells)
    return [replace(column, role=chosen.get(column.at, column.guess)) for column in found]


def _role(heading: str, cells: list[str]) -> Role:
    def most(test: Callable[[str], object], share: float = 0.5) -> bool:
        return bool(cells) and sum(bool(test(cell)) for cell in cells) >= share * len(cells)

    named, numbers = headings.role_named(heading), most(_is_like_a_number, 0.34)
    if named is Role.DATE and most(lambda cell: written(cell, may_be_a_number=True)):
        return Role.DATE
    if most(written):
        return Role.DATE
    if most(TIME.match):
        return Role.UNUSED
    if named is Role.DATE:
        # Evenings that are counted, days of the week, or dates that will have to be named.
        is_count = most(lambda cell: len(cell) < 4 and cell.isdecimal())
        return Role.GAME if is_count else named if most(_has_a_digit) else Role.UNUSED
    if named in (Role.PLAYERS, Role.POINTS) and numbers and _has_a_digit(heading):
        return Role.PLAYER
    if named in (Role.WINNER, Role.PLAYERS, Role.PLACE) and most(lambda c: whole(c) is not None):
        return Role.UNUSED
    if named is Role.GAME and not most(_has_a_digit):
        return Role.UNUSED
    is_unnamed = not headings.words(heading) and (heading.isascii() or heading == "№")
    is_index = is_unnamed or set(headings.words(heading)) <= {"no", "nr", "n", "num", "номер", "п"}
    if is_index and len(cells) > 1 and _counts(cells):
        return Role.ROUND
    if named:
        return named
    if is_unnamed:
        labels = [role for role in (Role.GAME, Role.ROUND) if most(_is_named(role))]
        return labels[0] if labels else Role.UNUSED if numbers else Role.NOTE
    if numbers or not cells or most(lambda cell: name_key(cell) in TICKS | NO_TICKS):
        return Role.PLAYER
    return Role.UNUSED


def _is_named(role: Role) -> Callable[[str], bool]:
    return lambda cell: headings.role_named(cell) is role


def _has_a_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))


def _is_like_a_number(cell: str) -> bool:
    """Or like a slip in one: it must then be named, not take its whole column with it."""
    is_slip = len(cell) < 12 and sum(map(str.isdecimal, cell)) * 3 > sum(map(str.isalpha, cell))
    return whole(cell) is not None or is_slip or bool(re.fullmatch("#[^ ]+[!?]", cell))


def _counts(cells: list[str]) -> bool:
    numbers = [whole(cell.rstrip(".)")) or 0 for cell in cells]
    return sum(b == a + 1 for a, b in pairwise(numbers)) * 2 >= len(numbers) - 1


def _without_seconds(columns: list[Column]) -> list[Column]:
    """One column for the date, and one for each player: their points, if it has their total too."""
    taken, spare = set(), set()
    for column in sorted(
        columns, key=lambda each: (headings.is_running(each.heading), not each.heading)
    ):
        if column.role is Role.PLAYER:
            what = name_key(column.name)
            if what in taken and column.name != column.heading:
                spare.add(column.at)
            taken.add(what)
        elif column.role in (Role.DATE, Role.GAME, Role.ROUND, Role.WINNER, Role.POINTS):
            if f"\n{column.role}" in taken:
                spare.add(column.at)
            taken.add(f"\n{column.role}")
    if sum(column.role is Role.PLAYER for column in columns) > 1:
        spare |= {c.at for c in columns if c.role in (Role.POINTS, Role.PLAYERS, Role.PLACE)}
    return [replace(c, guess=Role.UNUSED) if c.at in spare else c for c in columns]


def _with_names_found(columns: list[Column], cells: list[list[str]]) -> list[Column]:
    """Under headings that say nothing, a list of names and a column of names from it."""
    if any(column.guess is Role.WINNER for column in columns):
        return columns
    texts = [c for c in columns if c.guess in (Role.UNUSED, Role.PLAYERS) and cells[c.at]]
    lists = next((c for c in texts if all("," in cell for cell in cells[c.at])), None)
    if lists:
        names = {name_key(name) for cell in cells[lists.at] for name in cell.split(",")}
        for winner in (c for c in texts if names.issuperset(map(name_key, cells[c.at]))):
            roles = {lists.at: Role.PLAYERS, winner.at: Role.WINNER}
            return [replace(column, guess=roles.get(column.at, column.guess)) for column in columns]
    return columns
