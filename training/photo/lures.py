"""Cut-outs of whatever most tempts the trained locator where there is no card.

Random patches of cloth are too easy to refuse. These are the ones a naming network will be shown.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from referee.photo.crops import FACE, Cropper, Window
from referee.photo.locating import CENTRES, CORNERS, strongest, votes
from referee.photo.networks import load
from training.photo.camera import photograph
from training.photo.dice import Array, Dice
from training.photo.examples import NO_CARD, Example, random_scene
from training.photo.stock import Stock

SIDE = 320
FROM_EACH_SCENE = 4
ONLY_EMPTY = (1, 0, 0, 0, 0, 0, 0)


def find_lures(dice: Dice, stock: Stock, locator: Path, window: Window, count: int) -> list[Array]:
    session = load(locator.read_bytes())
    kind = CENTRES if window is FACE else CORNERS
    lures: list[Array] = []
    while len(lures) < count:
        scene = random_scene(dice, stock, SIDE, dice.scale(50, 120), ONLY_EMPTY)
        pixels = photograph(dice, scene.pixels, stock.grain, softest=0.8)
        planes = session.run(None, {"pixels": pixels[None].astype(np.float32)})[0][0]
        cropper = Cropper(Image.fromarray(pixels))
        spots = strongest(votes(planes, kind, scale=1, least=0.12), kind)
        lures += [cropper.crop(spot.pose, window) for spot in spots[:FROM_EACH_SCENE]]
    return lures


def lure_example(dice: Dice, lures: list[Array]) -> Example:
    """Mirrored or in other colors, it is still no card."""
    mirrored = dice.choice(lures)[:: dice.sign(), :: dice.sign()]
    return mirrored[..., dice.sample(range(3), 3)], NO_CARD
