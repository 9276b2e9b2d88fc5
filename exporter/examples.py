"""Training examples, computed by the box's own code with the PyTorch encoder in place of the INT8 graph."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import torch

from appliance.cli.output import with_progress
from appliance.inference.encoder import EncodedSentence, Encoder
from appliance.inference.session import Array, Network
from appliance.summary.comparison import compare
from appliance.summary.features import ScorerInputs, scorer_inputs
from appliance.summary.lesson import Lesson, embed_lesson
from appliance.text.document import Document
from appliance.text.passage import Passage
from exporter.checkpoints import load_checkpoint, save_checkpoint
from exporter.spoiling import Pair


def as_network(module: torch.nn.Module) -> Network:
    """A PyTorch module, called as the box calls a graph."""

    def run(inputs: Mapping[str, Array]) -> list[Array]:
        with torch.no_grad():
            outputs = module(**{name: torch.from_numpy(array) for name, array in inputs.items()})
        return [output.numpy() for output in outputs.values()]

    return run


class RememberingEncoder(Encoder):
    """Reads each sentence once, however many pairs, folds and runs it turns up in."""

    def __init__(self, tokenizer: Path, network: Network, memory: Path) -> None:
        super().__init__(tokenizer, network)
        self._memory = memory
        saved = load_checkpoint(memory) or {}
        self._read_before = {text: EncodedSentence(*(part.numpy() for part in parts)) for text, parts in saved.items()}
        self._saved = len(saved)

    def encode(self, sentences: Sequence[str]) -> Iterator[EncodedSentence]:
        new = [text for text in dict.fromkeys(sentences) if text not in self._read_before]
        for text, encoded in zip(new, super().encode(new), strict=True):
            self._read_before[text] = replace(encoded, states=encoded.states.astype(np.float16))
        return (self._read_before[text] for text in sentences)

    def save(self) -> None:
        if len(self._read_before) > self._saved:
            known = {text: [*map(torch.from_numpy, astuple(read))] for text, read in self._read_before.items()}
            save_checkpoint(self._memory, known)
            self._saved = len(known)


def read_pairs(pairs: Sequence[Pair], encoder: RememberingEncoder) -> list[ScorerInputs]:
    lessons: dict[Document, Lesson] = {}
    inputs = []
    for pair in with_progress(pairs, "Reading the corpus"):
        if pair.lesson not in lessons:
            lessons[pair.lesson] = embed_lesson(pair.lesson, encoder)
        inputs.append(scorer_inputs(compare(lessons[pair.lesson], Passage.of(pair.text), encoder)))
    encoder.save()
    return inputs
