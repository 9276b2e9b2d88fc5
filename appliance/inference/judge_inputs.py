"""Texts and statements as the judge's network takes them. Training and the box both lay them out here."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from appliance.inference.encoder import load_tokenizer
from appliance.inference.session import Array
from appliance.text.notation import typed_form

START, END = 1, 2  # DeBERTa's [CLS] and [SEP]
TEXT_TOKENS, QUESTION_TOKENS, STATEMENT_TOKENS = 160, 40, 96  # a longer text is read in pieces
ROW_TOKENS = 160  # sequences share a pass up to here, past which attention costs more than a call saves
STATEMENT_START = 32  # the network learnt to find a statement some way after [CLS], where a text would have ended

Tokens = tuple[int, ...]


class Pair(NamedTuple):
    statement: Tokens
    texts: tuple[Tokens, ...]


class JudgeTokenizer:
    def __init__(self, file: Path) -> None:
        self._tokenizer = load_tokenizer(file)

    def pair(self, statement: str, texts: Iterable[str], question: str = "") -> Pair:
        """The end of the question is read with each text, for an answer's pronouns and what it leaves unsaid."""
        asked = (*self._ids(question)[-QUESTION_TOKENS:], END) if question else ()
        pieces = (
            (START, *asked, *ids[at : at + TEXT_TOKENS], END)
            for ids in map(self._ids, texts)
            for at in range(0, max(len(ids), 1), TEXT_TOKENS)
        )
        return Pair((START, END, *self._ids(statement)[:STATEMENT_TOKENS], END), tuple(pieces))

    def joined(self, statement: str, text: str) -> Tokens:
        return (START, *self._ids(text)[: 2 * TEXT_TOKENS], END, *self._ids(statement)[:STATEMENT_TOKENS], END)

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(typed_form(text), add_special_tokens=False).ids)


def fill_rows(sequences: Sequence[Tokens]) -> Iterator[slice]:
    """Runs of sequences that fit in one pass."""
    first = used = 0
    for place, sequence in enumerate(sequences):
        if used and used + len(sequence) > ROW_TOKENS:
            yield slice(first, place)
            first, used = place, 0
        used += len(sequence)
    if used:
        yield slice(first, len(sequences))


def text_inputs(texts: Sequence[Tokens]) -> dict[str, Array]:
    inputs = _row(texts, [np.arange(len(text)) for text in texts])
    return inputs | {"visible": np.zeros((len(inputs["input_ids"]), 1), dtype=bool)}


def statement_inputs(pairs: Sequence[Pair]) -> tuple[dict[str, Array], list[Tokens]]:
    """With the texts whose memories the pass needs, in order. Each statement sees only its own texts."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair.texts))
    statements = [pair.statement for pair in pairs]
    inputs = _row(statements, [np.r_[0, np.arange(len(one) - 1) + STATEMENT_START] for one in statements])
    sees = np.array([[text in pair.texts for text in texts] for pair in pairs])
    return inputs | {"visible": sees.repeat([len(text) for text in texts], axis=1)[inputs["owners"]]}, texts


def _row(sequences: Sequence[Tokens], positions: Sequence[Array]) -> dict[str, Array]:
    lengths = [len(sequence) for sequence in sequences]
    return {
        "input_ids": np.concatenate(sequences),
        "positions": np.concatenate(positions),
        "owners": np.repeat(np.arange(len(sequences)), lengths),
        "firsts": np.cumsum([0, *lengths[:-1]]),
    }
