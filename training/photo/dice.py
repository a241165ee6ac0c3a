"""The one seeded source of chance behind everything that is drawn."""

import math
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV does not keep to one element type, so a stricter name would only bring casts.
Array = NDArray[Any]
Color = tuple[float, ...]


class Dice(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """As likely to fall in any doubling between the two as in another."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def angle(self) -> float:
        return self.uniform(0, math.tau)

    def sign(self) -> int:
        return self.choice((-1, 1))

    def near(self, color: Color, spread: float) -> Color:
        return tuple(min(255, max(0, self.gauss(part, spread))) for part in color)

    def color(self) -> Color:
        """Wood, gray or anything, about as often as tables are."""
        light = self.uniform(15, 245)
        kind = self.random()
        if kind < 0.3:
            return (light, light * self.uniform(0.6, 0.85), light * self.uniform(0.3, 0.65))
        if kind < 0.6:
            return self.near((light,) * 3, 10)
        return tuple(self.uniform(0, 255) for _ in range(3))
