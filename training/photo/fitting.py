"""Trains one network from scratch for a set number of steps, and writes it as ONNX."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from referee.photo.crops import Window
from training.photo.dice import Array, Dice
from training.photo.examples import Example
from training.photo.lures import find_lures, lure_example
from training.photo.muon import Muon
from training.photo.stock import Stock

RATE = 4e-3
POOL_BATCHES = 400
REPORT_EVERY = 500


@dataclass(frozen=True)
class Course:
    name: str
    network: Callable[[], nn.Module]
    examples: Callable[[Dice, Stock], list[Example]]
    losses: Callable[[Tensor, Tensor], Tensor]
    steps: int
    batch: int
    # The axes of its input whose size is free.
    free_axes: tuple[int, ...]
    # What a naming network looks at. It learns from the locator's mistakes, so trains after it.
    window: Window | None = None


def fit(course: Course, stock: Stock, folder: Path) -> None:
    """The folder holds the latest state as it goes, so a run can be tried before it ends."""
    dice = Dice(course.name)
    torch.manual_seed(dice.getrandbits(32))
    network = course.network()
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    named = dict(network.named_parameters())
    inner = [name for name in named if named[name].ndim > 1 and not name.startswith("answer")][1:]
    muon = Muon([named[name] for name in inner])
    adam = torch.optim.AdamW([named[name] for name in named if name not in inner], weight_decay=0)
    recent = []
    locator = folder / "locator.onnx"
    lures = find_lures(dice, stock, locator, course.window, course.steps) if course.window else []
    batches = _batches(course, dice, stock, lures)
    for step in range(1, course.steps + 1):
        pictures, answers = next(batches)
        losses = course.losses(network(pictures), answers)
        network.zero_grad()
        torch.autograd.backward(losses.sum())
        rate = RATE * min(step / 100, 1, (1 - step / course.steps) / 0.7 + 0.005)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        muon.step(rate)
        recent.append(losses.detach().numpy())
        if step % REPORT_EVERY == 0 or step == course.steps:
            print(f"{course.name} {step}/{course.steps}", np.mean(recent, 0).round(3), flush=True)
            recent.clear()
            _export(course, network, pictures[:2], folder)


def _batches(
    course: Course, dice: Dice, stock: Stock, lures: list[Array]
) -> Iterator[tuple[Tensor, Tensor]]:
    """Drawing costs about as much as learning, so an example is used three times or so."""
    pool: list[Example] = []
    drawn = wanted = 0
    while True:
        wanted += course.batch // 3 if pool else course.batch * 20
        while drawn < wanted:
            fresh = course.examples(dice, stock)
            pool += fresh
            drawn += len(fresh)
        del pool[: -course.batch * POOL_BATCHES]
        batch = [lure_example(dice, lures) for _ in range(course.batch // 8 if lures else 0)]
        batch += dice.sample(pool, course.batch - len(batch))
        pictures, answers = zip(*batch, strict=True)
        yield torch.from_numpy(np.stack(pictures)).float(), torch.from_numpy(np.stack(answers))


def _export(course: Course, network: nn.Module, sample: Tensor, folder: Path) -> None:
    torch.onnx.export(
        network,
        (sample,),
        folder / f"{course.name}.onnx",
        input_names=["pixels"],
        output_names=["answers"],
        dynamic_axes={"pixels": {axis: f"size{axis}" for axis in course.free_axes}},
        opset_version=17,
        # The newer exporter writes the source's paths into the file.
        dynamo=False,
    )
