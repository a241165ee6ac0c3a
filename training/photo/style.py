"""The look of one imagined printing of the deck, and the marks that several faces share."""

from dataclasses import dataclass

import numpy as np

from training.photo import ink
from training.photo.dice import Array, Color, Dice
from training.photo.ink import Edge, Point
from training.photo.symbols import FONTS

REDS = ((215, 30, 35), (235, 60, 60), (185, 20, 35))
BLUES = ((20, 100, 190), (20, 150, 220), (25, 75, 150))
YELLOWS = ((245, 210, 35), (240, 225, 70), (245, 185, 25))
GREENS = ((115, 175, 45), (40, 155, 70), (10, 140, 85))
SMALL_CARD = ink.rounded_box(60, 92, 9)


@dataclass(frozen=True)
class Style:
    # Red, blue, yellow and green.
    colors: tuple[Color, ...]
    white: Color
    black: Color
    border: int
    oval: tuple[float, float]
    lean: float
    ring: float
    font: str
    stretch: float
    slant: float
    edge: Edge


def random_style(dice: Dice) -> Style:
    black = (dice.uniform(5, 45),) * 3
    shadow = (dice.choice((-1, -1, 1)), dice.choice((1, 1, 1, -1)))
    shadow = (shadow[0] * dice.randint(1, 4), shadow[1] * dice.randint(1, 4))
    return Style(
        colors=tuple(dice.near(dice.choice(hues), 13) for hues in (REDS, BLUES, YELLOWS, GREENS)),
        white=dice.near((dice.uniform(228, 255),) * 3, 3),
        black=black,
        border=dice.randint(6, 13) if dice.chance(0.92) else 0,
        oval=(dice.uniform(94, 116), dice.uniform(168, 202)),
        lean=dice.uniform(22, 37),
        ring=dice.uniform(3, 6.5),
        font=dice.choice(FONTS),
        stretch=dice.uniform(0.85, 1.18),
        slant=0 if dice.chance(0.75) else dice.uniform(0, 0.22),
        edge=Edge(
            black,
            width=dice.uniform(0.6, 2.4) if dice.chance(0.85) else 0,
            shadow=shadow if dice.chance(0.8) else (0, 0),
        ),
    )


def blank_card(dice: Dice, style: Style, ground: Color) -> Array:
    card = np.full((ink.HEIGHT, ink.WIDTH, 3), style.white, np.float32)
    ink.paint(card, ink.panel(style.border, dice.randint(4, 13)), ground)
    return card


def big_oval(card: Array, style: Style, fill: Color) -> None:
    width, height = style.oval
    ink.paint(card, ink.oval(ink.MIDDLE, width, height, style.lean), style.white)
    inside = ink.oval(ink.MIDDLE, width - 2 * style.ring, height - 2 * style.ring, style.lean)
    ink.paint(card, inside, fill)


def color_wheel(dice: Dice, card: Array, style: Style, at: Point, size: Point) -> None:
    """An oval in four colored quarters, with a white rim."""
    rim = min(style.ring, size[0] * dice.uniform(0.06, 0.13))
    ink.paint(card, ink.oval(at, *size, style.lean), style.white)
    inside = ink.oval(at, size[0] - 2 * rim, size[1] - 2 * rim, style.lean)
    y, x = np.ogrid[: ink.HEIGHT, : ink.WIDTH]
    quarter = (x - at[0] + (y - at[1]) * dice.uniform(0.2, 0.6) > 0) + 2 * (y > at[1])
    colors = style.colors if dice.chance(0.6) else dice.sample(style.colors, 4)
    for number, color in enumerate(colors):
        ink.paint(card, inside * (quarter == number), color)


def small_cards(
    dice: Dice, card: Array, style: Style, height: float, spots: list[tuple[Point, Color]]
) -> None:
    """The little cards on a draw card. Spots are measured from the middle, in their heights."""
    slant = dice.choice((0, dice.uniform(0, 0.35)))
    halo = style.white if dice.chance(0.15) else None
    edge = Edge(style.black, max(style.edge.width, 1.2), style.edge.shadow, halo)
    framed = dice.chance(0.35)
    for (x, y), color in spots:
        at = (ink.MIDDLE[0] + x * height, ink.MIDDLE[1] + y * height)
        mask = ink.place(SMALL_CARD, at, height, style.stretch, slant)
        ink.emboss(card, mask, style.white if framed else color, edge)
        if framed:
            ink.paint(
                card, ink.place(SMALL_CARD, at, height - 7, style.stretch * 0.92, slant), color
            )
