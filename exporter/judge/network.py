"""DeBERTa in parts: a reader of single sentences, a comparer of a text with a statement, and its quick copy."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn

REACH = 64  # tokens further apart than this count as this far
KeysAndValues = tuple[Tensor, Tensor]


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

    def forward(
        self,
        states: Tensor,
        apart: Tensor,
        padding: Tensor | None = None,
        first: bool = False,
        text: Tensor | None = None,
    ) -> tuple[Tensor, KeysAndValues]:
        """With `first`, it works out only the state of [CLS]. `text` has more keys and values to attend to."""
        keys, values = self._by_head(self.key(states)), self._by_head(self.value(states))
        if first:
            states, apart = states[:, :1], apart[:, :, :1]
        scale = (3 * self.head_size) ** -0.5
        queries = self._by_head(self.query(states) * scale)
        to_distance = (queries @ self.distance_keys.transpose(1, 2)).gather(3, apart)
        from_distance = ((self.distance_queries * scale) @ keys.transpose(2, 3)).gather(2, apart)
        scores, attended = queries @ keys.transpose(2, 3) + to_distance + from_distance, values
        if text is not None:
            text_keys, text_values = text[0].float(), text[1].float()
            to_text = (queries + self.text_query * scale) @ text_keys.transpose(2, 3) + queries @ self.text_key
            scores, attended = torch.cat([scores, to_text], 3), torch.cat([values, text_values], 2)
        mixed = (scores if padding is None else scores + padding).softmax(3) @ attended
        states = self.attended(mixed.transpose(1, 2).flatten(2), states)
        return self.output(self.intermediate(states), states), (keys, values)

    def place_text(self) -> None:
        """All of a `text` stands at one distance, so that the order of its sentences does not matter."""
        self.text_query = nn.Parameter(self.distance_queries[:, REACH + REACH // 2, None].clone())
        self.text_key = nn.Parameter(self.distance_keys[:, REACH + REACH // 2, :, None].clone())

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
            states, _ = layer(states, apart)
        return states.half()  # type: ignore[no-any-return]


class Comparer(nn.Module):
    """Its outputs are in the order of `appliance.inference.judge.Finding`."""

    def __init__(self, pretrained: Any, layers: Sequence[Layer]) -> None:
        super().__init__()
        self.config, self.layers, self.pooler = pretrained.config, nn.ModuleList(layers), pretrained.pooler.dense
        self.each_layer = list(layers)  # with their type
        order = [self.config.label2id[name] for name in ("entailment", "contradiction", "neutral")]
        self.head = nn.Linear(self.config.hidden_size, 3)
        self.head.load_state_dict({name: value[order] for name, value in pretrained.classifier.state_dict().items()})
        self.kinds = nn.Linear(self.config.hidden_size, 2)

    def forward(self, states: Tensor, padding: Tensor | None = None) -> Tensor:
        return self.compare(states, padding)[0]

    def compare(
        self, states: Tensor, padding: Tensor | None = None, memory: Tensor | None = None
    ) -> tuple[Tensor, list[KeysAndValues]]:
        """With each layer's keys and values."""
        states, apart, made = states.float(), _distances(states, self.config.num_attention_heads), []
        for depth, layer in enumerate(self.layers):
            text = None if memory is None else memory[depth]
            states, keys_and_values = layer(states, apart, padding, layer is self.layers[-1], text)
            made.append(keys_and_values)
        outputs = [self.head(nn.functional.gelu(self.pooler(states[:, 0]))), self.kinds(states[:, 0])]
        return torch.cat(outputs, 1), made


class Memoriser(nn.Module):
    """The comparer of a judge that has a screen. It also gives its *memory*: the keys and values of every layer."""

    def __init__(self, comparer: Comparer) -> None:
        super().__init__()
        self.config, self.comparer = comparer.config, comparer

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        findings, made = self.comparer.compare(states)
        return findings, torch.stack([torch.stack(both) for both in made]).half()


class Screen(nn.Module):
    """A copy of the comparer that works out only the statement's tokens. Of the text it has the comparer's memory."""

    def __init__(self, comparer: Comparer) -> None:
        super().__init__()
        self.config, self.comparer = comparer.config, deepcopy(comparer)
        for layer in self.comparer.each_layer:
            layer.place_text()

    def forward(self, states: Tensor, memory: Tensor) -> Tensor:
        return self.comparer.compare(states, None, memory)[0]


class JudgeNetwork(nn.Module):
    def __init__(self, pretrained: Any, kept_tokens: Sequence[int], reader_layers: int) -> None:
        super().__init__()
        encoder, middle = pretrained.deberta.encoder, pretrained.config.position_buckets
        distances = encoder.get_rel_embedding()[middle - REACH : middle + REACH]
        layers = [Layer(layer, distances) for layer in encoder.layer]
        self.reader = Reader(pretrained, kept_tokens, layers[:reader_layers])
        self.comparer = Comparer(pretrained, layers[reader_layers:])
        self.eval()  # dropout would cost two fifths of a step


def restore(network: JudgeNetwork | Screen, weights: Mapping[str, Tensor]) -> None:
    """They may be those of a pruned network."""
    for depth, layer in enumerate(network.comparer.each_layer):
        layer.keep(torch.arange(len(weights[f"comparer.layers.{depth}.intermediate.dense.bias"])))
    network.load_state_dict(weights)


def _distances(states: Tensor, heads: int) -> Tensor:
    places = torch.arange(states.shape[1])
    return (places[:, None] - places + REACH).clamp(0, 2 * REACH - 1).expand(states.shape[0], heads, -1, -1)
