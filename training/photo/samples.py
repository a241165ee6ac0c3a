"""Writes whole drawn photos with their labels: the tests' scenes, or a set to measure on."""

import argparse
import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from referee.photo.labels import FACES, NOTHING, OTHER_WILD
from referee.photo.pose import Pose
from training.photo import layouts
from training.photo.camera import photograph
from training.photo.dice import Dice
from training.photo.scenes import Scene, deal, lay_out, random_background, random_view
from training.photo.stock import Stock, draw_stock

SIZE = (1280, 960)
MEASURED = (
    layouts.apart,
    layouts.overlapping,
    layouts.fan,
    layouts.spread,
    layouts.heap,
    layouts.empty,
)


@dataclass(frozen=True)
class Sample:
    name: str
    scene: Scene
    picture: Image.Image


def measuring_set(stock: Stock, count: int) -> list[Sample]:
    """Any background, light and lean that training has, but cards that it has not seen."""
    samples = []
    for layout in MEASURED:
        for number in range(count):
            name = f"{layout.__name__}-{number:03}"
            dice = Dice(name)
            poses = layout(dice, 4)
            length = _length_to_fit(poses) * dice.uniform(0.6, 0.95)
            background = random_background(dice, stock, SIZE, zoom=dice.scale(1.5, 4))
            view = random_view(dice, SIZE, length, steepest=0.25)
            scene = lay_out(dice, stock, background, view, deal(dice, poses), [])
            pixels = photograph(dice, scene.pixels, stock.grain, softest=1.3)
            samples.append(Sample(name, scene, Image.fromarray(pixels)))
    return samples


def scenes_for_tests(stock: Stock) -> list[Sample]:
    dice = Dice("tests")
    six = [Pose(x, y, 1, dice.gauss(0, 0.3)) for y in (-0.75, 0.75) for x in (-1.4, 0, 1.4)]
    hinge = Pose(0, 0.75, 1, 0)
    fan = [hinge.moved(0, 0, turn=0.2 * step).moved(0, -0.7) for step in range(-3, 4)]
    grid = [Pose(x * 1.1, y * 1.15, 1, dice.angle()) for y in (-1, 0, 1) for x in range(-2, 3)]
    heap = [Pose(dice.gauss(0, 0.4), dice.gauss(0, 0.35), 1, dice.angle()) for _ in range(16)]
    hands = {
        "plain": (270, six, ["7", "skip", "3", "wild", "9", "draw-two"]),
        "every-face": (215, grid, list(FACES[:-1])),
        "other-wild": (270, six[:4], ["5", OTHER_WILD, NOTHING, "wild"]),
        "fan": (380, fan, ["6", "reverse", "9", "2", "2", "wild-draw-four", "8"]),
        "heap": (270, heap, dice.choices(FACES[:-1], k=len(heap))),
        "empty": (270, [], []),
    }
    samples = []
    for name, (length, poses, labels) in hands.items():
        wood = Image.new("RGB", SIZE, (150, 110, 75))
        cloth = Image.fromarray(random_background(dice, stock, SIZE, zoom=3))
        background = np.array(Image.blend(wood, cloth, 0.15 if poses else 1))
        view = random_view(dice, SIZE, length, steepest=0.05)
        scene = lay_out(dice, stock, background, view, list(zip(labels, poses, strict=True)), [])
        samples.append(Sample(name, scene, Image.fromarray(scene.pixels)))
    return samples


def _length_to_fit(poses: list[Pose]) -> float:
    reach = max((math.hypot(pose.x, pose.y) for pose in poses), default=1)
    return min(SIZE) / 2 / (reach + 0.5)


def _write(samples: list[Sample], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lines = []
    for sample in samples:
        sample.picture.save(folder / f"{sample.name}.jpg", quality=75, optimize=True)
        cards = [card for card in sample.scene.cards if card.centre.label != NOTHING]
        labels = {
            "file": f"{sample.name}.jpg",
            "cards": [card.centre.label for card in cards],
            "centres": [[round(card.centre.pose.x), round(card.centre.pose.y)] for card in cards],
            "hidden": sum(card.hidden for card in cards),
        }
        lines.append(json.dumps(labels) + "\n")
    (folder / "labels.jsonl").write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, help="draw so many of each layout, to measure on")
    arguments = parser.parse_args()
    stock = draw_stock(Dice("samples"), variants=30)
    samples = measuring_set(stock, arguments.each) if arguments.each else scenes_for_tests(stock)
    _write(samples, arguments.folder)


if __name__ == "__main__":
    main()
