"""Knowing a sheet that has its players down the side, whose rounds would pass for people."""

import re
from collections.abc import Sequence
from itertools import islice

from referee.game.names import name_key
from referee.score_files import headings
from referee.score_files.cells import Row
from referee.score_files.columns import is_text
from referee.score_files.dates import written
from referee.score_files.headings import Role

_ROWS_SEARCHED = 30
_SHORT_LABEL = re.compile(r"(?:r|rd|g|h|р|к|и|№|#)[ .#№-]*\d+")
_OVER_NAMES = ("player", "players", "игрок", "игроки")


def is_sideways(rows: Sequence[Row]) -> bool:
    wide = list(islice((row for row in rows if sum(map(bool, row)) > 1), _ROWS_SEARCHED))
    if not wide[2:]:
        return False
    # A sheet need not start in its first column.
    side = min(next(at for at, cell in enumerate(row) if cell) for row in wide)
    header, *body = (row[side:] for row in wide)
    body = [row for row in body if not headings.is_summary(row[0])]
    across = [cell for cell in header[1:] if cell and not headings.is_summary(cell)]
    names = {name_key(row[0]) for row in body if is_text(row[0]) and not _is_label(row[0])}
    if len(names) < max(len(body), 2) or not names.isdisjoint(map(name_key, across)):
        return False
    if name_key(header[0]) in _OVER_NAMES:
        # Unless each row is a game, with a list of its players or a winner.
        cells = (cell for row in body for cell in row[1:])
        if across[1:] and not any(map(is_text, cells)) and not any("," in n for n in names):
            return True
    return bool(across) and all(map(_is_label, across))


def _is_label(cell: str) -> bool:
    """Of a round or a game: "R1", "Round 2", "3" or a date."""
    if cell.isdecimal() or written(cell) or _SHORT_LABEL.fullmatch(name_key(cell)):
        return True
    word = re.sub(r"\d+", " ", cell)
    return word != cell and headings.role_named(word) in (Role.ROUND, Role.GAME)
