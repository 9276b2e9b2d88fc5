"""The PyTorch side of a pack's three graphs."""

from collections.abc import Sequence
from copy import deepcopy

import torch
from torch import Tensor, nn
from transformers import AutoModel, PretrainedConfig

from appliance.summary.candidates import WordClass
from appliance.summary.features import IN_LESSON_MARK, MARKS

# These tell spoiled summaries from genuine ones. Among genuine ones, they mostly tell the sources apart.
FORM_CLUES = ("variety", "content_share", "repeated_share", "redundancy", "restated_share")
TOPIC_CLUES = ("mean_rarity", "density_in_lesson", "recurring_foreign_share", "main_terms_used")
GATE_ONLY = (*FORM_CLUES, *TOPIC_CLUES)
TOPIC_FEATURES = (
    *TOPIC_CLUES,
    "words",
    "similarity",
    "shared_rarity",
    "central_rarity",
    "closeness",
    "least_closeness",
    "below_30_share",
    "below_45_share",
    "below_60_share",
    "best_3_covered",
    "copied_2_share",
)
COHERENCE_FEATURES = (*FORM_CLUES, "words", "sentences", "longest_sentence")


class SentenceEncoder(nn.Module):
    """A pretrained encoder, never trained here. The other networks read the states of its lower layers."""

    def __init__(self, name: str, shared_layers: int) -> None:
        super().__init__()
        # No dropout, for the student's copies of these layers: on a CPU it would take 40% of each step.
        self.bert = AutoModel.from_pretrained(
            name, attn_implementation="eager", hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.config = self.bert.config
        self.shared_layers = shared_layers

    def forward(self, input_ids: Tensor, position_ids: Tensor, attention_mask: Tensor) -> dict[str, Tensor]:
        read = self.bert(
            input_ids, attention_mask, torch.zeros_like(input_ids), position_ids, output_hidden_states=True
        )
        return {"outputs": read.last_hidden_state, "states": read.hidden_states[self.shared_layers]}


class Head(nn.Module):
    """A small network over some columns of its input, which it standardises."""

    columns: Tensor
    mean: Tensor
    scale: Tensor

    def __init__(self, columns: Sequence[int], outputs: int) -> None:
        super().__init__()
        self.register_buffer("columns", torch.tensor(columns))
        self.register_buffer("mean", torch.zeros(len(columns)))
        self.register_buffer("scale", torch.ones(len(columns)))
        self.mix = nn.Sequential(nn.Linear(len(columns), 64), nn.GELU(), nn.Linear(64, outputs))

    def standardise_on(self, rows: Tensor) -> None:
        self.mean, self.scale = rows[:, self.columns].mean(0), rows[:, self.columns].std(0) + 1e-3

    def forward(self, rows: Tensor) -> Tensor:
        outputs: Tensor = self.mix(((rows[:, self.columns] - self.mean) / self.scale).clamp(-5, 5))
        return outputs


class Student(nn.Module):
    """Reads the summary alone, and is told how each token stands to the lesson."""

    def __init__(self, encoder: SentenceEncoder, layers: int, features: Sequence[str]) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.marks = nn.Linear(MARKS, width, bias=False)
        self.layers = deepcopy(encoder.bert.encoder.layer[encoder.shared_layers :][:layers])
        self.from_text = nn.Linear(width, 2, bias=False)
        self.from_features = Head([place for place, name in enumerate(features) if name not in GATE_ONLY], 2)
        nn.init.normal_(self.marks.weight, std=0.05)
        nn.init.zeros_(self.from_text.weight)

    def forward(self, features: Tensor, states: Tensor, marks: Tensor, is_token: Tensor | None = None) -> Tensor:
        """`is_token` tells tokens from padding in a training batch. The box reads one summary, and pads nothing."""
        hidden = states + self.marks(marks)
        for layer in self.layers:
            hidden = layer(hidden, None if is_token is None else (is_token[:, None, None] - 1) * 1e4)[0]
        # Pool only what the lesson does not say: its own words would teach the topic, and not the writing.
        own = 1 - marks[..., IN_LESSON_MARK, None]
        if is_token is not None:
            own = own * is_token[..., None]
        scores: Tensor = self.from_text((hidden * own).sum(1) / (own.sum(1) + 3)) + self.from_features(features)
        return scores


class ScorerNetwork(nn.Module):
    """The student and the gate's two heads. They are trained apart: sharing a network costs the scores accuracy."""

    def __init__(self, encoder: SentenceEncoder, layers: int, features: Sequence[str]) -> None:
        super().__init__()
        self.config = encoder.config
        self.features = list(features)
        pooled_states = range(len(features), len(features) + self.config.hidden_size)
        self.student = Student(encoder, layers, features)
        # Topic is judged on features alone, so that it cannot learn the topics of the training lessons.
        self.on_topic = Head([*map(features.index, TOPIC_FEATURES)], 1)
        self.coherent = Head([*map(features.index, COHERENCE_FEATURES), *pooled_states], 1)

    def forward(self, states: Tensor, marks: Tensor, features: Tensor) -> dict[str, Tensor]:
        row = torch.cat([features, states.mean(1)], 1)
        scores = self.student(features, states, marks)
        return {"prediction": torch.cat([scores, self.on_topic(row).sigmoid(), self.coherent(row).sigmoid()], 1)}


class Tagger(nn.Module):
    """Tells nouns and their modifiers from other words, for key phrases."""

    def __init__(self, config: PretrainedConfig) -> None:
        super().__init__()
        self.config = config
        self.head = Head(range(config.hidden_size), len(WordClass))

    def forward(self, states: Tensor) -> dict[str, Tensor]:
        return {"classes": self.head(states)}
