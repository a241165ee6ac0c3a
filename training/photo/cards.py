"""Draws one card, face or back, in a style of its own."""

from dataclasses import dataclass, replace

import numpy as np

from referee.photo.labels import NOTHING, OTHER_WILD, WILD
from training.photo import ink, symbols
from training.photo.dice import Array, Color, Dice
from training.photo.ink import MIDDLE, Edge, Point
from training.photo.special_wilds import special_wild
from training.photo.style import (
    SMALL_CARD,
    Style,
    big_oval,
    blank_card,
    color_wheel,
    random_style,
    small_cards,
)

FOUR_CARDS = (
    ((0.45, -0.65), (-0.05, -0.2), (0.2, 0.15), (-0.42, 0.68)),
    ((0.45, -0.65), (0.2, 0.12), (-0.3, -0.1), (-0.42, 0.68)),
    ((-0.55, 0.15), (-0.05, -0.5), (0.05, 0.5), (0.55, -0.15)),
)


@dataclass(frozen=True)
class Index:
    """The top left index: its centre and size in pixels, and what it says by itself."""

    at: Point
    size: Point
    label: str


def draw_card(dice: Dice, label: str) -> tuple[Array, Index]:
    """The card's pixels, with its outline as a fourth channel, and its index."""
    style = random_style(dice)
    if label == NOTHING:
        card, index = _back(dice, style), Index((26, 30), (18, 24), NOTHING)
    elif label == WILD:
        card, index = _wild(dice, style)
    elif label == OTHER_WILD:
        card, index = _other_wild(dice, style)
    elif label == "wild-draw-four":
        card, index = _draw_four(dice, style)
    else:
        card, index = _colored(dice, style, label)
    pixels = np.clip(card, 0, 255).astype(np.uint8)
    return np.dstack([pixels, ink.panel(0, dice.randint(6, 14))]), index


def _colored(dice: Dice, style: Style, label: str) -> tuple[Array, Index]:
    color = dice.choice(style.colors) if dice.chance(0.96) else dice.near((110, 110, 110), 55)
    card = blank_card(dice, style, color)
    solid = dice.chance(0.45)
    if solid or dice.chance(0.93):
        big_oval(card, style, style.white if solid else color)
    fill = color if solid else style.white
    at = (dice.gauss(MIDDLE[0], 1.5), dice.gauss(MIDDLE[1], 2))
    if label == "skip":
        shape, scale = symbols.skip(dice), 1.0
        ink.emboss(card, ink.place(shape, at, dice.uniform(56, 86)), fill, style.edge)
    elif label == "reverse":
        arrows, height = symbols.arrows(dice), dice.uniform(76, 116)
        shape, scale = arrows[0] | arrows[1], 1.3
        for arrow in arrows:
            ink.emboss(card, ink.place(arrow, at, height), fill, style.edge)
    elif label == "draw-two":
        shape, scale = symbols.text("+2", style.font), 0.88
        _two_cards(dice, card, style, fill)
    else:
        digit = symbols.text(label, style.font)
        shape = symbols.underlined(dice, digit) if label in "69" else digit
        scale, height = len(shape) / len(digit), dice.uniform(54, 90)
        at = (at[0], at[1] + height * (scale - 1) / 2 * dice.choice((1, 1, dice.random())))
        mask = ink.place(shape, at, height * scale, style.stretch, style.slant)
        ink.emboss(card, mask, fill, style.edge)
    return card, _indices(dice, card, style, shape, scale, label)


def _two_cards(dice: Dice, card: Array, style: Style, fill: Color) -> None:
    if dice.chance(0.08):
        mask = ink.place(symbols.text("+2", style.font), MIDDLE, dice.uniform(45, 60))
        ink.emboss(card, mask, fill, style.edge)
        return
    right, down = dice.uniform(0.12, 0.25), dice.uniform(0.15, 0.3)
    spots = [((way * right, -way * down), fill) for way in dice.sample((1, -1), 2)]
    small_cards(dice, card, style, dice.uniform(42, 68), spots)


def _wild(dice: Dice, style: Style) -> tuple[Array, Index]:
    card = blank_card(dice, style, style.black)
    big_oval(card, style, style.white)
    scale = 1 if dice.chance(0.85) else dice.uniform(0.75, 1)
    color_wheel(dice, card, style, MIDDLE, (style.oval[0] * scale, style.oval[1] * scale))
    if dice.chance(0.15):
        word = symbols.text("WILD", style.font)
        mask = ink.place(word, MIDDLE, dice.uniform(24, 34), 0.9, style.slant)
        ink.emboss(card, mask, style.white, replace(style.edge, width=2))
        if dice.chance(0.5):
            return card, _indices(dice, card, style, word, 0.45, WILD)
    return card, _wheel_indices(dice, card, style, WILD)


def _other_wild(dice: Dice, style: Style) -> tuple[Array, Index]:
    card, white_corners = special_wild(dice, style)
    if white_corners or dice.chance(0.8):
        # On black, this corner is a plain wild's.
        return card, _wheel_indices(dice, card, style, OTHER_WILD if white_corners else WILD)
    arrow = symbols.bent_arrow(dice)
    icon = arrow | arrow[::-1, ::-1]
    icon[37:83, 45:75] = SMALL_CARD[::2, ::2]
    return card, _indices(dice, card, style, icon, 1.2, OTHER_WILD)


def _draw_four(dice: Dice, style: Style) -> tuple[Array, Index]:
    card = blank_card(dice, style, style.black)
    big_oval(card, style, style.white if dice.chance(0.7) else style.black)
    places = [(dice.gauss(x, 0.06), dice.gauss(y, 0.06)) for x, y in dice.choice(FOUR_CARDS)]
    spots = list(zip(dice.sample(places, 4), dice.sample(style.colors, 4), strict=True))
    small_cards(dice, card, style, dice.uniform(40, 62), spots)
    shape = symbols.text("+4", style.font)
    return card, _indices(dice, card, style, shape, 0.88, "wild-draw-four")


def _back(dice: Dice, style: Style) -> Array:
    """A dark card with an oval and three letters picked by chance."""
    red, _, yellow, _ = style.colors
    card = blank_card(dice, style, style.black if dice.chance(0.85) else dice.color())
    width, height = (side * dice.uniform(0.95, 1.15) for side in style.oval)
    oval = ink.oval(MIDDLE, width, height, style.lean) & ink.panel(style.border, 8)
    ink.paint(card, oval, red if dice.chance(0.85) else dice.color())
    word = symbols.text("".join(dice.choices("ACDGHMNOSU", k=3)), style.font)
    mask = ink.place(
        word, MIDDLE, dice.uniform(36, 54), dice.uniform(0.8, 1.05), 0, dice.uniform(5, 35)
    )
    edge = replace(style.edge, halo=style.white if dice.chance(0.7) else None)
    ink.emboss(card, mask, dice.choice((yellow, yellow, style.white, (240, 230, 140))), edge)
    return card


def _index_spots(dice: Dice, style: Style, size: Point) -> tuple[Point, Point]:
    margin = max(style.border, 5)
    x = margin + size[0] / 2 + dice.uniform(2, 9)
    y = margin + size[1] / 2 + dice.uniform(3, 10)
    return (x, y), (ink.WIDTH - x, ink.HEIGHT - y)


def _wheel_indices(dice: Dice, card: Array, style: Style, label: str) -> Index:
    height = dice.uniform(24, 40)
    size = (height * dice.uniform(0.55, 0.72), height)
    spots = _index_spots(dice, style, size)
    for at in spots:
        color_wheel(dice, card, style, at, size)
    return Index(spots[0], size, label)


def _indices(
    dice: Dice, card: Array, style: Style, shape: Array, scale: float, label: str
) -> Index:
    height = dice.uniform(18, 33) * scale
    width = height * shape.shape[1] / shape.shape[0] * style.stretch
    # An arrow's mask has empty margins, and a 1 is set as wide as the other digits.
    size = (width * 0.7, height * 0.8) if label == "reverse" else (max(width, 15), height)
    right, down = (int(np.sign(part)) * dice.randint(1, 2) for part in style.edge.shadow)
    edge = Edge(
        style.black,
        width=dice.uniform(0.4, 1.6) if dice.chance(0.6) else 0,
        shadow=(right, down) if dice.chance(0.4) else (0, 0),
    )
    if label == "wild-draw-four" and dice.chance(0.4):
        edge = replace(edge, width=dice.uniform(1.2, 2.2), halo=style.white)
    spots = _index_spots(dice, style, size)
    # Newer decks print a small sign beside the index, for players who cannot tell colors apart.
    sign = symbols.scribble(dice)[:, :24] if dice.chance(0.15) else None
    for (x, y), way in zip(spots, (1, -1), strict=True):
        mask = ink.place(shape, (x, y), height, style.stretch, style.slant, 90 - 90 * way)
        ink.emboss(card, mask, style.white, edge)
        if sign is not None:
            ink.paint(
                card, ink.place(sign, (x - 2 * way, y + way * (height / 2 + 11)), 12), style.white
            )
    return Index(spots[0], size, label)
