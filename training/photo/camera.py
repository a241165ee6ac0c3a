"""What a room's light and a phone's camera do to a scene."""

import math

import cv2
import numpy as np

from training.photo.dice import Array, Dice


def photograph(dice: Dice, scene: Array, grain: Array, softest: float) -> Array:
    """`softest` is the widest blur, in pixels."""
    height, width = scene.shape[:2]
    light = _light(dice, _focus(dice, scene, softest))
    top, left = dice.randint(0, len(grain) - height), dice.randint(0, len(grain) - width)
    noise = grain[top : top + height, left : left + width]
    noisy = cv2.addWeighted(
        light, 1, noise, dice.uniform(0, 2.7) ** 2, dice.uniform(-10, 16), dtype=cv2.CV_8U
    )
    curve = np.linspace(0, 1, 256) ** (dice.scale(0.65, 1.5) if dice.chance(0.4) else 1)
    picture: Array = cv2.LUT(noisy, (curve * 255).astype(np.uint8))
    if dice.chance(0.35):
        # OpenCV takes the channels as blue, green, red, and weighs them so.
        quality = [cv2.IMWRITE_JPEG_QUALITY, dice.randint(40, 92)]
        packed = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), quality)[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR_RGB))
    return picture


def _focus(dice: Dice, scene: Array, softest: float) -> Array:
    kind = dice.random()
    seen: Array = scene
    if kind < 0.4:
        seen = cv2.GaussianBlur(scene, (0, 0), dice.uniform(0.3, softest))
    elif kind < 0.5:
        shake, way, reach = np.zeros((7, 7), np.float32), dice.angle(), dice.uniform(1, 2 * softest)
        x, y = round(reach * math.cos(way)), round(reach * math.sin(way))
        cv2.line(shake, (3 - x, 3 - y), (3 + x, 3 + y), (1,))
        seen = cv2.filter2D(scene, -1, shake / shake.sum())
    elif kind < 0.7:
        seen = cv2.addWeighted(scene, 1.7, cv2.GaussianBlur(scene, (0, 0), 1.2), -0.7, 0)
    return seen


def _light(dice: Dice, scene: Array) -> Array:
    size = (scene.shape[1], scene.shape[0])
    saturation = dice.uniform(0.55, 1.25)
    cast = np.exp(dice.arrays.normal(0, 0.08, 3)) * dice.uniform(0.5, 1.25)
    if dice.chance(0.25):
        # An evening lamp that the camera has not corrected for.
        warmth = dice.uniform(0.3, 1)
        cast *= np.array((1, 1 - 0.3 * warmth, 1 - 0.68 * warmth)) * dice.uniform(0.4, 1)
    mixing = (np.eye(3) * saturation + (1 - saturation) / 3) * cast[:, None]
    lit: Array = cv2.transform(scene.astype(np.float32), mixing)

    # Uneven light, shadows and glare are smooth, so they are drawn small and enlarged.
    cells = dice.randint(2, 4)
    uneven = 1 + (dice.arrays.random((cells, cells), np.float32) - 0.6) * dice.uniform(0, 0.7)
    shade = cv2.resize(uneven, (64, 64))
    if dice.chance(0.25):
        shadow = np.ones((64, 64), np.float32)
        corners = dice.arrays.integers(-32, 96, (4, 2), np.int32)
        cv2.fillPoly(shadow, [corners], (dice.uniform(0.4, 0.8),))
        shade = shade * cv2.blur(shadow, (3, 3))
    lit *= cv2.resize(cv2.merge([shade] * 3), size)
    if dice.chance(0.25):
        glare = np.zeros((32, 32, 3), np.float32)
        at = (dice.uniform(0, 32), dice.uniform(0, 32))
        spot = (at, (dice.uniform(1, 9), dice.uniform(2, 20)), dice.uniform(0, 180))
        cv2.ellipse(glare, spot, (dice.uniform(0.25, 0.85),) * 3, -1)
        lit += cv2.resize(cv2.blur(glare, (3, 3)), size) * (255 - lit)
    return lit
