"""The networks and their losses. Each takes pictures as rows of RGB values from 0 to 255."""

# Where PyTorch is not installed, mypy sees its Module as Any.
# mypy: allow-subclassing-any

import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.photo.crops import Window
from referee.photo.labels import LABELS, NOTHING


def _conv(given: int, made: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(given, made, size, stride, (size - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.change = _conv(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        changed: Tensor = features + self.change(features)
        return changed


class Locator(nn.Module):
    """For each 8 by 8 square: six planes on centres, six on indices and one on hidden cards."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_conv(3, 32, stride=4, size=4), _conv(32, 48, 2), Residual(48))
        self.wide = nn.Sequential(
            _conv(48, 96, 2), Residual(96), Residual(96), Residual(96), nn.Conv2d(96, 48, 1)
        )
        self.both = nn.Sequential(_conv(48, 48), _conv(48, 64, size=1))
        self.answer = nn.Conv2d(64, 13, 1)
        assert self.answer.bias is not None
        # Nearly every square is empty, so the three scores start low.
        nn.init.constant_(self.answer.bias[::6], -4)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near((pictures.permute(0, 3, 1, 2) - 115) / 64)
        wide = functional.interpolate(self.wide(near), scale_factor=2.0)
        planes: Tensor = self.answer(self.both(near + wide))
        return planes


class Namer(nn.Module):
    """For a cut-out: a score for each label, then the move that would centre the card in it."""

    def __init__(self, window: Window, widths: tuple[int, int, int, int]) -> None:
        super().__init__()
        first, second, third, last = widths
        # A corner's cut-out is small enough to go through one halving fewer.
        stride = 2 if window.height > 32 else 1
        self.features = nn.Sequential(
            _conv(3, first, stride=2, size=4),
            _conv(first, second, stride),
            *([Residual(second)] if stride == 2 else []),
            _conv(second, third, 2),
            Residual(third),
            _conv(third, last, 2),
            Residual(last),
        )
        cells = window.width * window.height // (8 * stride) ** 2
        self.summary = nn.Sequential(
            nn.Flatten(), nn.Linear(last * cells, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU()
        )
        self.answer = nn.Linear(96, len(LABELS) + 4)

    def forward(self, crops: Tensor) -> Tensor:
        centred = crops - crops.mean((1, 2, 3), keepdim=True)
        even = centred / ((centred * centred).mean((1, 2, 3), keepdim=True).sqrt() + 4)
        answers: Tensor = self.answer(self.summary(self.features(even.permute(0, 3, 1, 2))))
        return answers


def locator_losses(given: Tensor, wanted: Tensor) -> Tensor:
    hidden = functional.binary_cross_entropy_with_logits(given[:, 12], wanted[:, 16])
    centres = _mark_losses(given[:, :6], wanted[:, :8])
    corners = _mark_losses(given[:, 6:12], wanted[:, 8:16])
    return torch.stack([*centres, *corners, 4 * hidden])


def namer_losses(given: Tensor, wanted: Tensor) -> Tensor:
    labels = wanted[:, 0].long()
    naming = functional.cross_entropy(given[:, : len(LABELS)], labels, label_smoothing=0.02)
    error = (given[:, len(LABELS) :] - wanted[:, 1:]).abs() @ torch.tensor([0.4, 0.4, 1, 1])
    return torch.stack([naming, (error * (labels != LABELS.index(NOTHING))).mean()])


def _mark_losses(given: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    score, weight = wanted[:, 0], wanted[:, 7]
    total = weight.sum().clamp(min=16)
    # A focal loss: the many easy, empty squares count for almost nothing.
    surprise = functional.binary_cross_entropy_with_logits(given[:, 0], score, reduction="none")
    finding = (surprise * (given[:, 0].sigmoid() - score) ** 2 * wanted[:, 6]).sum() / total
    errors = ((given[:, 1:] - wanted[:, 1:6]).abs() * weight[:, None]).sum((0, 2, 3)) / total
    return 4 * finding, errors @ torch.tensor([0.4, 0.4, 2, 1, 1])
