"""Prunes and fine-tunes the judge, from a checkpoint if there is one."""

import random
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import msgspec
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification

from appliance.cli.output import say
from appliance.inference.judge import READER
from appliance.inference.judge_inputs import JudgeTokenizer, count_tokens, join_states, read_piece
from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import default_pack
from appliance.inference.session import open_network
from exporter.checkpoints import fingerprint, load_checkpoint, save_checkpoint
from exporter.judge.examples import Example, make_examples
from exporter.judge.network import JudgeNetwork
from exporter.judge.pruning import prune
from exporter.judge.settings import JudgeSettings
from exporter.judge.vocabulary import write_tokenizer
from exporter.onnx.graphs import export_reader, quantise

WARM_UP_STEPS, CHECKPOINT_STEPS = 30, 50
BATCH, STEP_BATCHES, SORTED_BATCHES = 8, 4, 64  # a batch has examples of about one length
PRUNING_BATCHES = 64
KINDS_WEIGHT = 0.3
Batch = list[Example]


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
            self.network.restore(torch.load(settings.start, weights_only=True)["network"])
        self.exact_reader = self.folder / f"fp32-{READER}"
        export_reader(self.network.reader, self.exact_reader)
        quantise(self.exact_reader, self.folder / READER)
        # The comparer learns on the very states that the box will give it.
        self._read = cache(partial(read_piece, open_network(self.folder / READER, threads=1)))

    def train(self) -> None:
        batches = list(self._batches())
        steps = [batches[at : at + STEP_BATCHES] for at in range(0, len(batches), STEP_BATCHES)]
        checkpoint, done, losses = self.folder / "checkpoint.pt", 0, []
        if state := load_checkpoint(checkpoint):
            self.network.restore(state["network"])
        elif self.settings.neurons:
            sample = map(self.weigh, batches[:PRUNING_BATCHES])
            # The last layer works out one token, so it costs next to nothing.
            prune(self.network.upper_layers[:-1], sample, self.settings.neurons)
        weights = list(self.network.comparer.parameters())
        optimiser = torch.optim.AdamW(weights, fused=True)
        if state:
            optimiser.load_state_dict(state["optimiser"])
            done = state["done"]
        for number, step in enumerate(steps[done:], done + 1):
            share = min(number / WARM_UP_STEPS, 1 - (number - 1) / len(steps))
            optimiser.param_groups[0]["lr"] = self.settings.learning_rate * share
            for batch in step:
                loss = _loss(self.weigh(batch), batch) / BATCH
                loss.backward()  # type: ignore[no-untyped-call]
                losses.append(loss.item())
            torch.nn.utils.clip_grad_norm_(weights, 2 * STEP_BATCHES)
            optimiser.step()
            optimiser.zero_grad()
            if number % CHECKPOINT_STEPS == 0 or number == len(steps):
                state = {"network": self.network.state_dict(), "optimiser": optimiser.state_dict(), "done": number}
                save_checkpoint(checkpoint, state)
                say(f"Step {number} of {len(steps)}: loss {sum(losses) / len(losses):.3f}")
                losses.clear()

    def weigh(self, batch: Batch) -> Tensor:
        states = [torch.from_numpy(join_states(self.tokenizer.lay_out(one.pair), self._read)) for one in batch]
        padding = pad_sequence([torch.zeros(len(one)) for one in states], batch_first=True, padding_value=-1e4)
        return self.network.comparer(pad_sequence(states, batch_first=True), padding[:, None, None])  # type: ignore[no-any-return]

    def examples(self) -> list[Example]:
        kept = self.folder / "examples.json"
        if not kept.exists():
            kept.write_bytes(msgspec.json.encode(make_examples(self.data, self.settings, default_pack().encoder)))
        return msgspec.json.decode(kept.read_bytes(), type=list[Example])

    def _batches(self) -> Iterator[Batch]:
        examples, chance, count = self.examples(), random.Random(self.settings.seed), BATCH * SORTED_BATCHES
        for start in range(0, len(examples), count):
            some = sorted(
                examples[start : start + count], key=lambda one: count_tokens(self.tokenizer.lay_out(one.pair))
            )
            batches = [some[at : at + BATCH] for at in range(0, len(some), BATCH)]
            yield from chance.sample(batches, len(batches))


def _loss(findings: Tensor, examples: Sequence[Example]) -> Tensor:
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
