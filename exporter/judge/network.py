"""DeBERTa with attention that runs one way: statements read a text, and the text does not read them.

So a text is read once, into a memory of keys and values, and any number of statements are then weighed against it.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

REACH = 64  # tokens further apart than this count as this far
APART_LAYERS = 3  # the lowest layers make no use of the other sequence, so they stay as they are and keep no memory
# All of a text counts as so far before a statement's words, and after its [CLS]. Its order is in its states.
TEXT_DISTANCES = (50, -30)
_HIDDEN = -1e4


class Layer(nn.Module):
    def __init__(self, layer: Any, distances: Tensor) -> None:
        super().__init__()
        attention = layer.attention.self
        self.heads = attention.num_attention_heads
        self.query, self.key, self.value = attention.query_proj, attention.key_proj, attention.value_proj
        self.attended, self.intermediate, self.output = layer.attention.output, layer.intermediate, layer.output
        self.scale = (3 * attention.attention_head_size) ** -0.5
        # Position terms do not depend on the text, so they are worked out once.
        self.distance_keys = nn.Buffer(self._by_head(self.key(distances)).detach().contiguous())
        self.distance_queries = nn.Buffer(self._by_head(self.query(distances)).detach().contiguous())

    def forward(self, states: Tensor, row: dict[str, Tensor], text: Sequence[Tensor], firsts: Tensor | None) -> Any:
        """The new states, of the `firsts` alone if given, and the keys and values that a text leaves."""

        def asking(tokens: Tensor, axis: int = 0) -> Tensor:
            return tokens if firsts is None else tokens.index_select(axis, firsts)

        keys, values = self._by_head(self.key(states)), self._by_head(self.value(states))
        states = asking(states)
        queries = self._by_head(self.query(states) * self.scale)
        to_distance = queries @ self.distance_keys.transpose(1, 2)
        from_distance = (self.distance_queries * self.scale) @ keys.transpose(1, 2)
        apart = asking(row["apart"], 1)
        scores = queries @ keys.transpose(1, 2) + to_distance.gather(2, apart) + from_distance.gather(1, apart)
        scores = scores + asking(row["own"])
        if text:
            far = asking(row["far"])
            shifted = queries + (self.distance_queries * self.scale).index_select(1, far)
            nearness = to_distance.gather(2, far[None, :, None].expand(self.heads, -1, -1))
            across = shifted @ text[0].transpose(1, 2) + asking(row["seen"])
            mixed = torch.cat([scores - nearness, across], 2).softmax(2) @ torch.cat([values, text[1]], 1)
        else:
            mixed = scores.softmax(2) @ values
        states = self.attended(mixed.transpose(0, 1).flatten(1), states)
        return self.output(self.intermediate(states), states), (keys, values)

    def _by_head(self, vectors: Tensor) -> Tensor:
        return vectors.reshape(-1, self.heads, self.key.out_features // self.heads).transpose(0, 1)


class JudgeNetwork(nn.Module):
    """Its outputs for each statement are in the order of `appliance.inference.judge.Finding`."""

    def __init__(self, pretrained: Any, kept_tokens: Sequence[int]) -> None:
        super().__init__()
        self.config = pretrained.config
        embeddings, encoder = pretrained.deberta.embeddings, pretrained.deberta.encoder
        self.word_embeddings = nn.Embedding.from_pretrained(embeddings.word_embeddings.weight[list(kept_tokens)])  # type: ignore[no-untyped-call]
        self.norm = embeddings.LayerNorm
        middle = self.config.position_buckets
        distances = encoder.get_rel_embedding()[middle - REACH : middle + REACH]
        self.layers = nn.ModuleList(Layer(layer, distances) for layer in encoder.layer)
        self.pooler = pretrained.pooler.dense
        order = [self.config.label2id[name] for name in ("entailment", "contradiction", "neutral")]
        self.head = nn.Linear(self.config.hidden_size, 3)
        self.head.load_state_dict({name: value[order] for name, value in pretrained.classifier.state_dict().items()})
        self.kinds = nn.Linear(self.config.hidden_size, 2)
        heads = self.config.num_attention_heads
        self.memory_shape = (2 * (len(self.layers) - APART_LAYERS), heads, 1, self.config.hidden_size // heads)
        for module in (self.norm, *self.layers[:APART_LAYERS]):
            module.requires_grad_(False)
        self.eval()  # dropout would cost two fifths of a step

    def forward(
        self, input_ids: Tensor, positions: Tensor, owners: Tensor, firsts: Tensor, visible: Tensor, memory: Tensor
    ) -> tuple[Tensor, Tensor]:
        """As the box runs it, with memories at half precision."""
        texts = [part[0].float() for part in torch.split(memory, 1)]
        findings, left = self.read(input_ids, positions, owners, firsts, visible, texts)
        return findings, torch.stack([part.half() for part in left])

    def read(
        self,
        input_ids: Tensor,
        positions: Tensor,
        owners: Tensor,
        firsts: Tensor,
        visible: Tensor,
        memory: Sequence[Tensor],
    ) -> tuple[Tensor, list[Tensor]]:
        """The findings, and the memory that these tokens leave: each upper layer's keys, then its values."""
        apart = (positions[:, None] - positions + REACH).clamp(0, 2 * REACH - 1)
        row = {
            "apart": apart.expand(self.config.num_attention_heads, -1, -1),
            "own": (owners[:, None] != owners).float() * _HIDDEN,
            "seen": (~visible).float() * _HIDDEN,
            "far": torch.where(positions > 0, *TEXT_DISTANCES) + REACH,
        }
        states = self.norm(self.word_embeddings(input_ids))
        left: list[Tensor] = []
        for depth, layer in enumerate(self.layers, -APART_LAYERS):
            text = memory[2 * depth : 2 * depth + 2] if depth >= 0 else ()
            states, kept = layer(states, row, text, firsts if layer is self.layers[-1] else None)
            left += kept if depth >= 0 else ()
        return torch.cat([self.head(nn.functional.gelu(self.pooler(states))), self.kinds(states)], 1), left
