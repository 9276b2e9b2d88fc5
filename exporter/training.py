"""A run of the exporter: reads the corpus once, then trains networks on all of it or with a source left out."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from transformers import AutoTokenizer

from appliance.errors import PrecisError
from appliance.inference.manifest import TOKENIZER
from appliance.summary.features import ScorerInputs
from exporter.checkpoints import fingerprint
from exporter.corpus import Corpus
from exporter.examples import RememberingEncoder, as_network, read_pairs
from exporter.fitting import fit_head, fit_student
from exporter.networks import Head, ScorerNetwork, SentenceEncoder, Tagger
from exporter.settings import Settings
from exporter.spoiling import Pair, gate_pairs
from exporter.tagging import fit_tagger

GENUINE_WEIGHT = 2.0  # doubting an honest student is worse than trusting a cheat


class Run:
    def __init__(self, corpus: Corpus, settings: Settings, folder: Path) -> None:
        self.corpus, self.settings, self.folder = corpus, settings, folder
        folder.mkdir(parents=True, exist_ok=True)
        try:
            self.network = SentenceEncoder(settings.encoder, settings.shared_layers)
            tokenizer = AutoTokenizer.from_pretrained(settings.encoder)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise PrecisError(f"The encoder {settings.encoder} cannot be loaded: {error}") from error
        tokenizer.backend_tokenizer.save(str(folder / TOKENIZER))
        if not 0 <= settings.student_layers <= self.network.config.num_hidden_layers - settings.shared_layers:
            raise PrecisError(f"{settings.encoder} has too few layers. Lower shared_layers or student_layers.")
        memory = folder / f"sentences-{fingerprint(settings.encoder, settings.shared_layers)}.pt"
        self.encoder = RememberingEncoder(folder / TOKENIZER, as_network(self.network), memory)

        marked = [Pair(corpus.sources[row.source], row.text, frozenset([row.source])) for row in corpus.summaries]
        self._pairs = [*marked, *gate_pairs(corpus, marked, settings.spoiled, settings.seed)]
        self.inputs = read_pairs(self._pairs, self.encoder)  # the marked summaries' come first
        self._rows = _head_rows(self.inputs)
        self._recipe = fingerprint(settings, list(self.inputs[0].features), corpus.summaries)
        self.figures = folder / f"figures-{self._recipe}.json"

    def train_scorer(self, left_out: str | None = None) -> ScorerNetwork:
        settings = self.settings
        torch.manual_seed(settings.seed)
        scorer = ScorerNetwork(self.network, settings.student_layers, list(self.inputs[0].features))

        kept = [index for index, row in enumerate(self.corpus.summaries) if row.source != left_out]
        marks = torch.tensor([self.corpus.summaries[index].marks for index in kept])
        inputs = [self.inputs[index] for index in kept]
        checkpoint = self.folder / f"student-{fingerprint(self._recipe, left_out)}.pt"
        fit_student(scorer.student, inputs, marks, settings, checkpoint)

        seen = torch.tensor([left_out not in pair.sources for pair in self._pairs])
        on_topic, coherent = torch.tensor([(pair.on_topic, pair.coherent) for pair in self._pairs]).T
        # Garbled text is left out of the topic's lesson, so that each head answers one question.
        self._fit_gate(scorer.on_topic, on_topic, seen & coherent, decay=1e-3)
        self._fit_gate(scorer.coherent, coherent, seen, decay=1e-2)
        return scorer.eval()

    def _fit_gate(self, head: Head, truth: Tensor, used: Tensor, decay: float) -> None:
        loss = torch.nn.BCEWithLogitsLoss(pos_weight=torch.tensor(GENUINE_WEIGHT))
        fit_head(head, self._rows[used], truth[used, None].float(), loss, self.settings.head_steps, decay)

    @cached_property
    def tagger(self) -> Tagger:
        torch.manual_seed(self.settings.seed)
        tagger = Tagger(self.network.config)
        documents = [*self.corpus.sources.values(), *(section.document for section in self.corpus.sections)]
        fit_tagger(tagger, documents, self.encoder, self.settings.head_steps)
        return tagger.eval()


def _head_rows(inputs: Sequence[ScorerInputs]) -> Tensor:
    rows = [[*one.features.values(), *one.states.mean(axis=0, dtype=np.float32)] for one in inputs]
    return torch.from_numpy(np.array(rows, dtype=np.float32))
