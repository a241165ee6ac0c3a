"""Scenes turned into what each network sees, with the answers it should give."""

import math
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from referee.photo.crops import CORNER, FACE, Cropper, Window
from referee.photo.labels import LABELS, NOTHING
from referee.photo.pose import CENTRE_LENGTHS, CORNER_LENGTHS, STRIDE, USUAL_LENGTH, Pose
from training.photo import layouts
from training.photo.camera import photograph
from training.photo.dice import Array, Dice
from training.photo.scenes import Mark, Scene, deal, lay_out, random_background, random_view
from training.photo.stock import Stock

Example = tuple[Array, Array]
LAYOUTS = (
    layouts.empty,
    layouts.apart,
    layouts.overlapping,
    layouts.rows,
    layouts.fan,
    layouts.spread,
    layouts.heap,
)
LOCATOR_SIDE = 160
# How much of a centre or an index must show for it to count, and how little for it not to.
READABLE, UNREADABLE = 0.7, 0.35
NO_CARD = np.array([LABELS.index(NOTHING), 0, 0, 0, 0], np.float32)


def locator_examples(dice: Dice, stock: Stock) -> list[Example]:
    """A scene, with eight planes each for centres and corners, and one for hidden cards."""
    # A card far too large is left to a smaller copy of the photo, and its index is no card.
    too_large = dice.chance(0.05)
    length = dice.scale(200, 420) if too_large else dice.scale(CENTRE_LENGTHS[0], 135)
    weights = (3, 6, 4, 2, 5, 2, 2) if length > CORNER_LENGTHS[0] else (3, 6, 4, 2, 1, 1, 1)
    scene = random_scene(dice, stock, LOCATOR_SIDE, length, weights)
    cards = [card for card in scene.cards if card.centre.label != NOTHING and not too_large]
    centres = _planes([card.centre for card in cards], CENTRE_LENGTHS[0], 0.085, symmetry=2)
    corners = [corner for card in cards for corner in card.corners]
    hidden = np.isin(scene.owners, [card.number for card in cards if card.hidden])
    hidden_share = cv2.resize(
        hidden.astype(np.float32), centres.shape[1:], interpolation=cv2.INTER_AREA
    )
    answer = [*centres, *_planes(corners, CORNER_LENGTHS[0], 0.045, symmetry=1), hidden_share]
    return [(photograph(dice, scene.pixels, stock.grain, softest=1), np.stack(answer))]


def face_examples(dice: Dice, stock: Stock) -> list[Example]:
    length = dice.scale(48, 110)
    scene = random_scene(dice, stock, int(length * 3.6), length, (0, 10, 5, 3, 1, 1, 1))
    # The locator does not say which end of a card is its top.
    centres = [
        replace(card.centre, pose=card.centre.pose.moved(0, 0, turn=dice.choice((0, math.pi))))
        for card in scene.cards
    ]
    # A locator's usual mistakes: decoys, indices taken for small cards, and parts of cards.
    wrong = [*scene.decoys, _anywhere(dice, scene, length)]
    for card in dice.sample(scene.cards, min(1, len(scene.cards))):
        wrong.append(
            dice.choice(card.corners).pose.moved(0, 0, growth=dice.uniform(-1.4, -0.7))
            if dice.chance(0.4)
            else card.centre.pose.moved(dice.gauss(0, 0.4), dice.gauss(0, 0.5), turn=dice.angle())
        )
    return _crops(dice, stock, scene, FACE, centres, wrong)


def corner_examples(dice: Dice, stock: Stock) -> list[Example]:
    length = dice.scale(72, 170)
    scene = random_scene(dice, stock, int(length * 2.4), length, (0, 4, 4, 2, 7, 4, 2))
    corners = [corner for card in scene.cards for corner in card.corners]
    # Here the usual mistakes are the corners with no index, and the middle of a card.
    wrong = [_anywhere(dice, scene, length)]
    for card in dice.sample(scene.cards, min(dice.randint(1, 2), len(scene.cards))):
        spots = ((0.2, -0.36), (-0.2, 0.36), (0, 0), (dice.gauss(0, 0.2), dice.gauss(0, 0.3)))
        right, down = dice.choice(spots)
        wrong.append(card.centre.pose.moved(right, down, turn=dice.angle()))
    return _crops(dice, stock, scene, CORNER, corners, wrong)


def random_scene(
    dice: Dice, stock: Stock, side: int, length: float, weights: tuple[int, ...]
) -> Scene:
    size, span = (side, side), side / length
    poses = dice.choices(LAYOUTS, weights)[0](dice, span)
    decoys = [
        Pose(dice.gauss(0, span / 4), dice.gauss(0, span / 4), dice.scale(0.6, 1.3), dice.angle())
        for _ in range(dice.choice((0, 0, 0, 1, 2) if poses else (0, 1, 2, 3)))
    ]
    background, view = random_background(dice, stock, size), random_view(dice, size, length)
    fingers = dice.choice((0, 0, 0, 0, 0, 0, 1, 2))
    return lay_out(dice, stock, background, view, deal(dice, poses), decoys, fingers)


def _planes(marks: list[Mark], shortest: float, reach: float, symmetry: int) -> Array:
    """Score, offset in x and y, size, cosine, sine; then the weights of the score and the rest."""
    cells = LOCATOR_SIDE // STRIDE
    planes = np.zeros((8, cells, cells), np.float32)
    counted = np.ones((cells, cells), bool)
    y, x = np.mgrid[:cells, :cells] + 0.5
    for mark in marks:
        pose = mark.pose
        if mark.shown < UNREADABLE:
            continue
        right, down = pose.x / STRIDE - x, pose.y / STRIDE - y
        squared = right**2 + down**2
        spread = max(0.5, reach * pose.length / STRIDE)
        score = np.exp((squared.min() - squared) / (2 * spread**2))
        if mark.shown < READABLE or pose.length < shortest * 0.9:
            counted &= score < 0.05
            continue
        own = score > planes[0]
        size, turn = math.log(pose.length / USUAL_LENGTH), pose.angle * symmetry
        answers = (score, right, down, size, math.cos(turn), math.sin(turn))
        for plane, value in zip(planes, answers, strict=False):
            np.copyto(plane, value, where=own)
    planes[7] = planes[0] * (planes[0] > 0.2)
    planes[6] = counted | (planes[7] > 0)
    return planes


def _anywhere(dice: Dice, scene: Scene, length: float) -> Pose:
    side = len(scene.pixels)
    return Pose(dice.uniform(0.1, 0.9) * side, dice.uniform(0.1, 0.9) * side, length, dice.angle())


def _crops(
    dice: Dice, stock: Stock, scene: Scene, window: Window, marks: list[Mark], wrong: list[Pose]
) -> list[Example]:
    """Each answer is a label's number, then the move that would centre the cut-out."""
    cropper = Cropper(Image.fromarray(photograph(dice, scene.pixels, stock.grain, softest=1.3)))
    examples = []
    for mark in marks:
        if mark.shown < READABLE - 0.1:
            continue
        slip = dice.uniform(0.4, 1.4)
        right, down = (dice.gauss(0, 0.36 * slip * window.step) for _ in range(2))
        growth, turn = dice.gauss(0, 0.11 * slip), dice.gauss(0, 0.15 * slip)
        pose = mark.pose.moved(right, down, growth, turn)
        back = [part / window.step for part in pose.offset_to(mark.pose)]
        answer = np.array([LABELS.index(mark.label), *back, -growth, -turn], np.float32)
        examples.append((cropper.crop(pose, window), answer))
    buried = [mark.pose for mark in marks if mark.covered > 0.85 and dice.chance(0.15)]
    showing = [mark.pose for mark in marks if mark.shown > 0.15]
    for pose in (*wrong, *buried):
        inside = all(0 < part < len(scene.pixels) for part in (pose.x, pose.y))
        if inside and all(pose.distance(other) > 2.2 * window.step for other in showing):
            examples.append((cropper.crop(pose, window), NO_CARD))
    if window is CORNER:
        # An index the wrong way up must be refused, or a 6 would pass for a 9.
        for pose in (pose for pose in showing if dice.chance(0.07)):
            turn = dice.choice((dice.gauss(math.pi, 0.2), dice.uniform(1.1, math.tau - 1.1)))
            examples.append((cropper.crop(pose.moved(0, 0, turn=turn), window), NO_CARD))
    return examples
