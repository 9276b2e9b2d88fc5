"""Fine-tunes the judge, from a checkpoint if there is one."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModelForSequenceClassification

from appliance.cli.output import say
from appliance.inference.judge_inputs import JudgeTokenizer, Pair, Tokens, fill_rows, statement_inputs, text_inputs
from appliance.inference.manifest import TOKENIZER
from appliance.inference.pack import default_pack
from appliance.inference.session import Array
from exporter.checkpoints import fingerprint, load_checkpoint, save_checkpoint
from exporter.judge.examples import Case, Example, make_epochs
from exporter.judge.network import JudgeNetwork
from exporter.judge.settings import JudgeSettings
from exporter.judge.vocabulary import write_tokenizer

WARM_UP_STEPS, CHECKPOINT_STEPS = 30, 25
STEP_STATEMENTS = 30  # about so many; dividing by a constant gives each the same weight in any step
KINDS_WEIGHT = 0.3
Step = list[tuple[Pair, Example]]


class JudgeRun:
    def __init__(self, data: Path, settings: JudgeSettings, runs: Path) -> None:
        self.data, self.settings = data, settings
        self.folder = runs / f"judge-{fingerprint(settings)}"
        self.folder.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(settings.seed)
        kept = write_tokenizer(settings.model, settings.vocabulary, self.folder / TOKENIZER)
        self.tokenizer = JudgeTokenizer(self.folder / TOKENIZER)
        self.network = JudgeNetwork(AutoModelForSequenceClassification.from_pretrained(settings.model), kept)
        if settings.start:
            self.network.load_state_dict(torch.load(settings.start, weights_only=True)["network"])

    def train(self) -> None:
        steps = [step for cases in self.epochs() for step in self._steps(cases)]
        weights = [weight for weight in self.network.parameters() if weight.requires_grad]
        optimiser = torch.optim.AdamW(weights, fused=True)
        checkpoint, done, losses = self.folder / "checkpoint.pt", 0, []
        if state := load_checkpoint(checkpoint):
            self.network.load_state_dict(state["network"])
            optimiser.load_state_dict(state["optimiser"])
            done = state["done"]
        for number, step in enumerate(steps[done:], done + 1):
            share = min(number / WARM_UP_STEPS, 1 - (number - 1) / len(steps))
            optimiser.param_groups[0]["lr"] = self.settings.learning_rate * share
            pairs, examples = zip(*sorted(step, key=lambda entry: entry[1].joined), strict=True)
            loss = _loss(weigh(self.network, pairs), examples) / STEP_STATEMENTS
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(weights, 2)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            if number % CHECKPOINT_STEPS == 0 or number == len(steps):
                state = {"network": self.network.state_dict(), "optimiser": optimiser.state_dict(), "done": number}
                save_checkpoint(checkpoint, state)
                say(f"Step {number} of {len(steps)}: loss {sum(losses) / len(losses):.3f}")
                losses.clear()

    def epochs(self) -> list[list[Case]]:
        kept = self.folder / "examples.json"
        if not kept.exists():
            epochs = make_epochs(self.data, self.settings, default_pack().encoder)
            kept.write_bytes(msgspec.json.encode(epochs))
        return msgspec.json.decode(kept.read_bytes(), type=list[list[Case]])

    def pair(self, example: Example) -> Pair:
        """One that is read together is a single sequence, with no texts."""
        if example.joined:
            return Pair(self.tokenizer.joined(example.statement, " ".join(example.texts)), ())
        return self.tokenizer.pair(example.statement, example.texts, example.question)

    def _steps(self, cases: Iterable[Case]) -> Iterator[Step]:
        step: Step = []
        for case in cases:
            step += ((self.pair(example), example) for example in case)
            texts = {text for pair, _ in step for text in pair.texts}
            if sum(map(len, texts)) + sum(len(pair.statement) for pair, _ in step) >= self.settings.step_tokens:
                yield step
                step = []
        if step:
            yield step


def weigh(network: JudgeNetwork, pairs: Sequence[Pair]) -> Tensor:
    """As the box does, but with gradients that reach the texts. Those with no texts must come last."""
    joined, pairs = [pair.statement for pair in pairs if not pair.texts], [pair for pair in pairs if pair.texts]
    texts = list(dict.fromkeys(text for pair in pairs for text in pair.texts))
    memories: dict[Tokens, Sequence[Tensor]] = {}
    for row in fill_rows(texts):
        lengths = [len(text) for text in texts[row]]
        parts = (
            torch.split(part, lengths, 1) for part in network.read(**_tensors(text_inputs(texts[row])), memory=())[1]
        )
        memories |= zip(texts[row], zip(*parts, strict=True), strict=True)
    findings = []
    for row in fill_rows([pair.statement for pair in pairs]):
        arrays, read = statement_inputs(pairs[row])
        memory = [torch.cat(parts, 1) for parts in zip(*(memories[text] for text in read), strict=True)]
        findings.append(network.read(**_tensors(arrays), memory=memory)[0])
    findings += (network.read(**_tensors(text_inputs(joined[row])), memory=())[0] for row in fill_rows(joined))
    return torch.cat(findings)


def _tensors(arrays: dict[str, Array]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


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
