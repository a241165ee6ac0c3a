"""Digits, words and signs as masks, drawn from open fonts and plain geometry."""

import math
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.photo.dice import Array, Dice

# Pillow looks for these in the system's font folders. Real decks are closest to the first two.
FONTS = (
    *["NimbusSans-Bold.otf"] * 6,
    *["LiberationSans-Bold.ttf"] * 2,
    "NimbusSans-BoldItalic.otf",
    "NimbusSansNarrow-Bold.otf",
    "URWGothic-Demi.otf",
    "Roboto-Bold.ttf",
    "Roboto-Black.ttf",
    "Lato-Bold.ttf",
    "Lato-Black.ttf",
    "OpenSans-Bold.ttf",
    "OpenSans-ExtraBold.ttf",
    "DejaVuSans-Bold.ttf",
    "LeagueSpartan-Bold.otf",
    "Cabin-Bold.otf",
)


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, 110)


def text(words: str, font: str) -> Array:
    sheet = Image.new("L", (120 * len(words) + 40, 190))
    ImageDraw.Draw(sheet).text((15, 15), words, 255, _font(font))
    return np.array(sheet.crop(sheet.getbbox()))


def underlined(dice: Dice, shape: Array) -> Array:
    height, width = shape.shape
    gap = np.zeros((int(height * dice.uniform(0.05, 0.14)), width), np.uint8)
    line = np.zeros((int(height * dice.uniform(0.08, 0.17)), width), np.uint8)
    inset = int(width * dice.uniform(0, 0.1))
    line[:, inset : width - inset] = 255
    return np.vstack([shape, gap, line])


def skip(dice: Dice) -> Array:
    mask = np.zeros((100, 100), np.uint8)
    stroke = dice.randint(11, 19)
    cv2.circle(mask, (50, 50), 49, (255,), -1, cv2.LINE_AA)
    cv2.circle(mask, (50, 50), 49 - stroke, (0,), -1, cv2.LINE_AA)
    slope = math.radians(dice.uniform(25, 62)) * (1 if dice.chance(0.85) else -1)
    x, y = int(40 * math.cos(slope)), int(40 * math.sin(slope))
    bar = int(stroke * dice.uniform(0.7, 1.05))
    cv2.line(mask, (50 - x, 50 + y), (50 + x, 50 - y), (255,), bar, cv2.LINE_AA)
    return mask


def arrows(dice: Dice) -> list[Array]:
    """Two arrows with rounded tails, pointing away from each other."""
    shaft, gap = dice.uniform(0.26, 0.38), dice.uniform(0.015, 0.06)
    neck, barb, tail = dice.uniform(0.42, 0.6), dice.uniform(0.14, 0.25), dice.uniform(0.15, 0.45)
    axis = dice.uniform(0, 0.14) - gap - shaft / 2
    top, bottom = axis - shaft / 2, axis + shaft / 2
    bend = [
        (shaft - tail - shaft * math.sin(turn), -gap - shaft * math.cos(turn))
        for turn in np.linspace(0, math.pi / 2, 6)
    ]
    hook = (dice.uniform(0, 0.05) - tail, dice.uniform(0, 0.16) - gap)
    head = [(neck, bottom), (neck, bottom + barb), (1, axis), (neck, top - barb), (neck, top)]
    outline = np.array([*head, *bend, hook, (0, -gap)]) * (1, 1 if dice.chance(0.7) else -1)
    outline = outline @ cv2.getRotationMatrix2D((0, 0), dice.uniform(40, 66), 1)[:, :2].T
    masks = [np.zeros((120, 120), np.uint8) for _ in range(2)]
    for mask, way in zip(masks, (1, -1), strict=True):
        cv2.fillPoly(mask, [(outline * way * 58 + 60).astype(np.int32)], (255,), cv2.LINE_AA)
    return list(masks)


def bent_arrow(dice: Dice) -> Array:
    """An arrow along part of a circle that is centred on the mask."""
    mask = np.zeros((120, 120), np.uint8)
    stroke = dice.randint(4, 12)
    sweep = dice.uniform(50, 140)
    cv2.ellipse(mask, (60, 60), (44, 44), 0, -sweep, 0, (255,), stroke, cv2.LINE_AA)
    head = np.array([(99 - stroke, 58), (109 + stroke, 58), (102, 70 + stroke)], np.int32)
    cv2.fillPoly(mask, [head], (255,), cv2.LINE_AA)
    return mask


def scribble(dice: Dice) -> Array:
    """A line of something like handwriting."""
    mask = np.zeros((30, 150), np.uint8)
    points = [(x + dice.randint(-5, 5), dice.randint(3, 27)) for x in range(6, 146, 4)]
    cv2.polylines(mask, [np.array(points, np.int32)], False, (255,), dice.randint(1, 3))
    return mask
