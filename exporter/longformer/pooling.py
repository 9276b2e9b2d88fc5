"""The Longformer's head: from the summary's tokens to Content and Wording."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from appliance.inference.token_marks import MARKS
from exporter.scorer.fitting import warm_then_cool

_COUNTS = 64
_USUAL_COUNT = 3.5  # as a logarithm
_START_BATCH, _START_RATE = 256, 2e-2


class Pooling(nn.Module):
    """The tokens' mean state, and learnt counts of them: a mean alone loses how much the student wrote."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.count_marks, self.count_states = nn.Linear(MARKS, _COUNTS), nn.Linear(width, _COUNTS, bias=False)
        self.from_mean = nn.Linear(width, 2, bias=False)
        self.from_counts = nn.Sequential(nn.Linear(_COUNTS, _COUNTS), nn.GELU(), nn.Linear(_COUNTS, 2))
        nn.init.normal_(self.count_marks.weight)
        nn.init.zeros_(self.count_states.weight)
        nn.init.zeros_(self.from_mean.weight)

    def forward(self, states: Tensor, marks: Tensor, is_token: Tensor) -> Tensor:
        weights = is_token[..., None].to(states.dtype)
        counts = ((self.count_marks(marks) + self.count_states(states)).sigmoid() * weights).sum(1)
        scores: Tensor = self._score(counts) + self.from_mean((states * weights).sum(1) / weights.sum(1))
        return scores

    def fit_to_marks(self, marks: Sequence[Tensor], targets: Tensor, steps: int) -> None:
        """A start from the tokens' marks alone, in seconds. The costly layers then learn only what those miss."""
        kinds, kind_of_token = torch.unique(torch.cat([*marks]), dim=0, return_inverse=True)
        by_summary = kind_of_token.split([len(tokens) for tokens in marks])
        tallies = torch.stack([tokens.bincount(minlength=len(kinds)) for tokens in by_summary]).float()
        optimiser = torch.optim.AdamW(self.parameters(), _START_RATE, weight_decay=0.1)
        schedule = warm_then_cool(optimiser, steps)
        for batch in torch.randint(len(targets), (steps, _START_BATCH)):
            scores = self._score(tallies[batch] @ self.count_marks(kinds).sigmoid())
            torch.autograd.backward(mse_loss(scores, targets[batch]))
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    def _score(self, counts: Tensor) -> Tensor:
        scores: Tensor = self.from_counts(counts.log1p() - _USUAL_COUNT)
        return scores
