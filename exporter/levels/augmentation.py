"""Contextual augmentation: a masked language model puts other likely words in some words' places."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForMaskedLM

from appliance.cli.output import with_progress
from exporter.levels.network import fast_arithmetic, fetching, load_tokenizer

MASKED_SHARE = 0.2  # of an answer's words; each copy changes about half of those
CANDIDATES = 5
_BATCH = 16
_WORD = re.compile(r"(?<![\w'])[a-z]{2,}(?![\w'])")
_KEPT = frozenset(("no", "not", "never", "without", "cannot"))  # changing these would change the mark


def augment(texts: Sequence[str], name: str, copies: int, seed: int) -> list[list[str]]:
    """So many copies of each text. One pass of the model over a text serves for all of them."""
    tokenizer = load_tokenizer(name)
    with fetching(name):
        model = AutoModelForMaskedLM.from_pretrained(name, attn_implementation="eager")
    chance = np.random.default_rng(seed)
    order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
    made: list[list[str]] = [[] for _ in texts]
    for start in with_progress(range(0, len(order), _BATCH), "Rewording the answers"):
        batch = order[start : start + _BATCH]
        for index, options in zip(batch, _options([texts[i] for i in batch], model, tokenizer, chance), strict=True):
            made[index] = [_reword(texts[index], options, chance) for _ in range(copies)]
    return made


def _options(
    texts: list[str], model: Any, tokenizer: Any, chance: np.random.Generator
) -> list[dict[tuple[int, int], list[str]]]:
    """For each text, the words that could stand in some of its spans."""
    longest = model.config.max_position_embeddings - 2
    inputs = tokenizer(
        texts, padding=True, truncation=True, max_length=longest, return_offsets_mapping=True, return_tensors="pt"
    )
    spans = [[(start, end) for start, end in row] for row in inputs.pop("offset_mapping").tolist()]
    masked = torch.zeros_like(inputs["input_ids"], dtype=torch.bool)
    for row, text in enumerate(texts):
        words = {match.span() for match in _WORD.finditer(text) if match[0] not in _KEPT}
        if whole := [place for place, span in enumerate(spans[row]) if span in words]:
            masked[row, chance.choice(whole, int(np.ceil(MASKED_SHARE * len(whole))), replace=False)] = True
    inputs["input_ids"][masked] = tokenizer.mask_token_id
    # The output layer is as costly as three others, so it reads only the masked tokens.
    only_masked = model.get_output_embeddings().register_forward_pre_hook(lambda _, states: (states[0][masked],))
    with only_masked, torch.no_grad(), fast_arithmetic():
        likeliest = model(**inputs).logits.topk(3 * CANDIDATES).indices.tolist()
    options: list[dict[tuple[int, int], list[str]]] = [{} for _ in texts]
    for (row, place), token_ids in zip(masked.nonzero().tolist(), likeliest, strict=True):
        start, end = spans[row][place]
        guesses = (tokenizer.decode(token_id).strip() for token_id in token_ids)
        others = [word for word in guesses if _WORD.fullmatch(word) and word not in {*_KEPT, texts[row][start:end]}]
        if others:
            options[row][start, end] = others[:CANDIDATES]
    return options


def _reword(text: str, options: dict[tuple[int, int], list[str]], chance: np.random.Generator) -> str:
    spans = list(options)
    for start, end in sorted((spans[n] for n in chance.permutation(len(spans))[: -(-len(spans) // 2)]), reverse=True):
        text = text[:start] + str(chance.choice(options[start, end])) + text[end:]
    return text
