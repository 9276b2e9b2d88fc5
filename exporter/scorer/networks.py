"""The PyTorch side of a pack's three graphs."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, PretrainedConfig

from appliance.summary.keyphrases.candidates import WordClass
from appliance.summary.scoring.features import IN_LESSON_COLUMN, TOKEN_FEATURES

# These tell spoiled summaries from genuine ones. The scorer must not see them: it would learn to tell its few
# sources apart.
FORM_CLUES = ("variety", "content_share", "repeated_share", "repeated_8_share")
TOPIC_CLUES = (
    "lesson_sentences",
    "lesson_cohesion",
    "lesson_novelty",
    "lesson_people",
    "rare_foreign_share",
    "foreign_pair_share",
    "familiarity",
    "surplus",
    "alignment",
    "median_closeness",
    "passage_closeness",
    "spanned",
    "centre_spanned",
    "focus",
)
GATE_ONLY = (*FORM_CLUES, *TOPIC_CLUES)
COHERENCE_FEATURES = (
    *FORM_CLUES,
    "words",
    "sentences",
    "longest_sentence",
    "closeness",
    "shared_rarity",
    "copied_2_share",
    "copied_3_share",
)

# The scorer's kernel, chosen on the development rows. Each part's weight sets how far the ridge shrinks it.
WAVES = 500
KERNEL_SHARPNESS = 0.3
FEATURE_WEIGHT, WORDS_WEIGHT = 0.03, 0.08


class SentenceEncoder(nn.Module):
    """A pretrained encoder, never trained here. The other networks read the states of one of its layers."""

    def __init__(self, name: str, shared_layers: int) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(name, attn_implementation="eager")
        self.config = self.bert.config
        self.shared_layers = shared_layers

    def forward(self, input_ids: Tensor, position_ids: Tensor, attention_mask: Tensor) -> dict[str, Tensor]:
        read = self.bert(
            input_ids, attention_mask, torch.zeros_like(input_ids), position_ids, output_hidden_states=True
        )
        return {"outputs": read.last_hidden_state, "states": read.hidden_states[self.shared_layers]}


def pool(states: Tensor, marks: Tensor, features: Tensor) -> Tensor:
    """A summary as one row: its features, the mean of its tokens, and the mean of those that the lesson lacks."""
    own = 1 - marks[..., IN_LESSON_COLUMN, None]
    return torch.cat([features, states.mean(1), (torch.cat([states, marks], 2) * own).sum(1) / (own.sum(1) + 3)], 1)


class Standardised(nn.Module):
    """Some columns of its input, as z-scores."""

    columns: Tensor
    mean: Tensor
    scale: Tensor

    def __init__(self, columns: Sequence[int]) -> None:
        super().__init__()
        self.register_buffer("columns", torch.tensor(columns))
        self.register_buffer("mean", torch.zeros(len(columns)))
        self.register_buffer("scale", torch.ones(len(columns)))

    def fit(self, rows: Tensor) -> None:
        self.mean, self.scale = rows[:, self.columns].mean(0), rows[:, self.columns].std(0) + 1e-3

    def forward(self, rows: Tensor) -> Tensor:
        return ((rows[:, self.columns] - self.mean) / self.scale).clamp(-5, 5)


class Head(nn.Module):
    """A small network over some columns of its input."""

    def __init__(self, columns: Sequence[int], outputs: int) -> None:
        super().__init__()
        self.read = Standardised(columns)
        self.mix = nn.Sequential(nn.Linear(len(columns), 64), nn.GELU(), nn.Linear(64, outputs))

    def forward(self, rows: Tensor) -> Tensor:
        outputs: Tensor = self.mix(self.read(rows))
        return outputs


class Regression(nn.Module):
    """Kernel ridge regression: a Gaussian kernel on the features, as random waves, and a linear one on the words.

    It reads only the words that the lesson lacks. The lesson's own would teach it the topic, and not the writing.
    """

    frequencies: Tensor

    def __init__(self, features: Sequence[str], width: int) -> None:
        super().__init__()
        columns = [place for place, name in enumerate(features) if name not in GATE_ONLY]
        self.read, self.words = Standardised(columns), width + TOKEN_FEATURES
        spread = (2 * KERNEL_SHARPNESS / len(columns)) ** 0.5
        self.register_buffer("frequencies", spread * torch.randn(len(columns), WAVES))
        self.scores = nn.Linear(2 * WAVES + len(columns) + self.words, 2)

    def expand(self, rows: Tensor) -> Tensor:
        features = self.read(rows)
        phases = features @ self.frequencies
        waves = torch.cat([phases.cos(), phases.sin()], 1) / WAVES**0.5
        return torch.cat([waves, features * FEATURE_WEIGHT, rows[:, -self.words :] * WORDS_WEIGHT], 1)

    def forward(self, rows: Tensor) -> Tensor:
        scores: Tensor = self.scores(self.expand(rows))
        return scores


class ScorerNetwork(nn.Module):
    """The regression and the relevance check's two heads, trained apart: a shared network scores less accurately."""

    def __init__(self, config: PretrainedConfig, features: Sequence[str]) -> None:
        super().__init__()
        self.config = config
        self.features = list(features)
        mean_states = range(len(features), len(features) + config.hidden_size)
        self.regression = Regression(features, config.hidden_size)
        # Topic is judged on features alone, so that it cannot learn the topics of the training lessons.
        self.on_topic = Head([place for place, name in enumerate(features) if name not in FORM_CLUES], 1)
        self.coherent = Head([*map(features.index, COHERENCE_FEATURES), *mean_states], 1)

    def forward(self, states: Tensor, marks: Tensor, features: Tensor) -> dict[str, Tensor]:
        row = pool(states, marks, features)
        relevance = torch.cat([self.on_topic(row), self.coherent(row)], 1).sigmoid()
        return {"prediction": torch.cat([self.regression(row), relevance], 1)}


class Tagger(nn.Module):
    """For key phrases: tells nouns and their modifiers from other words, and sees where a term is introduced."""

    def __init__(self, config: PretrainedConfig) -> None:
        super().__init__()
        self.config = config
        self.classes = Head(range(config.hidden_size), len(WordClass))
        self.termness = Head(range(config.hidden_size), 1)

    def forward(self, states: Tensor) -> dict[str, Tensor]:
        return {"classes": self.classes(states), "termness": self.termness(states)}
