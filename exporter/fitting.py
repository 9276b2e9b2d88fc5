"""The two training loops: a quick one for heads, and one with checkpoints for the student."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import mse_loss
from torch.nn.utils.rnn import pad_sequence

from appliance.cli.output import with_progress
from appliance.inference.pack import WINDOW_TOKENS
from appliance.summary.features import ScorerInputs
from exporter.checkpoints import load_checkpoint, save_checkpoint
from exporter.networks import Head, Student
from exporter.settings import Settings

HEAD_BATCH = 4096
WARM_UP_STEPS = 20
FEATURE_DECAY = 4e-3


def fit_head(
    head: Head, rows: Tensor, targets: Tensor, loss: Callable[[Tensor, Tensor], Tensor], steps: int, decay: float
) -> None:
    head.standardise_on(rows)
    optimiser = torch.optim.Adam(head.parameters(), lr=1e-2, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
    for _ in range(steps):
        batch = torch.randint(len(rows), (HEAD_BATCH,))
        optimiser.zero_grad()
        torch.autograd.backward(loss(head(rows[batch]), targets[batch]))
        optimiser.step()
        schedule.step()


def fit_student(
    student: Student, inputs: Sequence[ScorerInputs], targets: Tensor, settings: Settings, checkpoint: Path
) -> None:
    """The batches are drawn beforehand and there is no dropout, so a resumed run ends as an unbroken one does."""
    features = torch.tensor([[*example.features.values()] for example in inputs], dtype=torch.float32)
    fit_head(student.from_features, features, targets, mse_loss, settings.head_steps, FEATURE_DECAY)
    batches = _batches([len(example.states) for example in inputs], settings)
    optimiser = torch.optim.Adam(
        [
            {"params": student.layers.parameters(), "lr": settings.learning_rate},
            {"params": student.marks.parameters(), "lr": 2e-3},
            {"params": student.from_text.parameters(), "lr": 1e-3},
            {"params": student.from_features.parameters(), "lr": 1e-3, "weight_decay": FEATURE_DECAY},
        ],
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / len(batches))
    )
    if saved := load_checkpoint(checkpoint):
        student.load_state_dict(saved["student"])
        optimiser.load_state_dict(saved["optimiser"])
        schedule.load_state_dict(saved["schedule"])
    for batch in with_progress(batches[schedule.last_epoch :], "Training the student"):
        optimiser.zero_grad()
        loss = mse_loss(student(features[batch], *_pad([inputs[index] for index in batch])), targets[batch])
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        if schedule.last_epoch % settings.checkpoint_steps == 0 or schedule.last_epoch == len(batches):
            parts = {"student": student.state_dict(), "optimiser": optimiser.state_dict()}
            save_checkpoint(checkpoint, parts | {"schedule": schedule.state_dict()})


def _batches(lengths: Sequence[int], settings: Settings) -> list[list[int]]:
    """Every epoch's batches, each of about one length, so that little is padding."""
    chance = np.random.default_rng(settings.seed)
    batches = []
    for _ in range(settings.epochs):
        order = np.argsort(np.array(lengths) * chance.uniform(0.9, 1.1, len(lengths))).tolist()
        starts = chance.permutation(range(0, len(order), settings.batch_size))
        batches += [order[start : start + settings.batch_size] for start in starts]
    return batches


def _pad(inputs: Sequence[ScorerInputs]) -> tuple[Tensor, ...]:
    """States, marks and which are tokens. The rare longer summary is learnt from its first window and its features."""
    columns = zip(*((one.states, one.marks, np.ones(len(one.marks))) for one in inputs), strict=True)
    return tuple(
        pad_sequence([torch.from_numpy(array[:WINDOW_TOKENS]).float() for array in column], batch_first=True)
        for column in columns
    )
