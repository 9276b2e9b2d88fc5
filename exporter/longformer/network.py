"""A Longformer's weights, run with no branch on length, so that one traced graph is right at every length.

The library's attention looks for global tokens anywhere, and tracing freezes what it finds. Here they are always the
summary, which comes first and is a tensor of its own.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, pad
from transformers.models.longformer.modeling_longformer import LongformerLayer, LongformerSelfAttention

from appliance.inference.token_marks import MARKS, TERM_COLUMN
from exporter.longformer.pooling import Pooling

_HIDDEN = -1e4  # added to an attention score, it leaves no weight


class LongformerScorer(nn.Module):
    """Content and Wording, from the summary's tokens, each with an embedding of how it stands to the lesson."""

    def __init__(self, longformer: Any, *, reads_lesson: bool = True, hides_terms: bool = False) -> None:
        """A LongformerModel, whose parts the library leaves untyped."""
        super().__init__()
        self.longformer, self.config = longformer, longformer.config
        self.inputs = ("summary_ids", "marks", "lesson_ids") if reads_lesson else ("summary_ids", "marks")
        self.hides_terms = hides_terms
        self.marks = nn.Linear(MARKS, self.config.hidden_size, bias=False)
        nn.init.normal_(self.marks.weight, std=0.02)
        self.pool = Pooling(self.config.hidden_size)
        # Few sources would teach the embeddings their topics, and only the lesson's tokens attend locally.
        longformer.embeddings.word_embeddings.requires_grad_(False)
        longformer.embeddings.position_embeddings.requires_grad_(reads_lesson)
        for layer in longformer.encoder.layer[-1 if reads_lesson else 0 :]:
            for unused in (layer.attention.self.query, layer.attention.self.key, layer.attention.self.value):
                unused.requires_grad_(False)

    def forward(self, summary_ids: Tensor, marks: Tensor, lesson_ids: Tensor | None = None) -> dict[str, Tensor]:
        """In a batch, each is padded at its end."""
        config, in_summary = self.config, summary_ids.shape[1]
        input_ids, types = summary_ids, torch.zeros_like(summary_ids)
        if lesson_ids is not None:
            block = max(config.attention_window) // 2
            lesson_ids = pad(lesson_ids, (0, block - 1 - (lesson_ids.shape[1] - 1) % block), value=config.pad_token_id)
            input_ids = torch.cat([summary_ids, lesson_ids], 1)
            types = torch.cat([types, torch.full_like(lesson_ids, config.type_vocab_size - 1)], 1)
        # The embeddings number the positions past any padding.
        hidden: Tensor = self.longformer.embeddings(input_ids, types, inputs_embeds=self.embed(input_ids, marks))
        hiding = input_ids.eq(config.pad_token_id) * _HIDDEN
        for layer in self.longformer.encoder.layer:
            read = _globally(layer.attention.self, hidden, hiding, in_summary)
            if lesson_ids is None or layer is self.longformer.encoder.layer[-1]:
                hidden = _finish(layer, read, hidden[:, :in_summary])
            else:
                locally = _locally(layer.attention.self, hidden, hiding, in_summary)
                hidden = _finish(layer, torch.cat([read, locally], 2), hidden)
        return {"scores": self.pool(hidden, marks, summary_ids.ne(config.pad_token_id))}

    def embed(self, input_ids: Tensor, marks: Tensor) -> Tensor:
        marks = pad(marks, (0, 0, 0, input_ids.shape[1] - marks.shape[1]))
        words = self.longformer.embeddings.word_embeddings(input_ids)
        if self.hides_terms:
            words = words * (1 - marks[..., TERM_COLUMN, None])
        embedded: Tensor = words + self.marks(marks)
        return embedded


def _finish(layer: LongformerLayer, read: Tensor, hidden: Tensor) -> Tensor:
    mixed = layer.attention.output(read.transpose(1, 2).flatten(2), hidden)
    states: Tensor = layer.output(layer.intermediate(mixed), mixed)
    return states


def _globally(attention: LongformerSelfAttention, hidden: Tensor, hiding: Tensor, in_summary: int) -> Tensor:
    """Each token of the summary attends to every token."""
    query = _by_head(attention, attention.query_global(hidden[:, :in_summary]) * attention.head_dim**-0.5)
    key, value = (_by_head(attention, project(hidden)) for project in (attention.key_global, attention.value_global))
    return _weights(attention, query @ key.transpose(2, 3) + hiding[:, None, None].to(query.dtype)) @ value


def _locally(attention: LongformerSelfAttention, hidden: Tensor, hiding: Tensor, in_summary: int) -> Tensor:
    """Each token of the lesson attends to the summary, and to the lesson's tokens within the window."""
    reach = attention.one_sided_attn_window_size
    query = _by_head(attention, attention.query(hidden[:, in_summary:]) * attention.head_dim**-0.5)
    key, value = (_by_head(attention, project(hidden)) for project in (attention.key, attention.value))
    hiding = hiding[:, None, :, None].to(query.dtype)
    beyond = ((torch.arange(3 * reach) - reach - torch.arange(reach)[:, None]).abs() > reach).to(query) * _HIDDEN
    near = _blocks(query, reach) @ _neighbours(key[:, :, in_summary:], reach, 0.0).transpose(3, 4)
    near = near + (beyond + _neighbours(hiding[:, :, in_summary:], reach, _HIDDEN).transpose(3, 4))
    far = query @ key[:, :, :in_summary].transpose(2, 3) + hiding[:, :, :in_summary].transpose(2, 3)
    weights = _weights(attention, torch.cat([near.flatten(2, 3), far], 3))
    from_lesson = _blocks(weights[..., : 3 * reach], reach) @ _neighbours(value[:, :, in_summary:], reach, 0.0)
    return from_lesson.flatten(2, 3) + weights[..., 3 * reach :] @ value[:, :, :in_summary]


def _by_head(attention: LongformerSelfAttention, states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], -1, attention.num_heads, attention.head_dim).transpose(1, 2)


def _blocks(rows: Tensor, size: int) -> Tensor:
    return rows.reshape(rows.shape[0], rows.shape[1], -1, size, rows.shape[3])


def _neighbours(rows: Tensor, size: int, outside: float) -> Tensor:
    """For each block of rows: the block before, itself, and the block after."""
    blocks = _blocks(pad(rows, (0, 0, size, size), value=outside), size)
    return torch.cat([blocks[:, :, :-2], blocks[:, :, 1:-1], blocks[:, :, 2:]], 3)


def _weights(attention: LongformerSelfAttention, scores: Tensor) -> Tensor:
    return dropout(scores.softmax(-1), attention.dropout, attention.training)
