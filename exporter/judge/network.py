"""DeBERTa in two parts: a reader of single sentences, and a comparer of a text with a statement."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

REACH = 64  # tokens further apart than this count as this far


class Layer(nn.Module):
    def __init__(self, layer: Any, distances: Tensor) -> None:
        super().__init__()
        attention = layer.attention.self
        self.head_size = attention.attention_head_size
        self.query, self.key, self.value = attention.query_proj, attention.key_proj, attention.value_proj
        self.attended, self.intermediate, self.output = layer.attention.output, layer.intermediate, layer.output
        # Position terms do not depend on the text, so they are worked out once.
        self.distance_keys = nn.Buffer(self._by_head(self.key(distances[None]))[0].detach().contiguous())
        self.distance_queries = nn.Buffer(self._by_head(self.query(distances[None]))[0].detach().contiguous())

    def forward(self, states: Tensor, apart: Tensor, padding: Tensor | None = None, first: bool = False) -> Tensor:
        """With `first`, it works out only the state of [CLS]."""
        keys, values = self._by_head(self.key(states)), self._by_head(self.value(states))
        if first:
            states, apart = states[:, :1], apart[:, :, :1]
        scale = (3 * self.head_size) ** -0.5
        queries = self._by_head(self.query(states) * scale)
        keys = keys.transpose(2, 3)
        to_distance = (queries @ self.distance_keys.transpose(1, 2)).gather(3, apart)
        from_distance = ((self.distance_queries * scale) @ keys).gather(2, apart)
        scores = queries @ keys + to_distance + from_distance
        mixed = (scores if padding is None else scores + padding).softmax(3) @ values
        states = self.attended(mixed.transpose(1, 2).flatten(2), states)
        return self.output(self.intermediate(states), states)  # type: ignore[no-any-return]

    def keep(self, neurons: Tensor) -> None:
        """Of the feed-forward part."""
        up, down = self.intermediate.dense, self.output.dense
        up.weight, up.bias = nn.Parameter(up.weight[neurons]), nn.Parameter(up.bias[neurons])
        down.weight = nn.Parameter(down.weight[:, neurons])

    def _by_head(self, vectors: Tensor) -> Tensor:
        return vectors.reshape(*vectors.shape[:2], -1, self.head_size).transpose(1, 2)


class Reader(nn.Module):
    def __init__(self, pretrained: Any, kept_tokens: Sequence[int], layers: Sequence[Layer]) -> None:
        super().__init__()
        self.config, embeddings = pretrained.config, pretrained.deberta.embeddings
        self.word_embeddings = nn.Embedding.from_pretrained(embeddings.word_embeddings.weight[list(kept_tokens)])  # type: ignore[no-untyped-call]
        self.norm, self.layers = embeddings.LayerNorm, nn.ModuleList(layers)

    def forward(self, input_ids: Tensor) -> Tensor:
        """At half precision, as the box keeps them."""
        states = self.norm(self.word_embeddings(input_ids))
        apart = _distances(states, self.config.num_attention_heads)
        for layer in self.layers:
            states = layer(states, apart)
        return states.half()  # type: ignore[no-any-return]


class Comparer(nn.Module):
    """Its outputs are in the order of `appliance.inference.judge.Finding`."""

    def __init__(self, pretrained: Any, layers: Sequence[Layer]) -> None:
        super().__init__()
        self.config, self.layers, self.pooler = pretrained.config, nn.ModuleList(layers), pretrained.pooler.dense
        order = [self.config.label2id[name] for name in ("entailment", "contradiction", "neutral")]
        self.head = nn.Linear(self.config.hidden_size, 3)
        self.head.load_state_dict({name: value[order] for name, value in pretrained.classifier.state_dict().items()})
        self.kinds = nn.Linear(self.config.hidden_size, 2)

    def forward(self, states: Tensor, padding: Tensor | None = None) -> Tensor:
        states, apart = states.float(), _distances(states, self.config.num_attention_heads)
        for layer in self.layers:
            states = layer(states, apart, padding, layer is self.layers[-1])
        return torch.cat([self.head(nn.functional.gelu(self.pooler(states[:, 0]))), self.kinds(states[:, 0])], 1)


class JudgeNetwork(nn.Module):
    def __init__(self, pretrained: Any, kept_tokens: Sequence[int], reader_layers: int) -> None:
        super().__init__()
        encoder, middle = pretrained.deberta.encoder, pretrained.config.position_buckets
        distances = encoder.get_rel_embedding()[middle - REACH : middle + REACH]
        layers = [Layer(layer, distances) for layer in encoder.layer]
        self.upper_layers = layers[reader_layers:]
        self.reader = Reader(pretrained, kept_tokens, layers[:reader_layers])
        self.comparer = Comparer(pretrained, self.upper_layers)
        self.eval()  # dropout would cost two fifths of a step

    def restore(self, weights: Mapping[str, Tensor]) -> None:
        """They may be those of a pruned network."""
        for depth, layer in enumerate(self.upper_layers):
            layer.keep(torch.arange(len(weights[f"comparer.layers.{depth}.intermediate.dense.bias"])))
        self.load_state_dict(weights)


def _distances(states: Tensor, heads: int) -> Tensor:
    places = torch.arange(states.shape[1])
    return (places[:, None] - places + REACH).clamp(0, 2 * REACH - 1).expand(states.shape[0], heads, -1, -1)
