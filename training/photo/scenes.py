"""Lays cards on a background, and notes where each one is and how much of it shows."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.photo.labels import LABELS, NOTHING
from referee.photo.pose import WIDTH, Pose
from training.photo import backgrounds, ink
from training.photo.cards import Index
from training.photo.dice import Array, Dice
from training.photo.stock import Artwork, Stock

# 6 and 9 differ by a line, and special wilds vary most, so these come up more often.
DEALT = (*LABELS, "6", "9", "other-wild")
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
GRID = np.mgrid[-0.4:0.4:5j, -0.4:0.4:5j].reshape(2, -1).T
FINGER = 255


@dataclass(frozen=True)
class Mark:
    """A card's centre or one of its indices."""

    label: str
    pose: Pose
    # The share that is in the picture and uncovered, and the share under other things.
    shown: float
    covered: float


@dataclass(frozen=True)
class LaidCard:
    number: int
    centre: Mark
    corners: tuple[Mark, Mark]

    @property
    def hidden(self) -> bool:
        return all(mark.covered > 0.45 for mark in (self.centre, *self.corners))


@dataclass(frozen=True)
class Scene:
    pixels: Array
    # For each pixel, the number of the card that shows there, or 0.
    owners: Array
    cards: list[LaidCard]
    decoys: list[Pose]


def random_background(dice: Dice, stock: Stock, size: tuple[int, int], zoom: float = 1) -> Array:
    middle = (backgrounds.SIDE / 2, backgrounds.SIDE / 2)
    degrees = dice.choice((0, dice.uniform(0, 360), dice.uniform(0, 360)))
    matrix = cv2.getRotationMatrix2D(middle, degrees, zoom * dice.scale(0.6, 1.6))
    matrix[:, 2] += np.array(size) / 2 - middle + dice.arrays.uniform(-30, 30, 2)
    cloth = dice.choice(stock.backgrounds)
    turned: Array = cv2.warpAffine(cloth, matrix, size, borderMode=cv2.BORDER_REFLECT)
    return turned


def random_view(dice: Dice, size: tuple[int, int], length: float, steepest: float = 0.42) -> Array:
    """From the table, in card lengths, to the picture, seen from a camera that may lean."""
    way = dice.angle()
    away = np.array([math.cos(way), math.sin(way)])
    squash = dice.uniform(0, min(0.12, steepest) if dice.chance(0.6) else steepest)
    lean = np.eye(3)
    lean[:2, :2] -= squash * np.outer(away, away)
    lean[2, :2] = away * squash * dice.uniform(0.2, 0.7) * length / max(size)
    view: Array = np.array([[length, 0, size[0] / 2], [0, length, size[1] / 2], [0, 0, 1]]) @ lean
    return view


def lay_out(
    dice: Dice,
    stock: Stock,
    background: Array,
    view: Array,
    cards: list[tuple[str, Pose]],
    decoys: list[Pose],
    fingers: int = 0,
) -> Scene:
    pixels = background.copy()
    owners = np.zeros(pixels.shape[:2], np.uint8)
    decoy_poses = []
    for pose in decoys:
        placing = _placing(dice, view, pose)
        _paste(dice, pixels, owners, dice.choice(stock.decoys), placing, 0)
        decoy_poses.append(_pose(placing, (0.5, 0.5)))
    laid = []
    for number, (label, pose) in enumerate(cards, 1):
        artwork, placing = dice.choice(stock.cards[label]), _placing(dice, view, pose)
        _paste(dice, pixels, owners, artwork, placing, number)
        assert artwork.index
        laid.append((number, label, artwork.index, placing))
    for _ in range(fingers):
        _finger(dice, pixels, owners, float(view[0, 0]))
    return Scene(pixels, owners, [_survey(owners, *card) for card in laid], decoy_poses)


def _project(points: Array, matrix: Array) -> Array:
    projected: Array = cv2.perspectiveTransform(points.astype(np.float32)[None], matrix)[0]
    return projected


def _placing(dice: Dice, view: Array, pose: Pose) -> Array:
    """From the unit square to the card's outline in the picture. Cards bend, so it wobbles."""
    width = WIDTH * dice.uniform(0.95, 1.06)
    corners = [pose.moved((x - 0.5) * width, y - 0.5) for x, y in UNIT_SQUARE.tolist()]
    outline = np.array([(corner.x, corner.y) for corner in corners])
    outline += dice.arrays.normal(0, 0.016 * dice.random(), (4, 2))
    placing: Array = cv2.getPerspectiveTransform(UNIT_SQUARE, _project(outline, view))
    return placing


def _pose(placing: Array, at: ink.Point) -> Pose:
    points = np.array([at, (0.5, 0), (0.5, 1)])
    (x, y), (top_x, top_y), (foot_x, foot_y) = _project(points, placing).tolist()
    length = math.hypot(foot_x - top_x, foot_y - top_y)
    return Pose(x, y, length, math.atan2(top_x - foot_x, foot_y - top_y))


def _paste(
    dice: Dice, pixels: Array, owners: Array, artwork: Artwork, placing: Array, number: int
) -> None:
    outline = _project(UNIT_SQUARE, placing)
    left, top = np.maximum(outline.min(0).astype(int) - 3, 0).tolist()
    right, bottom = np.minimum(outline.max(0).astype(int) + 4, owners.shape[::-1]).tolist()
    if right - left < 2 or bottom - top < 2:
        return
    source = artwork.at_length(math.dist(outline[0], outline[3]))
    height, width = source.shape[:2]
    # OpenCV puts whole coordinates at the centres of pixels, and Pose at their edges.
    to_square = np.array([[1 / width, 0, 0.5 / width], [0, 1 / height, 0.5 / height], [0, 0, 1]])
    to_area = np.array([[1, 0, -left - 0.5], [0, 1, -top - 0.5], [0, 0, 1]])
    size = (right - left, bottom - top)
    warped = cv2.warpPerspective(
        source, to_area @ placing @ to_square, size, borderValue=(150, 150, 150, 0)
    )
    cover = warped[..., 3] * np.float32(1 / 255)
    sheen = dice.uniform(0, 0.62) if dice.chance(0.14) else 0
    card = cv2.convertScaleAbs(
        cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB),
        alpha=dice.uniform(0.88, 1) * (1 - sheen),
        beta=sheen * dice.uniform(200, 255),
    )
    area = np.s_[top:bottom, left:right]
    shadow = cv2.blur(cover, (4, 4), anchor=(dice.randint(0, 3), dice.randint(0, 3)))
    # The blend divides by the sum of its weights, so the shadow is taken out beforehand.
    shade = cv2.merge([1 - shadow * np.float32(dice.uniform(0, 0.55))] * 3)
    under = cv2.multiply(pixels[area], shade, dtype=cv2.CV_8U)
    pixels[area] = cv2.blendLinear(card, under, cover, 1 - cover)
    owners[area][cover > 0.5] = number


def _finger(dice: Dice, pixels: Array, owners: Array, length: float) -> None:
    at = (dice.uniform(0, pixels.shape[1]), dice.uniform(0, pixels.shape[0]))
    size = (length * dice.uniform(0.18, 0.3), length * dice.uniform(0.5, 1.1))
    shape, tone = (at, size, dice.uniform(0, 180)), dice.uniform(0.35, 1.1)
    cv2.ellipse(pixels, shape, (220 * tone, 165 * tone, 135 * tone), -1, cv2.LINE_AA)
    cv2.ellipse(owners, shape, (FINGER,), -1)


def _survey(owners: Array, number: int, label: str, index: Index, placing: Array) -> LaidCard:
    def mark(says: str, at: ink.Point, size: ink.Point, turn: float = 0) -> Mark:
        x, y = np.floor(_project(GRID * size + at, placing)).astype(int).T
        inside = (x >= 0) & (x < owners.shape[1]) & (y >= 0) & (y < owners.shape[0])
        own = owners[y[inside], x[inside]] == number
        pose = _pose(placing, at).moved(0, 0, turn=turn)
        return Mark(says, pose, float(own.sum()) / len(GRID), float((~own).sum()) / len(GRID))

    x, y = index.at[0] / ink.WIDTH, index.at[1] / ink.HEIGHT
    size = (index.size[0] / ink.WIDTH, index.size[1] / ink.HEIGHT)
    corners = (mark(index.label, (x, y), size), mark(index.label, (1 - x, 1 - y), size, math.pi))
    return LaidCard(number, mark(label, (0.5, 0.5), (0.42, 0.38)), corners)


def deal(dice: Dice, poses: list[Pose]) -> list[tuple[str, Pose]]:
    """Any card at each pose, either way up, and now and then many face down."""
    backs = 0.5 if dice.chance(0.06) else 0
    return [
        (
            NOTHING if dice.chance(backs) else dice.choice(DEALT),
            pose.half_turned() if dice.chance(0.5) else pose,
        )
        for pose in poses
    ]
