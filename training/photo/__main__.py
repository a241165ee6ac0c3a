"""Draw the stock, then train and export the networks: all three, or only those named."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import torch

from referee.photo.crops import CORNER, FACE
from referee.photo.networks import MODELS
from training.photo.dice import Dice
from training.photo.examples import corner_examples, face_examples, locator_examples
from training.photo.fitting import Course, fit
from training.photo.networks import Locator, Namer, locator_losses, namer_losses
from training.photo.stock import draw_stock

VARIANTS = 400
face_namer = partial(Namer, FACE, (24, 48, 80, 112))
corner_namer = partial(Namer, CORNER, (24, 32, 64, 96))
COURSES = (
    Course("locator", Locator, locator_examples, locator_losses, 15_000, 16, (0, 1, 2)),
    Course("faces", face_namer, face_examples, namer_losses, 3_000, 64, (0,), FACE),
    Course("corners", corner_namer, corner_examples, namer_losses, 3_000, 64, (0,), CORNER),
)


def main() -> None:
    names = [course.name for course in COURSES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--length", type=float, default=1, help="multiplies the number of steps")
    parser.add_argument("--into", type=Path, default=Path(str(MODELS)))
    arguments = parser.parse_args()
    # One thread, so that the weights do not depend on the number of cores.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    arguments.into.mkdir(parents=True, exist_ok=True)
    stock = draw_stock(Dice("stock"), VARIANTS)
    for course in COURSES:
        if course.name in arguments.only:
            fit(
                replace(course, steps=round(course.steps * arguments.length)), stock, arguments.into
            )


if __name__ == "__main__":
    main()
