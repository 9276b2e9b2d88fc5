"""Fine-tunes the judge's comparer on labelled examples."""

import random
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import msgspec
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification

from appliance.inference.judge import READER
from appliance.inference.judge_inputs import JudgeTokenizer, count_tokens, join_states, read_piece
from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import default_pack
from appliance.inference.session import open_network
from exporter.checkpoints import fingerprint
from exporter.judge.examples import Example, make_examples
from exporter.judge.network import JudgeNetwork, restore
from exporter.judge.optimising import Batch, Schedule, make_batches, optimise
from exporter.judge.settings import JudgeSettings
from exporter.judge.vocabulary import write_tokenizer
from exporter.onnx.graphs import export_reader, quantise

BATCH, STEP_BATCHES = 8, 4
KINDS_WEIGHT = 0.3


class JudgeRun:
    def __init__(self, data: Path, settings: JudgeSettings, runs: Path) -> None:
        self.data, self.settings = data, settings
        self.folder = runs / f"judge-{fingerprint(settings)}"
        self.folder.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(settings.seed)
        kept = write_tokenizer(settings.model, settings.vocabulary, self.folder / TOKENIZER)
        self.tokenizer = JudgeTokenizer(self.folder / TOKENIZER)
        pretrained = AutoModelForSequenceClassification.from_pretrained(settings.model)
        self.network = JudgeNetwork(pretrained, kept, settings.reader_layers)
        if settings.start:
            restore(self.network, torch.load(settings.start, weights_only=True)["network"])
        self.exact_reader = self.folder / f"fp32-{READER}"
        export_reader(self.network.reader, self.exact_reader)
        quantise(self.exact_reader, self.folder / READER)
        # The comparer learns on the very states that the box will give it.
        self.read = cache(partial(read_piece, open_network(self.folder / READER, threads=1)))

    def train(self) -> None:
        chance = random.Random(self.settings.seed)
        batches = make_batches(
            self.examples(), lambda one: count_tokens(self.tokenizer.lay_out(one.pair)), BATCH, chance
        )
        schedule = Schedule(self.settings.learning_rate, STEP_BATCHES, self.settings.neurons)
        optimise(self.network, batches, self.weigh, self._loss, schedule, self.folder / "checkpoint.pt")

    def weigh(self, batch: Batch) -> Tensor:
        states = [torch.from_numpy(join_states(self.tokenizer.lay_out(one.pair), self.read)) for one in batch]
        padding = pad_sequence([torch.zeros(len(one)) for one in states], batch_first=True, padding_value=-1e4)
        return self.network.comparer(pad_sequence(states, batch_first=True), padding[:, None, None])  # type: ignore[no-any-return]

    def examples(self) -> list[Example]:
        kept = self.folder / "examples.json"
        if not kept.exists():
            kept.write_bytes(msgspec.json.encode(make_examples(self.data, self.settings, default_pack().encoder)))
        return msgspec.json.decode(kept.read_bytes(), type=list[Example])

    def _loss(self, batch: Batch) -> Tensor:
        return _label_loss(self.weigh(batch), batch) / BATCH


def _label_loss(findings: Tensor, examples: Sequence[Example]) -> Tensor:
    """Any of the answers that an example allows is right."""
    allowed = torch.tensor([example.allowed for example in examples])
    chances = findings[:, :3].log_softmax(1)
    wrong = -0.96 * chances.masked_fill(~allowed, -torch.inf).logsumexp(1) - 0.04 * chances.mean(1)
    kinds = torch.tensor(
        [[-1.0 if kind is None else kind for kind in (one.main, one.empty)] for one in examples]
    ).float()
    known = kinds >= 0
    return wrong.sum() + KINDS_WEIGHT * binary_cross_entropy_with_logits(
        findings[:, 3:][known], kinds[known], reduction="sum"
    )
