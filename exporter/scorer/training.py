"""A run of the exporter: reads the corpus once, then trains networks on all of it or with a source left out."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoTokenizer

from appliance.errors import PrecisError
from appliance.inference.manifest import TOKENIZER
from exporter.checkpoints import fingerprint
from exporter.data.corpus import Corpus, read_own_books
from exporter.data.generating import generate_pairs
from exporter.data.pairs import Pair, relevance_pairs
from exporter.longformer.training import LongformerRun
from exporter.scorer.examples import RememberingEncoder, as_network, read_pairs
from exporter.scorer.fitting import fit_head, fit_regression
from exporter.scorer.networks import Head, Regression, ScorerNetwork, SentenceEncoder, Tagger
from exporter.scorer.settings import Settings
from exporter.scorer.tagging import fit_classes
from exporter.scorer.terms import fit_termness

GENUINE_WEIGHT = 3.0  # doubting an honest student is worse than trusting a cheat
STUDENTS_WEIGHT = 2.5  # real ones stray further than a model's imitations of them


class Run:
    def __init__(
        self, corpus: Corpus, settings: Settings, folder: Path, large_model: LongformerRun | None = None
    ) -> None:
        self.corpus, self.settings, self.folder, self.large_model = corpus, settings, folder, large_model
        folder.mkdir(parents=True, exist_ok=True)
        try:
            self.network = SentenceEncoder(settings.encoder, settings.shared_layers)
            tokenizer = AutoTokenizer.from_pretrained(settings.encoder)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise PrecisError(f"The encoder {settings.encoder} cannot be loaded: {error}") from error
        tokenizer.backend_tokenizer.save(str(folder / TOKENIZER))
        if not 0 <= settings.shared_layers <= self.network.config.num_hidden_layers:
            raise PrecisError(f"{settings.encoder} has too few layers. Lower shared_layers.")
        memory = folder / f"sentences-{fingerprint(settings.encoder, settings.shared_layers)}"
        self.encoder = RememberingEncoder(folder / TOKENIZER, as_network(self.network), memory)

        marked = [
            Pair(corpus.sources[row.source], row.text, frozenset([row.source]), weight=STUDENTS_WEIGHT)
            for row in corpus.summaries
        ]
        self.books = [corpus.sections, *read_own_books()[: settings.own_books]]
        self._pairs = [*marked, *relevance_pairs(marked, self.books, settings.spoiled, settings.seed)]
        self.features, self._rows = read_pairs(self._pairs, self.encoder)
        self.marked_rows = self._rows[: len(marked)]
        recipe = fingerprint(settings, self.features, corpus.summaries, large_model and large_model.settings)
        self.fold_pack = folder / "fold"
        self.figures = folder / f"figures-{recipe}.json"

    def train_scorer(self, left_out: str | None = None, *, distil: bool = True) -> ScorerNetwork:
        torch.manual_seed(self.settings.seed)
        scorer = ScorerNetwork(self.network.config, self.features)
        kept = [index for index, row in enumerate(self.corpus.summaries) if row.source != left_out]
        rows, marks = self.marked_rows[kept], torch.tensor([self.corpus.summaries[index].marks for index in kept])
        scorer.regression.read.fit(rows)
        fit_regression(scorer.regression, rows, marks, self.settings.ridge)
        if self.large_model and distil:
            pairs, generated = self._generated
            taught = self._blend(scorer.regression, generated, self.large_model.label(pairs, left_out))
            fit_regression(
                scorer.regression, torch.cat([rows, generated]), torch.cat([marks, taught]), self.settings.ridge
            )

        seen = torch.tensor([left_out not in pair.sources for pair in self._pairs])
        on_topic, coherent = torch.tensor([(pair.on_topic, pair.coherent) for pair in self._pairs]).T
        # Garbled text is left out of the topic's lesson, so that each head answers one question.
        self._fit_gate(scorer.on_topic, on_topic, seen & coherent, decay=3e-4)
        self._fit_gate(scorer.coherent, coherent, seen, decay=3e-3)
        return scorer.eval()

    @cached_property
    def _generated(self) -> tuple[Sequence[Pair], Tensor]:
        pairs = list(generate_pairs(self.corpus.sections, self.settings.generated, self.settings.seed))
        return pairs, read_pairs(pairs, self.encoder)[1]

    @torch.no_grad()
    def _blend(self, regression: Regression, rows: Tensor, labels: Tensor) -> Tensor:
        """Labels from the large model, and from the regression as the marks left it."""
        return torch.lerp(regression(rows), labels, self.settings.teacher_share)

    def _fit_gate(self, head: Head, truth: Tensor, used: Tensor, decay: float) -> None:
        def loss(odds: Tensor, targets: Tensor) -> Tensor:
            return torch.nn.functional.binary_cross_entropy_with_logits(odds[:, 0], *targets.T)

        weights = torch.tensor([pair.weight for pair in self._pairs]) * torch.where(truth, GENUINE_WEIGHT, 1)
        fit_head(head, self._rows[used], torch.stack([truth, weights], 1)[used], loss, self.settings.head_steps, decay)

    @cached_property
    def tagger(self) -> Tagger:
        torch.manual_seed(self.settings.seed)
        tagger = Tagger(self.network.config)
        documents = [*self.corpus.sources.values(), *(section.document for section in self.corpus.sections)]
        fit_classes(tagger.classes, documents, self.encoder, self.settings.head_steps)
        fit_termness(tagger.termness, chain(*self.books), self.encoder, self.settings.head_steps)
        return tagger.eval()
