"""Takes out the attention heads and feed-forward neurons that move the judge's findings least."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from exporter.judge.network import Layer

DAMPING = 0.02


class Usage:
    """What a linear layer is given, and how much the findings depend on each unit of that: a head or a neuron."""

    def __init__(self, linear: nn.Linear, unit: int) -> None:
        self.linear, self.unit = linear, unit
        self.inputs: list[Tensor] = []
        self.slopes: list[Tensor] = []
        self.hook = linear.register_forward_hook(self._watch)

    def measure(self) -> Tensor:
        """A unit matters by its effect, less the share of it that the other units could stand in for."""
        self.hook.remove()
        inputs, slopes = torch.cat(self.inputs), torch.cat(self.slopes)
        stakes = slopes.norm(dim=1)
        stakes = (stakes / stakes.mean()).clamp(max=30) + 0.1
        self.mean = stakes @ inputs / stakes.sum()
        centred = inputs - self.mean
        self.covariance = (centred.T * stakes) @ centred / stakes.sum()
        self.covariance += DAMPING * self.covariance.diag().mean() * torch.eye(len(self.mean))
        own_share = 1 / (self.covariance.diag() * self.covariance.inverse().diag())
        effects = (slopes @ self.linear.weight * centred).unflatten(1, (-1, self.unit)).sum(2)
        return effects.square().sum(0) * own_share.view(-1, self.unit).mean(1)

    def stand_in(self, kept: Tensor) -> None:
        """Refits the kept units' weights by least squares, so that they do the others' work too."""
        columns, old = kept.repeat_interleave(self.unit), self.linear.weight
        new = torch.zeros_like(old)
        new[:, columns] = torch.linalg.solve(self.covariance[columns][:, columns], self.covariance[columns] @ old.T).T
        self.linear.bias += (old - new) @ self.mean
        old.copy_(new)

    def _watch(self, _: nn.Module, inputs: Sequence[Tensor], output: Any) -> None:
        self.inputs.append(inputs[0].detach().flatten(0, 1))
        output.register_hook(lambda slope: self.slopes.append(slope.flatten(0, 1)))


def prune(layers: Sequence[Layer], findings: Callable[[], Iterable[Tensor]], heads: int, neurons: int) -> None:
    """Keeps so many in all. `findings` runs the layers on a sample, a batch at a time."""
    attention = [Usage(layer.attended.dense, layer.head_size) for layer in layers]
    feed_forward = [Usage(layer.output.dense, 1) for layer in layers]
    for batch in findings():
        torch.autograd.grad((batch[:, :3].log_softmax(1) * torch.randn(len(batch), 3)).sum(), layers[0].query.bias)
    with torch.no_grad():
        for layer, *kept in zip(layers, _choose(attention, heads), _choose(feed_forward, neurons), strict=True):
            layer.keep(*(one.nonzero()[:, 0] for one in kept))


def _choose(usages: Sequence[Usage], count: int) -> list[Tensor]:
    """Each layer keeps at least one unit."""
    importances = [usage.measure() for usage in usages]
    least = torch.cat(importances).sort(descending=True).values[:count][-1]
    kept = [importance >= min(least, importance.max()) for importance in importances]
    for usage, units in zip(usages, kept, strict=True):
        usage.stand_in(units)
    return kept
