"""The race to the target as a chart: where each line, label and tick goes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from textwrap import wrap

from referee.game.events import Presence
from referee.game.sheet import running_totals
from referee.game.state import Game, Round

# In pixels on a small phone. Names stand to the right of the plot.
WIDTH = 320
LEFT, RIGHT, TOP = 34, 180, 20
_AXIS = 22
NAMES = RIGHT + 27
ROW_HEIGHT = 13
_BETWEEN_LABELS = 9
# A name's letters are about this wide, and may be narrowed to the second figure.
LETTER, _NARROW_LETTER = 8, 5.9
_LEAST_PLOT_HEIGHT = 130
_SLACK_PER_LINE = 6
_MOST_POINTS = 100
# Shared between the lines, as marks on every point of ten lines would hide them.
_MOST_MARKS = 32

Point = tuple[float, float]


@dataclass(frozen=True)
class Line:
    name: str
    total: int
    # From 0, in order of joining, so that a line keeps its look when seats change.
    style: int
    points: tuple[Point, ...]
    marks: tuple[Point, ...]
    # The whole name, in rows from `label_y` down, each with the room that it has.
    # The total stands at the end of the last.
    label: tuple[tuple[str, int], ...]
    label_y: float
    # That of the player, or of a team's first.
    color: int = 0


@dataclass(frozen=True)
class Race:
    height: int
    bottom: int
    # None in a game with no target.
    target_y: float | None
    # Each is a number and its place along the axis.
    totals: tuple[tuple[int, float], ...]
    rounds: tuple[tuple[int, float], ...]
    # Highest total first, as their labels stand.
    lines: tuple[Line, ...]


def race(game: Game) -> Race | None:
    """None until there is something to draw."""
    if not game.rounds_played or game.rules.scoring == "single":
        return None
    courses, target, last = _courses(game), game.rules.target, game.rounds_played
    every = [total for course in courses.values() for _, total in course]
    low, high = min(0, *every), max(target or 1, *every)
    teams = sorted(courses, key=lambda team: -courses[team][-1][1])
    labels = [_label(game.team_names[team], courses[team][-1][1]) for team in teams]
    heights = [len(label) * ROW_HEIGHT + _BETWEEN_LABELS for label in labels]
    bottom = TOP + max(_LEAST_PLOT_HEIGHT, sum(heights) + _SLACK_PER_LINE * len(teams))

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / last, 1)

    def y(total: int) -> float:
        return round(bottom - (bottom - TOP) * (total - low) / (high - low), 1)

    places = _spread([y(courses[team][-1][1]) for team in teams], heights, bottom)
    lines = []
    for team, label, label_y in zip(teams, labels, places, strict=True):
        points = [(x(number), y(total)) for number, total in courses[team]]
        lines.append(
            Line(
                name=game.team_names[team],
                total=courses[team][-1][1],
                style=sorted(courses).index(team),
                points=(points[0], *_thinned(points[1:] or points, _MOST_POINTS)),
                marks=_thinned(points[1:] or points, max(_MOST_MARKS // len(teams), 2)),
                label=label,
                label_y=label_y,
                color=next(player.color for player in game.players if player.team == team),
            )
        )
    return Race(
        height=bottom + _AXIS,
        bottom=bottom,
        target_y=y(target) if target else None,
        totals=tuple((total, y(total)) for total in _ticks(low, high)),
        rounds=tuple((number, x(number)) for number in _ticks(0, last) if number),
        lines=tuple(lines),
    )


def _courses(game: Game) -> dict[int, list[tuple[int, int]]]:
    """Each team's total after each round, from sitting down until it is out."""
    after = {0: dict.fromkeys(game.team_names, 0)}
    dealt: dict[int, list[int]] = {team: [] for team in game.team_names}
    number = 0
    for row in running_totals(game):
        if row.line.counted:
            if isinstance(row.line, Round):
                number = row.line.number
                for team in set(row.line.teams.values()):
                    dealt[team].append(number)
            # An adjustment moves the point of the round before it.
            after[number] = dict(row.totals)
    still_in = {
        player.team
        for player in game.players
        if player.presence is not Presence.LEFT and not game.is_eliminated(player)
    }
    courses = {}
    for team, numbers in dealt.items():
        if numbers or team in still_in:
            first = numbers[0] - 1 if numbers else number
            last = number if team in still_in else numbers[-1]
            course = [(n, after[n][team]) for n in range(first, last)]
            courses[team] = [*course, (last, after[number][team])]
    return courses


def _label(name: str, total: int) -> tuple[tuple[str, int], ...]:
    """Partners stand one above the other."""
    room = WIDTH - NAMES
    beside_total = room - (LETTER + 1) * len(str(total)) - 3
    rows = [row for each in name.split(" + ") for row in wrap(each, int(room / _NARROW_LETTER))]
    if not rows or len(rows[-1]) * _NARROW_LETTER > beside_total:
        rows.append("")
    return (*((row, room) for row in rows[:-1]), (rows[-1], beside_total))


def _spread(wanted: Sequence[float], heights: Sequence[int], bottom: float) -> list[float]:
    """Places for labels, top first, each as near its line's end as the others allow."""
    placed, free = [], 0.0
    # The last row of the lowest label may stand on the axis.
    left = sum(heights) - ROW_HEIGHT - _BETWEEN_LABELS
    for y, height in zip(wanted, heights, strict=True):
        placed.append(round(min(max(y, free), bottom - left), 1))
        free, left = placed[-1] + height, left - height
    return placed


def _thinned(points: Sequence[Point], most: int) -> tuple[Point, ...]:
    """Evenly chosen points, the last among them."""
    return tuple(points[:: -math.ceil(len(points) / most)])[::-1]


def _ticks(low: int, high: int) -> range:
    """Up to six round numbers."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) // step <= 5)
    return range(math.ceil(low / step) * step, high + 1, step)
