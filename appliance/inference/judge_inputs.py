"""A text and a statement as the judge's upper layers take them. Training and the box both lay them out here."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from appliance.inference.encoder import load_tokenizer
from appliance.inference.session import Array, Network
from appliance.text.notation import typed_form

START, END = 1, 2  # DeBERTa's [CLS] and [SEP]
QUESTION_TOKENS, TEXT_TOKENS, STATEMENT_TOKENS = 32, 320, 96
PIECE_TOKENS = 96  # a longer sentence is read in pieces
_RECENT_SENTENCES = 32  # the pairs of one summary or answer share most of theirs

Piece = tuple[int, ...]  # what the lower layers read at once
Layout = tuple[tuple[Piece, ...], ...]  # the question if there is one, the text and the statement


class Pair(NamedTuple):
    statement: str
    sentences: Sequence[str]  # of the text
    question: str = ""  # that the text answers, for its pronouns and what it leaves unsaid


class JudgeTokenizer:
    def __init__(self, file: Path) -> None:
        self._tokenizer = load_tokenizer(file)
        self._ids = lru_cache(_RECENT_SENTENCES)(self._encode)

    def lay_out(self, pair: Pair) -> Layout:
        asked = ((self._ids(pair.question)[-QUESTION_TOKENS:],),) if pair.question else ()
        return (*asked, self._pieces(pair.sentences) or ((),), (self._ids(pair.statement)[:STATEMENT_TOKENS],))

    def forget(self) -> None:
        self._ids.cache_clear()

    def _pieces(self, sentences: Iterable[str]) -> tuple[Piece, ...]:
        pieces, room = list[Piece](), TEXT_TOKENS
        for sentence in sentences:
            ids = self._ids(sentence)[:room]
            pieces += (ids[at : at + PIECE_TOKENS] for at in range(0, len(ids), PIECE_TOKENS))
            room -= len(ids)
        return tuple(pieces)

    def _encode(self, text: str) -> Piece:
        return tuple(self._tokenizer.encode(typed_form(text), add_special_tokens=False).ids)


def read_piece(reader: Network, piece: Piece) -> Array:
    """Alone, so that no other text's numbers change how it is quantised."""
    return np.asarray(reader({"input_ids": np.array([[START, *piece, END]])})[0][0])


def join_states(layout: Layout, read: Callable[[Piece], Array]) -> Array:
    """One [CLS], and then each part with a [SEP] after it."""
    parts = [[read(piece) for piece in part] for part in layout]
    rows = [parts[0][0][:1]]
    for states in parts:
        rows += (*(one[1:-1] for one in states), states[-1][-1:])
    return np.concatenate(rows)


def memorise_piece(comparer: Network, read: Callable[[Piece], Array], piece: Piece) -> Array:
    """The keys and values of its tokens in each of the comparer's layers, with no statement beside it."""
    return np.asarray(comparer({"states": read(piece)[None]})[1][..., 1:-1, :])


def join_memories(layout: Layout, memorise: Callable[[Piece], Array]) -> Array:
    """Of all but the statement."""
    return np.concatenate([memorise(piece) for part in layout[:-1] for piece in part], axis=-2)


def count_tokens(layout: Layout) -> int:
    return 1 + sum(1 + sum(map(len, part)) for part in layout)
