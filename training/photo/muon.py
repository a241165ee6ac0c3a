"""The Muon optimizer, for the inner layers.

PyTorch's own takes no convolutions, and works in a 16-bit type that most CPUs only emulate.
"""

import torch
from torch import Tensor

MOMENTUM = 0.9
DECAY = 0.05


class Muon:
    def __init__(self, weights: list[Tensor]) -> None:
        self._weights = weights
        self._speeds = [torch.zeros_like(weight) for weight in weights]

    def step(self, rate: float) -> None:
        for weight, speed in zip(self._weights, self._speeds, strict=True):
            assert weight.grad is not None
            speed.mul_(MOMENTUM).add_(weight.grad)
            ahead = weight.grad.add(speed, alpha=MOMENTUM).flatten(1)
            # This scale makes a step about as long as AdamW's at the same rate.
            change = _orthogonal(ahead) * (0.2 * max(ahead.shape) ** 0.5)
            weight.data.mul_(1 - rate * DECAY).sub_(change.view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring every singular value near 1."""
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        mixing = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, mixing, matrix, beta=3.4445)
    return matrix
