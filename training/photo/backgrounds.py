"""Tables, cloths and clutter, and things of a card's shape that are not cards."""

import cv2
import numpy as np

from training.photo import ink
from training.photo.dice import Array, Color, Dice

SIDE = 256
CARD_COLORS = ((245, 245, 245), (15, 15, 15), (220, 30, 30), (240, 210, 30), (30, 100, 200))
LETTERS = "ABEFGHKMNORSTWXaekmnorstwy#%+0123456789"


def draw_background(dice: Dice) -> Array:
    kinds = (plain_table, _cluttered, _strewn, _tiled, _keys, _marbled, _striped, _leaves)
    picture = dice.choices(kinds, (4, 3, 3, 5, 1, 2, 1.5, 4))[0](dice)
    if dice.chance(0.25):
        picture = _rumpled(dice, picture)
    return _in_relief(dice, picture) if dice.chance(0.45) else picture


def draw_decoy(dice: Dice) -> Array:
    """A phone, a coaster, a note or a playing card of another game."""
    colors = _palette(dice)
    width, height = ink.WIDTH // 2, ink.HEIGHT // 2
    thing = np.full((height, width, 3), dice.choice(colors), np.uint8)
    for _ in range(dice.randint(0, 7)):
        anywhere = (dice.uniform(0, width), dice.uniform(0, height))
        at = dice.choice(((width / 2, height / 2), anywhere))
        _shape(dice, thing, at, dice.uniform(15, 80), dice.choice(colors))
    if dice.chance(0.6):
        border = dice.choice((dice.choice(colors), (240, 240, 240)))
        cv2.rectangle(thing, (0, 0), (width - 1, height - 1), border, dice.randint(2, 12))
    return np.dstack([thing, ink.rounded_box(width, height, dice.randint(1, 30))])


def plain_table(dice: Dice) -> Array:
    """Grain, stone or an even color."""
    kind = dice.random()
    if kind < 0.45:
        fine = _noise(dice, dice.randint(30, 200), dice.randint(2, 8))
        mix = (fine + _noise(dice, dice.randint(5, 30), dice.randint(2, 5))) / 2
    elif kind < 0.8:
        mix = np.sum([_noise(dice, n, n) * dice.uniform(0, 0.5) for n in (3, 9, 27, 81, 200)], 0)
    else:
        mix = _noise(dice, 3, 3)
    first = np.array(dice.color())
    second = np.array(dice.color()) if dice.chance(0.25) else first * dice.uniform(0.5, 1)
    table: Array = np.clip(first + mix[..., None] * (second - first), 0, 255).astype(np.uint8)
    return table


def _cluttered(dice: Dice) -> Array:
    table, colors = plain_table(dice), _palette(dice)
    for _ in range(dice.randint(1, 16)):
        _shape(dice, table, _anywhere(dice), dice.scale(15, 200), dice.choice(colors))
    return table


def _strewn(dice: Dice) -> Array:
    cloth, colors, size = plain_table(dice), _palette(dice), dice.uniform(12, 80)
    for _ in range(int(dice.uniform(0.5, 5) * (SIDE / size) ** 2)):
        _shape(dice, cloth, _anywhere(dice), size * dice.uniform(0.4, 1.4), dice.choice(colors))
    return cloth


def _leaves(dice: Dice) -> Array:
    """Shapes of every size over one another, which is how most of the world looks to a camera."""
    pile, colors, smallest = plain_table(dice), _palette(dice), dice.uniform(4, 14)
    for _ in range(dice.randint(150, 700)):
        size = min(160, smallest / (1 - dice.random()) ** 0.7)
        light = dice.uniform(0.25, 1.2)
        color = tuple(min(255, part * light) for part in dice.choice(colors))
        _shape(dice, pile, _anywhere(dice), size, color)
    return pile


def _rumpled(dice: Dice, cloth: Array) -> Array:
    cells, reach = dice.randint(4, 20), dice.uniform(60, 200)
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32)
    x, y = (axis + _noise(dice, cells, cells) * reach / cells for axis in (x, y))
    bent: Array = cv2.remap(cloth, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return bent


def _in_relief(dice: Dice, cloth: Array) -> Array:
    """The light and shade of folds, bark or a coarse weave."""
    stretch = dice.scale(0.25, 1)
    layers = [
        (_noise(dice, cells, max(2, int(cells * stretch))) - 0.5) * dice.uniform(0, 1.1) ** 2
        for cells in (6, 16, 40, 100)
    ]
    lit: Array = np.clip(cloth * np.exp(np.sum(layers, 0))[..., None], 0, 255).astype(np.uint8)
    return lit


def _tiled(dice: Dice) -> Array:
    colors = _palette(dice)
    width, height = dice.randint(10, 60), dice.randint(10, 60)
    tile = np.full((height, width, 3), dice.choice(colors), np.uint8)
    for _ in range(dice.randint(1, 24)):
        at = dice.choice(((width, height), (dice.uniform(0, width), dice.uniform(0, height))))
        _shape(dice, tile, at, max(width, height) * dice.scale(0.2, 1.6), dice.choice(colors))
    whole = np.pad(tile, ((0, height), (0, width), (0, 0)), "symmetric")
    if dice.chance(0.5):
        far = (2 * width - 1, 2 * height - 1)
        cv2.rectangle(whole, (0, 0), far, dice.choice(colors), dice.randint(1, 8))
    return np.pad(whole, ((0, SIDE - 2 * height), (0, SIDE - 2 * width), (0, 0)), "wrap")


def _keys(dice: Dice) -> Array:
    """A keyboard: its light digits on dark keys look much like corner indices."""
    board, pitch = plain_table(dice), dice.randint(16, 56)
    key, letter = dice.choice((((25,) * 3, (230,) * 3), (dice.color(), dice.color())))
    for top in range(0, SIDE, pitch):
        for left in range(-dice.randrange(pitch), SIDE, pitch):
            far = (left + int(pitch * 0.85), top + int(pitch * 0.85))
            cv2.rectangle(board, (left, top), far, key, -1)
            _write(dice, board, (left + pitch * 0.35, top + pitch * 0.35), pitch * 0.7, letter, 1)
    return board


def _marbled(dice: Dice) -> Array:
    """Blotches, folds and swirls: smooth noise seen through a few colors."""
    cells = dice.randint(4, 40)
    mix = _noise(dice, cells, dice.randint(4, 40)) + _noise(dice, 90, 90) * dice.uniform(0, 0.3)
    colors = np.array(_palette(dice), np.uint8)
    blend = dice.choice((cv2.INTER_NEAREST, cv2.INTER_LINEAR))
    ramp = cv2.resize(colors[None], (256, 1), interpolation=blend)[0]
    cloth: Array = ramp[np.clip(mix * 220, 0, 255).astype(np.uint8)]
    return cloth


def _striped(dice: Dice) -> Array:
    """Stripes, gingham or tartan."""
    colors = np.array(_palette(dice)[: dice.randint(2, 5)])
    repeat = np.repeat(colors, [int(dice.scale(2, 36)) for _ in colors], axis=0)
    threads = repeat[np.arange(SIDE) % len(repeat)]
    across = dice.choice((0, 0.5, 0.5))
    cloth: Array = (threads[:, None] * across + threads[None] * (1 - across)).astype(np.uint8)
    return cloth


def _palette(dice: Dice) -> list[Color]:
    if dice.chance(0.15):
        return [dice.near(color, 10) for color in CARD_COLORS[:2] * 2]
    colors = [dice.color() for _ in range(dice.randint(2, 5))]
    colors += [dice.near(color, 12) for color in dice.sample(CARD_COLORS, dice.randint(0, 3))]
    return dice.sample(colors, len(colors))


def _noise(dice: Dice, rows: int, columns: int) -> Array:
    coarse = dice.arrays.random((rows, columns), np.float32)
    smooth: Array = cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return smooth


def _anywhere(dice: Dice) -> ink.Point:
    return dice.uniform(0, SIDE), dice.uniform(0, SIDE)


def _write(dice: Dice, on: Array, at: ink.Point, size: float, color: Color, count: int) -> None:
    start = (int(at[0] - size / 4), int(at[1] + size / 4))
    words = "".join(dice.choices(LETTERS, k=count))
    cv2.putText(on, words, start, dice.randint(0, 4), size / 50, color, dice.randint(1, 3))


def _shape(dice: Dice, on: Array, at: ink.Point, size: float, color: Color) -> None:
    kind, stroke = dice.random(), dice.choice((-1, -1, 1, 2, 3, 5))
    sides = (size * dice.uniform(0.2, 1), size * dice.uniform(0.3, 1))
    degrees = dice.choice((0, 90, dice.uniform(0, 180)))
    if kind < 0.3:
        cv2.ellipse(on, (at, sides, degrees), color, stroke, cv2.LINE_AA)
    elif kind < 0.43:
        centre, radii = (int(at[0]), int(at[1])), (int(sides[0] / 2), int(sides[1] / 2))
        cv2.ellipse(
            on, centre, radii, degrees, 0, dice.uniform(60, 270), color, stroke, cv2.LINE_AA
        )
    elif kind < 0.55:
        _write(dice, on, at, min(size, 70), color, dice.choice((1, 1, 3, 7)))
    else:
        jagged = at + dice.arrays.normal(0, size * 0.3, (dice.randint(3, 7), 2))
        boxed = kind < 0.8
        points = (cv2.boxPoints((at, sides, degrees)) if boxed else jagged).astype(np.int32)
        if stroke < 0:
            cv2.fillPoly(on, [points], color, cv2.LINE_AA)
        else:
            cv2.polylines(on, [points], boxed, color, stroke, cv2.LINE_AA)
