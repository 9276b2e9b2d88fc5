"""An encoder with a linear head on its sentence vector: the large model and the small model are both one of these."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer, logging

from appliance.errors import PrecisError
from appliance.inference.encoder import PIECE_TOKENS, ROW_TOKENS
from appliance.inference.session import Array
from exporter.scorer.networks import SentenceEncoder

Versions = Sequence[str]  # of one answer, with the ontology's relatives substituted; their vectors are averaged
_READ_AT_ONCE = 16


@contextmanager
def fetching(name: str) -> Iterator[None]:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]  # it would list each head that goes unused
    try:
        yield
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise PrecisError(
            f"The model {name} cannot be loaded. Check its name and the connection, or give a BERT-type model's folder."
        ) from error


def load_tokenizer(name: str) -> Any:
    with fetching(name):
        return AutoTokenizer.from_pretrained(name, split_special_tokens=True)  # type: ignore[no-untyped-call]


def fast_arithmetic() -> torch.autocast:
    """bf16 is three times faster on a processor that has it, and many times slower on one that does not."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


class LevelNetwork(nn.Module):
    def __init__(self, name: str, frozen_layers: int, typical: float) -> None:
        super().__init__()
        self.tokenizer = load_tokenizer(name)
        with fetching(name):
            self.encoder = SentenceEncoder(name, 0)
            layers = self.encoder.bert.encoder.layer
        # The box reads the states of the frozen layers, which know nothing of the marks.
        self.encoder.shared_layers = min(frozen_layers, len(layers) - 1)
        self.encoder.requires_grad_(False)
        layers[self.encoder.shared_layers :].requires_grad_(True)
        self.head = nn.Linear(self.encoder.config.hidden_size, 1)
        self.gain = self.head.in_features**0.5  # a unit vector's numbers are too small for the head to learn from
        nn.init.normal_(self.head.weight, std=0.01)
        nn.init.constant_(self.head.bias, typical)

    def forward(self, answers: Sequence[Versions]) -> Tensor:
        texts = [text for versions in answers for text in versions]
        token_ids, positions, pieces, owners = self._pack(texts)
        with fast_arithmetic():
            outputs = self.encoder(token_ids, positions, (pieces[:, :, None] == pieces[:, None]).int())["outputs"]
        pooling = (owners.flatten() == torch.arange(len(texts))[:, None]).float()
        vectors = nn.functional.normalize(pooling @ outputs.float().flatten(0, 1))
        averages = torch.stack([part.mean(0) for part in torch.split(vectors, [len(versions) for versions in answers])])
        scores: Tensor = self.head(averages * self.gain)[:, 0]
        return scores

    @torch.no_grad()
    def scores(self, answers: Sequence[Versions]) -> Array:
        starts = range(0, len(answers), _READ_AT_ONCE)
        return torch.cat([self(answers[start : start + _READ_AT_ONCE]) for start in starts]).numpy()

    def _pack(self, texts: Sequence[str]) -> list[Tensor]:
        """As on the box, texts are cut into pieces that share rows and attend only to themselves. Little is padding."""
        pieces = []
        for owner, (first, *ids, last) in enumerate(self.tokenizer(texts, verbose=False)["input_ids"]):
            starts = range(0, max(len(ids), 1), PIECE_TOKENS)
            pieces += [(owner, [first, *ids[at : at + PIECE_TOKENS], last]) for at in starts]
        pieces.sort(key=lambda piece: -len(piece[1]))
        rows: list[list[tuple[int, ...]]] = [[] for _ in range(-(-sum(len(ids) for _, ids in pieces) // ROW_TOKENS))]
        for number, (owner, ids) in enumerate(pieces):
            min(rows, key=len).extend((token, position, number, owner) for position, token in enumerate(ids))
        packed = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=-1)
        packed = nn.functional.pad(packed, (0, 0, 0, -packed.shape[1] % 8), value=-1)  # few shapes, so few kernels
        token_ids, positions, numbers, owners = packed.unbind(-1)
        return [token_ids.clamp(min=0), positions.clamp(min=0), numbers, owners]
