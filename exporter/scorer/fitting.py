"""Fitting the small networks, each in seconds: heads by gradient descent, and the scorer exactly."""

from collections.abc import Callable

import torch
from torch import Tensor

from exporter.scorer.networks import Head, Regression

HEAD_BATCH = 2048
WARM_UP_STEPS = 20


def fit_head(
    head: Head, rows: Tensor, targets: Tensor, loss: Callable[[Tensor, Tensor], Tensor], steps: int, decay: float
) -> None:
    head.read.fit(rows)
    standardised = head.read(rows)
    optimiser = torch.optim.Adam(head.parameters(), lr=1e-2, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
    for _ in range(steps):
        batch = torch.randint(len(rows), (HEAD_BATCH,))
        optimiser.zero_grad()
        torch.autograd.backward(loss(head.mix(standardised[batch]), targets[batch]))
        optimiser.step()
        schedule.step()


@torch.no_grad()
def fit_regression(regression: Regression, rows: Tensor, targets: Tensor, ridge: float) -> None:
    expanded, wanted = regression.expand(rows).double(), targets.double()
    centred = expanded - expanded.mean(0)
    weights = torch.linalg.solve(centred.T @ centred + ridge * torch.eye(centred.shape[1]), centred.T @ wanted)
    regression.scores.weight.copy_(weights.T)
    regression.scores.bias.copy_(wanted.mean(0) - expanded.mean(0) @ weights)


def warm_then_cool(optimiser: torch.optim.Optimizer, steps: int) -> torch.optim.lr_scheduler.LambdaLR:
    return torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / steps))
