"""Teaches the screen to find what the comparer finds, and to come to it by the same states."""

import random
from functools import cache, partial

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, kl_div
from torch.nn.utils.rnn import pad_sequence

from appliance.inference.judge import COMPARER
from appliance.inference.judge_inputs import Layout, join_memories, join_states, memorise_piece
from appliance.inference.pack import default_pack
from appliance.inference.session import open_network
from exporter.judge.examples import Example
from exporter.judge.network import KeysAndValues, Memoriser, Screen
from exporter.judge.optimising import Batch, Schedule, make_batches, optimise
from exporter.judge.screen_examples import make_screen_examples
from exporter.judge.training import KINDS_WEIGHT, JudgeRun
from exporter.onnx.graphs import export_comparer, quantise

BATCH, STEP_BATCHES = 16, 2
TEMPERATURE, STATES_WEIGHT, LABELS_WEIGHT = 2, 3, 0.4
MATCHED_LAYERS = slice(2, None, 2)  # whose values are matched
_SIMILAR_TOKENS = 3  # of statements that may share a batch


class ScreenRun:
    def __init__(self, judge: JudgeRun) -> None:
        """`judge` has been trained."""
        self._judge, self.network = judge, Screen(judge.network.comparer)
        export_comparer(Memoriser(judge.network.comparer), exact := judge.folder / f"fp32-{COMPARER}")
        quantise(exact, judge.folder / COMPARER)
        self._teacher = open_network(judge.folder / COMPARER, threads=1)
        self._memorise, self._taught = cache(partial(memorise_piece, self._teacher, judge.read)), cache(self._teach)

    def train(self) -> Screen:
        judge, settings = self._judge, self._judge.settings
        chance = random.Random(settings.seed)
        encoder = default_pack().encoder
        examples = make_screen_examples(judge.data, judge.examples(), settings.screen_passes, encoder, chance)
        batches = make_batches(list(examples), self._lengths, BATCH, chance)
        schedule = Schedule(settings.screen_learning_rate, STEP_BATCHES, settings.screen_neurons)
        checkpoint = judge.folder / "screen.pt"
        optimise(self.network, batches, lambda batch: self._weigh(batch)[0], self._loss, schedule, checkpoint)
        return self.network

    def _lengths(self, example: Example) -> tuple[int, int]:
        text, (statement,) = self._judge.tokenizer.lay_out(example.pair)
        return len(statement) // _SIMILAR_TOKENS, sum(map(len, text))

    def _weigh(self, batch: Batch) -> tuple[Tensor, list[KeysAndValues]]:
        layouts = [self._judge.tokenizer.lay_out(one.pair) for one in batch]
        states = [torch.from_numpy(self._judge.read(statement)) for _, (statement,) in layouts]
        texts = [torch.from_numpy(join_memories(layout, self._memorise))[:, :, 0] for layout in layouts]
        layers, _, heads, _, size = texts[0].shape
        memory = torch.zeros(layers, 2, len(batch), heads, max(text.shape[3] for text in texts), size, dtype=torch.half)
        for place, text in enumerate(texts):
            memory[:, :, place, :, : text.shape[3]] = text
        padding = torch.cat([_padding([len(one) for one in states]), _padding([text.shape[3] for text in texts])], 1)
        return self.network.comparer.compare(pad_sequence(states, batch_first=True), padding[:, None, None], memory)

    def _teach(self, layout: Layout) -> tuple[Tensor, Tensor]:
        """The comparer's outputs, and its values for [CLS] and each token of the statement."""
        outputs, memory = self._teacher({"states": join_states(layout, self._judge.read)[None]})
        places = [0, *range(-len(layout[-1][0]) - 1, 0)]
        return torch.from_numpy(outputs[0]), _by_token(torch.from_numpy(memory[MATCHED_LAYERS, 1]))[0, places]

    def _loss(self, batch: Batch) -> Tensor:
        found, made = self._weigh(batch)
        outputs, values = zip(*(self._taught(self._judge.tokenizer.lay_out(one.pair)) for one in batch), strict=True)
        taught, wanted = torch.stack(outputs), torch.cat(values).float()
        own = _by_token(torch.stack([value for _, value in made[MATCHED_LAYERS]]))
        own = own[_padding([len(one) for one in values]) == 0]
        states = ((own - wanted).square().mean((0, 2)) / wanted.var(0).mean(1)).mean()
        ours, theirs = ((one[:, :3] / TEMPERATURE).log_softmax(1) for one in (found, taught))
        answers = TEMPERATURE**2 * kl_div(ours, theirs, reduction="batchmean", log_target=True)
        kinds = 2 * binary_cross_entropy_with_logits(found[:, 3:], taught[:, 3:].sigmoid())
        allowed = torch.tensor([one.allowed for one in batch])
        labels = -found[:, :3].log_softmax(1).masked_fill(~allowed, -torch.inf).logsumexp(1).mean()
        return answers + KINDS_WEIGHT * kinds + STATES_WEIGHT * states + LABELS_WEIGHT * labels


def _by_token(values: Tensor) -> Tensor:
    """From layer, text, head and token, to text, token and layer."""
    return values.permute(1, 3, 0, 2, 4).flatten(3)


def _padding(lengths: list[int]) -> Tensor:
    return -1e4 * (torch.arange(max(lengths)) >= torch.tensor(lengths)[:, None])
