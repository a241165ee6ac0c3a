"""Masks the size of a card, and printing through them."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.photo.dice import Array, Color

WIDTH, HEIGHT = 144, 224
Point = tuple[float, float]
MIDDLE = (WIDTH / 2, HEIGHT / 2)


@dataclass(frozen=True)
class Edge:
    """The dark line around a symbol, its drop shadow, and a light line around both."""

    color: Color
    width: float
    shadow: tuple[int, int] = (0, 0)
    halo: Color | None = None


def rounded_box(width: int, height: int, radius: int) -> Array:
    y, x = np.ogrid[:height, :width]
    beyond_x = np.maximum(abs(x + 0.5 - width / 2) - width / 2 + radius, 0)
    beyond_y = np.maximum(abs(y + 0.5 - height / 2) - height / 2 + radius, 0)
    cover: Array = np.clip(radius + 0.5 - np.hypot(beyond_x, beyond_y), 0, 1)
    return (cover * 255).astype(np.uint8)


def panel(margin: int, radius: int) -> Array:
    return np.pad(rounded_box(WIDTH - 2 * margin, HEIGHT - 2 * margin, radius), margin)


def oval(at: Point, width: float, height: float, degrees: float) -> Array:
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    box = ((at[0] - 0.5, at[1] - 0.5), (width, height), degrees)
    cv2.ellipse(mask, box, (255,), -1, cv2.LINE_AA)
    return mask


def place(
    shape: Array, at: Point, height: float, stretch: float = 1, slant: float = 0, degrees: float = 0
) -> Array:
    """A card-sized mask with the shape centred on a point, turned anticlockwise."""
    width = shape.shape[1] * height / shape.shape[0] * stretch
    size = (max(2, round(width)), max(2, round(height)))
    small = cv2.resize(shape, size, interpolation=cv2.INTER_AREA)
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] @ np.array([[1, -slant], [0, 1]])
    shift = np.array(at) - 0.5 - matrix @ (np.array(size) / 2 - 0.5)
    mask: Array = cv2.warpAffine(small, np.column_stack([matrix, shift]), (WIDTH, HEIGHT))
    return mask


def paint(card: Array, mask: Array, color: Color) -> None:
    x, y, width, height = cv2.boundingRect(mask)
    area = np.s_[y : y + height, x : x + width]
    cover = mask[area][..., None] * np.float32(1 / 255)
    card[area] += cover * (np.array(color, np.float32) - card[area])


def thicken(mask: Array, by: float) -> Array:
    if not by:
        return mask
    away = cv2.distanceTransform((mask < 128).astype(np.uint8), cv2.DIST_L2, 3)
    thick: Array = np.maximum((np.clip(by + 1 - away, 0, 1) * 255).astype(np.uint8), mask)
    return thick


def emboss(card: Array, mask: Array, color: Color, edge: Edge) -> None:
    outline = thicken(mask, edge.width)
    right, down = edge.shadow
    shadows = [np.roll(outline, (down // part, right // part), (0, 1)) for part in (1, 2)]
    outline = np.maximum.reduce([outline, *shadows])
    if edge.halo:
        paint(card, thicken(outline, 1.8), edge.halo)
    paint(card, outline, edge.color)
    paint(card, mask, color)
