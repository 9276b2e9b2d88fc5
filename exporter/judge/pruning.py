"""Takes out the feed-forward neurons that move the judge's findings least."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from exporter.judge.network import Layer

DAMPING = 0.02


class Usage:
    """What the neurons give the linear layer after them, and how much the findings depend on that."""

    def __init__(self, linear: nn.Linear) -> None:
        self.linear = linear
        self.inputs: list[Tensor] = []
        self.slopes: list[Tensor] = []
        self.hook = linear.register_forward_hook(self._watch)

    def measure(self) -> Tensor:
        """A neuron matters by its effect, less the share of it that the others could stand in for."""
        self.hook.remove()
        inputs, slopes = torch.cat(self.inputs), torch.cat(self.slopes)
        stakes = slopes.norm(dim=1)
        inputs, slopes, stakes = (rows[stakes > 0] for rows in (inputs, slopes, stakes))  # the rest are padding
        stakes = (stakes / stakes.mean()).clamp(max=30) + 0.1
        self.mean = stakes @ inputs / stakes.sum()
        centred = inputs - self.mean
        self.covariance = (centred.T * stakes) @ centred / stakes.sum()
        self.covariance += DAMPING * self.covariance.diag().mean() * torch.eye(len(self.mean))
        own_share = 1 / (self.covariance.diag() * self.covariance.inverse().diag())
        return (slopes @ self.linear.weight * centred).square().sum(0) * own_share

    def stand_in(self, kept: Tensor) -> None:
        """Refits the kept neurons' weights by least squares, so that they do the others' work too."""
        old = self.linear.weight
        new = torch.zeros_like(old)
        new[:, kept] = torch.linalg.solve(self.covariance[kept][:, kept], self.covariance[kept] @ old.T).T
        self.linear.bias.add_((old - new) @ self.mean)
        old.copy_(new)

    def _watch(self, _: nn.Module, inputs: Sequence[Tensor], output: Any) -> None:
        self.inputs.append(inputs[0].detach().flatten(0, 1))
        output.register_hook(lambda slope: self.slopes.append(slope.flatten(0, 1)))


def prune(layers: Sequence[Layer], findings: Iterable[Tensor], neurons: int) -> None:
    """Keeps so many in all, and one at least in each layer. `findings` must run the layers as it is read."""
    usages = [Usage(layer.output.dense) for layer in layers]
    for batch in findings:
        torch.autograd.grad((batch[:, :3].log_softmax(1) * torch.randn(len(batch), 3)).sum(), layers[0].query.bias)
    with torch.no_grad():
        importances = [usage.measure() for usage in usages]
        least = torch.cat(importances).sort(descending=True).values[:neurons][-1]
        for layer, usage, importance in zip(layers, usages, importances, strict=True):
            kept = (importance >= min(least, importance.max())).nonzero()[:, 0]
            usage.stand_in(kept)
            layer.keep(kept)
