"""A Longformer to start from: a checkpoint of one, or a BERT or RoBERTa made into one as the original was."""

from typing import Any

import torch
from transformers import AutoModel, LongformerConfig, LongformerModel

from appliance.errors import PrecisError
from appliance.inference.longformer import MOST_TOKENS
from exporter.longformer.settings import LongformerSettings

_POSITIONS = "embeddings.position_embeddings.weight"
_KEPT = (
    "vocab_size",
    "hidden_size",
    "num_attention_heads",
    "intermediate_size",
    "hidden_act",
    "type_vocab_size",
    "layer_norm_eps",
    "pad_token_id",
)


def load_longformer(settings: LongformerSettings) -> LongformerModel:
    try:
        start: Any = AutoModel.from_pretrained(settings.model)
    except (OSError, ValueError) as error:
        raise PrecisError(f"The model {settings.model} cannot be loaded: {error}") from error
    kind = start.config.model_type
    if kind not in ("longformer", "bert", "roberta"):
        raise PrecisError(f"{settings.model} is of type {kind}. Name a Longformer, a BERT or a RoBERTa.")
    layers = min(settings.layers, start.config.num_hidden_layers)
    first = start.config.pad_token_id + 1  # a Longformer, like RoBERTa, numbers its positions from here
    config = LongformerConfig(
        start.config.attention_window[:layers] if kind == "longformer" else settings.window,
        num_hidden_layers=layers,
        max_position_embeddings=first + MOST_TOKENS,
        hidden_dropout_prob=settings.dropout,
        attention_probs_dropout_prob=settings.dropout,
        **{name: getattr(start.config, name) for name in _KEPT},
    )
    weights = start.state_dict()
    learnt = weights[_POSITIONS][0 if kind == "bert" else first :]
    weights[_POSITIONS] = learnt[(torch.arange(first + MOST_TOKENS) - first) % len(learnt)]
    longformer = LongformerModel(config, add_pooling_layer=False)  # type: ignore[no-untyped-call]
    # The global projections start as copies of the local ones, unless the checkpoint has its own.
    names = {name: name if name in weights else name.replace("_global", "") for name in longformer.state_dict()}
    longformer.load_state_dict({name: weights[source] for name, source in names.items()})
    return longformer
