"""Cards, backgrounds and decoys drawn once, since a scene uses them far faster than they draw."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.photo.labels import LABELS
from training.photo.backgrounds import draw_background, draw_decoy
from training.photo.cards import Index, draw_card
from training.photo.dice import Array, Dice


@dataclass(frozen=True)
class Artwork:
    # From large to small, so that laying one down never shrinks it by much.
    sizes: tuple[Array, ...]
    index: Index | None

    def at_length(self, length: float) -> Array:
        large_enough = [pixels for pixels in self.sizes if len(pixels) >= length]
        return large_enough[-1] if large_enough else self.sizes[0]


@dataclass(frozen=True)
class Stock:
    cards: dict[str, list[Artwork]]
    decoys: list[Artwork]
    backgrounds: list[Array]
    grain: Array


def draw_stock(dice: Dice, variants: int) -> Stock:
    """So many variants of each face, and other things in proportion."""
    return Stock(
        cards={
            label: [_artwork(*draw_card(dice, label)) for _ in range(variants)] for label in LABELS
        },
        decoys=[_artwork(draw_decoy(dice), None) for _ in range(variants * 5)],
        backgrounds=[draw_background(dice) for _ in range(variants * 10)],
        grain=dice.arrays.standard_normal((1400, 1400, 3), np.float32),
    )


def _artwork(pixels: Array, index: Index | None) -> Artwork:
    smaller = [
        cv2.resize(pixels, (length * 9 // 14, length), interpolation=cv2.INTER_AREA)
        for length in (154, 112, 84, 56)
        if length < len(pixels)
    ]
    return Artwork((pixels, *smaller), index)
