"""Prunes and trains a comparer or a screen, from a checkpoint if there is one."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from appliance.cli.output import say
from exporter.checkpoints import load_checkpoint, save_checkpoint
from exporter.judge.examples import Example
from exporter.judge.network import JudgeNetwork, Screen, restore
from exporter.judge.pruning import prune

WARM_UP_STEPS, CHECKPOINT_STEPS = 30, 50
SORTED_BATCHES, PRUNING_BATCHES = 64, 64
Batch = list[Example]


class Schedule(NamedTuple):
    learning_rate: float
    step_batches: int
    neurons: int  # to keep, or 0 for all


def make_batches(
    examples: Sequence[Example], length: Callable[[Example], Any], size: int, chance: random.Random
) -> list[Batch]:
    """Each has examples of about one length."""
    made, count = list[Batch](), size * SORTED_BATCHES
    for start in range(0, len(examples), count):
        some = sorted(examples[start : start + count], key=length)
        batches = [some[at : at + size] for at in range(0, len(some), size)]
        made += chance.sample(batches, len(batches))
    return made


def optimise(
    network: JudgeNetwork | Screen,
    batches: Sequence[Batch],
    weigh: Callable[[Batch], Tensor],
    loss_of: Callable[[Batch], Tensor],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    def learn(batch: Batch) -> float:
        loss = loss_of(batch)
        loss.backward()  # type: ignore[no-untyped-call]
        return loss.item()

    steps = [batches[at : at + schedule.step_batches] for at in range(0, len(batches), schedule.step_batches)]
    done, losses = 0, list[float]()
    if state := load_checkpoint(checkpoint):
        restore(network, state["network"])
    elif schedule.neurons:
        # The last layer works out one token, so it costs next to nothing.
        prune(network.comparer.each_layer[:-1], map(weigh, batches[:PRUNING_BATCHES]), schedule.neurons)
    weights = list(network.comparer.parameters())
    optimiser = torch.optim.AdamW(weights, fused=True)
    if state:
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]
    for number, step in enumerate(steps[done:], done + 1):
        share = min(number / WARM_UP_STEPS, 1 - (number - 1) / len(steps))
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * share
        losses += map(learn, step)
        torch.nn.utils.clip_grad_norm_(weights, 2 * schedule.step_batches)
        optimiser.step()
        optimiser.zero_grad()
        if number % CHECKPOINT_STEPS == 0 or number == len(steps):
            save_checkpoint(
                checkpoint, {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": number}
            )
            say(f"Step {number} of {len(steps)}: loss {sum(losses) / len(losses):.3f}")
            losses.clear()
