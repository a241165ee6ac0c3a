"""Telling the layouts apart by their numbers."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from referee.score_files.choices import Layout
from referee.score_files.columns import Column
from referee.score_files.headings import Role, role_named
from referee.score_files.lines import Line

# Few rounds are worth this much, and few games end below it.
_A_GAMES_WORTH = 300


def guess_layout(lines: Sequence[Line], columns: Mapping[Role, Sequence[Column]]) -> Layout:
    scored = [line for line in lines if any(line.values.values())]
    has_rounds = any(role_named(column.heading) is Role.ROUND for column in columns[Role.ROUND])
    if not scored or len(columns[Role.PLAYER]) < 2:
        return Layout.POINTS if has_rounds and columns[Role.POINTS] else Layout.WINNERS
    if _are_running(scored):
        return Layout.RUNNING
    if _most([_scorers(line) == 1 for line in scored]):
        return Layout.POINTS
    blocks = len({line.block for line in scored})
    if has_rounds or (columns[Role.GAME] and blocks < len(scored) and columns[Role.ROUND]):
        return Layout.POINTS
    if columns[Role.GAME]:
        return Layout.TOTALS if blocks >= 0.8 * len(scored) else Layout.POINTS
    if are_places(scored) or median(max(line.values.values()) for line in scored) >= _A_GAMES_WORTH:
        return Layout.TOTALS
    if _most([0 in line.values.values() for line in scored]):
        return Layout.POINTS
    is_one_a_day = len({line.day for line in scored} - {""}) >= 0.8 * len(scored)
    return Layout.TOTALS if is_one_a_day or columns[Role.WINNER] else Layout.POINTS


def guess_lowest_wins(lines: Sequence[Line], layout: Layout) -> bool:
    """For running totals, `lines` hold what each round added."""
    scored = [line for line in lines if any(line.values.values())]
    named = [line for line in scored if line.winners]
    if named and layout is not Layout.RUNNING:
        return _most(
            [line.values.get(line.winners[0], 0) < max(line.values.values()) for line in named]
        )
    if are_places(scored):
        return True
    if layout is Layout.TOTALS:
        # Whoever went out holds nothing.
        zeros = [list(line.values.values()).count(0) == 1 < _scorers(line) for line in scored]
        return len(zeros) > 2 and all(zeros)
    if not _most([_scorers(line) > 1 and min(line.values.values()) >= 0 for line in scored]):
        return False
    players = len({key for line in scored for key in line.values})
    return _most([_scorers(line) < players for line in scored])


def are_places(lines: Sequence[Line]) -> bool:
    rows = [sorted(line.values.values()) for line in lines]
    is_ranked = [bool(row[1:]) and row == list(range(1, len(row) + 1)) for row in rows]
    return _most(is_ranked) and all(row[0] >= 1 and row[-1] <= len(row) for row in rows)


def _are_running(lines: Sequence[Line]) -> bool:
    pairs = list(pairwise(lines))
    apart = [(a.block, a.paragraph, a.day) != (b.block, b.paragraph, b.day) for a, b in pairs]
    may_start_again = not _most(apart)
    last: dict[str, int] = {}
    steps: list[int] = []
    rises = falls = carries = 0
    for (before, line), is_apart in zip(pairs, apart, strict=True):
        last |= before.values
        changes = [value - last[key] for key, value in line.values.items() if last.get(key)]
        steps += changes
        if changes and min(changes) >= 0:
            rises += 1
            # A total that stands still while another moves.
            carries += 0 in changes and line.values != before.values
        elif changes and not (is_apart and may_start_again):
            falls += 1
    if all(_scorers(line) == 1 for line in lines):
        # Only the winner's new total is written, or only one player has ever scored.
        return bool(steps) and min(steps) > 0 and (len(steps) > 5 or set(steps) == {1})
    if are_places(lines) or rises < 0.6 * (rises + falls):
        return False
    if carries and carries * 2 >= rises:
        return True
    could_be_totals = all(max(line.values.values()) >= _A_GAMES_WORTH for line in lines)
    return rises >= 4 or (rises >= 2 and not falls and not could_be_totals)


def _scorers(line: Line) -> int:
    return sum(value > 0 for value in line.values.values())


def _most(votes: Sequence[bool]) -> bool:
    return bool(votes) and sum(votes) >= 0.6 * len(votes)
