"""Made-up middles for blank, swap, shuffle and other special wilds.

They copy no real card. Their variety teaches "a wild, but neither of the two usual ones".
"""

import math
import string

from training.photo import ink, symbols
from training.photo.dice import Array, Dice
from training.photo.ink import MIDDLE, Edge
from training.photo.style import SMALL_CARD, Style, big_oval, blank_card, color_wheel


def special_wild(dice: Dice, style: Style) -> tuple[Array, bool]:
    """The card without its indices, and whether their corners are white."""
    if dice.chance(0.55):
        return _blank(dice, style)
    card = blank_card(dice, style, style.black)
    if dice.chance(0.75):
        big_oval(card, style, dice.choice((style.white, style.black)))
    dice.choice((_hands, _hands, _ring_of_cards, _ring_of_cards, _emblem))(dice, card, style)
    return card, False


def _blank(dice: Dice, style: Style) -> tuple[Array, bool]:
    kind = dice.choice(("oval", "oval", "oval", "box", "white", "white"))
    card = blank_card(dice, style, style.black)
    if kind == "oval":
        big_oval(card, style, style.white)
    elif kind == "box":
        box = ink.rounded_box(dice.randint(90, 124), 130, dice.randint(2, 25))
        ink.paint(card, ink.place(box, MIDDLE, dice.uniform(110, 150)), style.white)
    else:
        frame = dice.choice((-style.border, 1, 2, 5))
        ink.paint(card, ink.panel(style.border + frame, 8), style.white)
        if dice.chance(0.3):
            ink.paint(card, ink.oval(MIDDLE, *style.oval, style.lean), style.black)
            inside = ink.oval(MIDDLE, style.oval[0] - 4, style.oval[1] - 4, style.lean)
            ink.paint(card, inside, style.white)
    if dice.chance(0.35):
        pen = dice.near(dice.choice(((40, 40, 40), (30, 40, 140), (140, 140, 140))), 15)
        lines = dice.randint(1, 5)
        for line in range(lines):
            at = (MIDDLE[0], MIDDLE[1] + (line - lines / 2 + 0.5) * 20)
            writing = ink.place(symbols.scribble(dice), at, dice.uniform(10, 18), 1, 0.2)
            ink.paint(card, writing, pen)
    return card, kind == "white"


def _hands(dice: Dice, card: Array, style: Style) -> None:
    edge = Edge(dice.choice((style.black, style.white)), dice.uniform(1, 2.5))
    right, down, height = dice.uniform(0, 24), dice.uniform(26, 48), dice.uniform(26, 42)
    count = dice.randint(2, 4)
    for way in (1, -1):
        for number in range(count):
            spread = number - (count - 1) / 2
            at = (MIDDLE[0] + way * right + spread * 11, MIDDLE[1] - way * down + abs(spread) * 3)
            mask = ink.place(SMALL_CARD, at, height, degrees=-spread * dice.uniform(12, 26))
            ink.emboss(card, mask, dice.choice((*style.colors, style.white)), edge)
    _arrows(dice, card, style, 2)


def _ring_of_cards(dice: Dice, card: Array, style: Style) -> None:
    edge = Edge(dice.choice((style.black, style.white)), dice.uniform(1, 2.5))
    count, reach, height = dice.randint(4, 10), dice.uniform(22, 44), dice.uniform(22, 40)
    tall, start = dice.uniform(1, 1.5), dice.angle()
    for number in range(count):
        turn = start + math.tau * number / count
        at = (MIDDLE[0] + reach * math.sin(turn), MIDDLE[1] + reach * tall * math.cos(turn))
        mask = ink.place(SMALL_CARD, at, height, degrees=math.degrees(turn) + dice.gauss(0, 20))
        ink.emboss(card, mask, style.colors[number % 4], edge)
    _arrows(dice, card, style, dice.randint(0, 4))


def _emblem(dice: Dice, card: Array, style: Style) -> None:
    edge = Edge(style.black, 2, halo=style.white)
    for _ in range(dice.randint(3, 8)):
        at = (dice.gauss(MIDDLE[0], 15), dice.gauss(MIDDLE[1], 26))
        mask = ink.oval(at, dice.uniform(10, 50), dice.uniform(15, 60), dice.uniform(0, 180))
        ink.emboss(card, mask, dice.choice((*style.colors, dice.color())), edge)
    if dice.chance(0.4):
        color_wheel(dice, card, style, MIDDLE, (30, 48))
    if dice.chance(0.5):
        word = symbols.text("".join(dice.choices(string.ascii_uppercase, k=7)), style.font)
        ink.emboss(card, ink.place(word, (MIDDLE[0], dice.uniform(60, 170)), 13), style.white, edge)


def _arrows(dice: Dice, card: Array, style: Style, count: int) -> None:
    arrow, size, start = symbols.bent_arrow(dice), dice.uniform(50, 125), dice.uniform(0, 360)
    color = dice.choice((style.white, style.white, style.black, *style.colors))
    for number in range(count):
        mask = ink.place(arrow, MIDDLE, size, degrees=start + 360 * number / count)
        ink.emboss(card, mask, color, Edge(style.black, 1.2))
