"""The training loop of the large model and of the small_model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from appliance.cli.output import with_progress
from appliance.inference.session import Array
from exporter.checkpoints import load_checkpoint, save_checkpoint
from exporter.levels.network import LevelNetwork, Versions
from exporter.levels.recipe import Recipe

CHECKPOINT_STEPS = 150
WARM_UP = 0.1  # of the steps
HEAD_RATE = 3e-4


@dataclass(frozen=True)
class Examples:
    wordings: Sequence[Sequence[Versions]]  # for each answer, itself and then its copies
    marks: Array
    targets: Array


def fit(network: LevelNetwork, examples: Examples, epochs: int, rate: float, recipe: Recipe, checkpoint: Path) -> None:
    """The batches are drawn beforehand and there is no dropout, so a resumed run ends as an unbroken one does."""
    batches = _batches(examples, epochs, recipe)
    learning = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    layers = [weights for name, weights in learning.items() if not name.startswith("head")]
    groups = [{"params": layers, "lr": rate}, {"params": network.head.parameters(), "lr": HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / len(batches) / WARM_UP, (1 - step / len(batches)) / (1 - WARM_UP), 1)
    )
    if saved := load_checkpoint(checkpoint):
        network.load_state_dict(saved["network"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        schedule.load_state_dict(saved["schedule"])
    for batch in with_progress(batches[schedule.last_epoch :], "Training"):
        scores = network([examples.wordings[answer][wording] for answer, wording in batch])
        targets = torch.tensor([examples.targets[answer] for answer, _ in batch], dtype=torch.float32)
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.mse_loss(scores, targets))
        torch.nn.utils.clip_grad_norm_(learning.values(), 1.0)
        optimiser.step()
        schedule.step()
        if schedule.last_epoch % CHECKPOINT_STEPS == 0 or schedule.last_epoch == len(batches):
            states = {"optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            save_checkpoint(checkpoint, {"network": learning, **states})


def _batches(examples: Examples, epochs: int, recipe: Recipe) -> list[list[tuple[int, int]]]:
    """No level fills more than half of an epoch: where most answers are at the lowest, they teach little more."""
    chance = np.random.default_rng(recipe.seed)
    by_level = [np.flatnonzero(examples.marks == level) for level in np.unique(examples.marks)]
    batches = []
    for _ in range(epochs):
        drawn = [
            (int(answer), int(wording))
            for answers in by_level
            for answer in chance.permutation(answers)[: len(examples.marks) - len(answers)]
            for wording in chance.permutation(len(examples.wordings[answer]))[: recipe.draws]
        ]
        order = [drawn[place] for place in chance.permutation(len(drawn))]
        batches += [order[start : start + recipe.batch_size] for start in range(0, len(order), recipe.batch_size)]
    return batches
