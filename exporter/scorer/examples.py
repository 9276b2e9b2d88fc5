"""Training examples, computed by the box's own code with the PyTorch encoder in place of the INT8 graph."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import torch

from appliance.cli.output import with_progress
from appliance.inference.encoder import EncodedSentence, Encoder
from appliance.inference.session import Array, Network
from appliance.summary.lesson import Lesson, embed_lesson
from appliance.summary.scoring.comparison import compare
from appliance.summary.scoring.features import scorer_inputs
from appliance.text.document import Document
from appliance.text.passage import Passage
from exporter.checkpoints import fingerprint, load_checkpoint, save_checkpoint
from exporter.data.pairs import Pair
from exporter.scorer.networks import pool

CHECKPOINT_SENTENCES = 2000


def as_network(module: torch.nn.Module) -> Network:
    """A PyTorch module, called as the box calls a graph."""

    def run(inputs: Mapping[str, Array]) -> list[Array]:
        with torch.no_grad():
            outputs = module(**{name: torch.from_numpy(array) for name, array in inputs.items()})
        return [output.numpy() for output in outputs.values()]

    return run


class RememberingEncoder(Encoder):
    """Reads each sentence once, however many pairs, folds and runs it turns up in. This is most of the training."""

    def __init__(self, tokenizer: Path, network: Network, memory: Path) -> None:
        super().__init__(tokenizer, network)
        self._memory = memory
        memory.mkdir(exist_ok=True)
        self._read_before = {
            text: EncodedSentence(*(part.numpy() for part in parts))
            for file in sorted(memory.glob("*.pt"))
            for text, parts in (load_checkpoint(file) or {}).items()
        }
        self._unsaved: list[str] = []

    def encode(self, sentences: Sequence[str]) -> Iterator[EncodedSentence]:
        new = [text for text in dict.fromkeys(sentences) if text not in self._read_before]
        for text, encoded in zip(new, super().encode(new), strict=True):
            self._read_before[text] = replace(encoded, states=encoded.states.astype(np.float16))
        self._unsaved += new
        if len(self._unsaved) >= CHECKPOINT_SENTENCES:
            self.save()
        return (self._read_before[text] for text in sentences)

    def save(self) -> None:
        if self._unsaved:
            new = {text: [*map(torch.from_numpy, astuple(self._read_before[text]))] for text in self._unsaved}
            save_checkpoint(self._memory / f"{fingerprint(self._unsaved)}.pt", new)
            self._unsaved = []


def read_pairs(pairs: Sequence[Pair], encoder: RememberingEncoder) -> tuple[list[str], torch.Tensor]:
    """The features' names, and a row for each pair."""
    lessons: dict[Document, Lesson] = {}
    rows = []
    for pair in with_progress(pairs, "Reading the corpus"):
        if pair.lesson not in lessons:
            lessons[pair.lesson] = embed_lesson(pair.lesson, encoder)
        inputs = scorer_inputs(compare(lessons[pair.lesson], Passage.of(pair.text), encoder))
        parts = (inputs.states, inputs.token_features, np.array([*inputs.features.values()]))
        rows.append(pool(*(torch.from_numpy(part).float()[None] for part in parts)))
    encoder.save()
    return list(inputs.features), torch.cat(rows)
