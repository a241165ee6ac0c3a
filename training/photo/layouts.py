"""The ways people lay cards down, from the lowest card to the top one.

Poses are in card lengths, around the middle of a view that is `span` cards wide.
"""

import math

from referee.photo.pose import INDEX, Pose
from training.photo.dice import Dice


def empty(dice: Dice, span: float) -> list[Pose]:
    return []


def apart(dice: Dice, span: float) -> list[Pose]:
    return _scatter(dice, span, dice.uniform(0.9, 1.2))


def overlapping(dice: Dice, span: float) -> list[Pose]:
    return _scatter(dice, span, dice.uniform(0.45, 0.8))


def rows(dice: Dice, span: float) -> list[Pose]:
    origin = _origin(dice, span)
    across, down = dice.uniform(0.45, 0.85), dice.uniform(0.85, 1.25)
    columns, lines = dice.randint(2, 5), dice.randint(1, 3)
    return [
        origin.moved(
            dice.gauss((column - (columns - 1) / 2) * across, 0.02),
            dice.gauss((line - (lines - 1) / 2) * down, 0.03),
            turn=dice.gauss(0, 0.06),
        )
        for line in range(lines)
        for column in range(columns)
    ]


def fan(dice: Dice, span: float) -> list[Pose]:
    """Cards turned about a point near or below their foot, each showing its index."""
    count = dice.randint(3, 10)
    pivot = (dice.uniform(-0.3, 0.1), dice.scale(0.3, 1.6))
    step = min(dice.uniform(0.15, 0.32) / (pivot[1] - INDEX[1]), 2.8 / count)
    hinge = _origin(dice, span).moved(pivot[0], pivot[1] + 0.15)
    turns = [(number - count / 2 + dice.gauss(0.5, 0.11)) * step for number in range(count)]
    return [
        hinge.moved(0, 0, turn=turn).moved(-pivot[0], dice.gauss(-pivot[1], 0.02)) for turn in turns
    ]


def spread(dice: Dice, span: float) -> list[Pose]:
    """Cards slid out along a line: sideways, downwards or between."""
    count, origin = dice.randint(2, 9), _origin(dice, span)
    way = dice.choice((dice.gauss(0, 0.15), dice.gauss(0, 0.15), dice.uniform(0, 1.7)))
    step = dice.uniform(0.17, 0.42)
    places = [(number - count / 2 + dice.gauss(0.8, 0.1)) * step for number in range(count)]
    return [
        origin.moved(
            place * math.cos(way), dice.gauss(place * math.sin(way), 0.02), turn=dice.gauss(0, 0.05)
        )
        for place in places
    ]


def heap(dice: Dice, span: float) -> list[Pose]:
    count, origin = dice.randint(6, 18), _origin(dice, span)
    reach = dice.uniform(0.08, 0.16) * math.sqrt(count)
    return [
        origin.moved(dice.gauss(0, reach), dice.gauss(0, reach), turn=dice.angle())
        for _ in range(count)
    ]


def _origin(dice: Dice, span: float) -> Pose:
    return Pose(dice.gauss(0, span * 0.08), dice.gauss(0, span * 0.08), 1, dice.angle())


def _scatter(dice: Dice, span: float, gap: float) -> list[Pose]:
    poses: list[Pose] = []
    for _ in range(dice.randint(2, int(4 + 2 * span**2))):
        x, y = (dice.uniform(-span / 2, span / 2) for _ in range(2))
        pose = Pose(x, y, 1, dice.angle())
        if all(pose.distance(other) > gap for other in poses):
            poses.append(pose)
    return poses
