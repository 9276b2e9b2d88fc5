"""Sentences to vectors, with one pass of the network over many sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from appliance.inference.session import Array, Network
from appliance.text.words import by_initial

PIECE_TOKENS = 128  # the encoder was trained on this many; a longer sentence is read in pieces
ROW_TOKENS = 192  # pieces share a row up to here, past which attention costs more than a call saves
MOST_RARITY = 3.0
_COMMONEST_TOKEN = 2000  # BERT's vocabulary is in order of frequency from here on; before come letters and signs


@dataclass(frozen=True)
class EncodedSentence:
    vector: Array  # of length one
    states: Array  # a row for each token, from the last layer that the scorer shares
    token_ids: Array
    starts: Array  # where each token starts in the sentence; -1 for the markers around it

    @property
    def rarities(self) -> Array:
        """For each token. Summed over a word, from about 0.3 for `the` to MOST_RARITY or more for a technical term."""
        return np.asarray(np.log(np.maximum(self.token_ids / _COMMONEST_TOKEN, 1)) + 0.3) * (self.starts >= 0)

    def states_at(self, starts: Sequence[int]) -> Array:
        """The state of the first token of each word that starts there."""
        tokens = np.maximum.accumulate(self.starts).searchsorted(starts)
        return np.asarray(self.states[np.minimum(tokens, len(self.starts) - 1)])


class _Piece(NamedTuple):
    sentence: int
    token_ids: list[int]
    starts: list[int]


class Encoder:
    def __init__(self, tokenizer: Path, network: Network) -> None:
        self._network = network
        self._tokenizer = load_tokenizer(tokenizer)

    @cached_property
    def common_words(self) -> dict[str, list[str]]:
        """The whole words of its vocabulary by their first letter, the commonest first."""
        return by_initial(map(self._tokenizer.id_to_token, range(self._tokenizer.get_vocab_size())))

    def embed(self, sentences: Sequence[str]) -> Array:
        """A row of length one for each sentence."""
        return np.array([sentence.vector for sentence in self.encode(sentences)])

    def encode(self, sentences: Sequence[str]) -> Iterator[EncodedSentence]:
        """Give it one text at a time: sentences that share a pass change each other's quantisation."""
        read = (piece for row in _rows(self._pieces(sentences)) for piece in self._read(row))
        for _, group in groupby(read, key=lambda reading: reading[0].sentence):
            pieces, outputs, states = zip(*group, strict=True)
            yield EncodedSentence(
                vector=unit(np.concatenate(outputs).mean(axis=0)),
                states=np.concatenate(states),
                token_ids=np.concatenate([piece.token_ids for piece in pieces]),
                starts=np.concatenate([piece.starts for piece in pieces]),
            )

    def _pieces(self, sentences: Sequence[str]) -> Iterator[_Piece]:
        for index, sentence in enumerate(sentences):
            encoding = self._tokenizer.encode(sentence)
            first, *token_ids, last = encoding.ids
            starts = [start for start, _ in encoding.offsets[1:-1]]
            for at in range(0, max(len(token_ids), 1), PIECE_TOKENS):
                part = slice(at, at + PIECE_TOKENS)
                yield _Piece(index, [first, *token_ids[part], last], [-1, *starts[part], -1])

    def _read(self, row: list[_Piece]) -> Iterator[tuple[_Piece, Array, Array]]:
        """Each piece attends only to itself, so it reads as it would alone, with no padding to pay for."""
        lengths = [len(piece.token_ids) for piece in row]
        owner = np.repeat(np.arange(len(row)), lengths)
        outputs, states = self._network(
            {
                "input_ids": np.concatenate([piece.token_ids for piece in row])[None],
                "position_ids": np.concatenate([np.arange(length) for length in lengths])[None],
                "attention_mask": (owner[:, None] == owner).astype(np.int32)[None],
            }
        )
        cuts = np.cumsum(lengths)[:-1]
        return zip(row, np.split(outputs[0], cuts), np.split(states[0], cuts), strict=True)


def load_tokenizer(file: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # a typed [SEP] is ordinary text
    return tokenizer


def unit(vector: Array) -> Array:
    return np.asarray(vector / np.linalg.norm(vector))


def _rows(pieces: Iterator[_Piece]) -> Iterator[list[_Piece]]:
    row: list[_Piece] = []
    used = 0
    for piece in pieces:
        if used + len(piece.token_ids) > ROW_TOKENS:
            yield row
            row, used = [], 0
        row.append(piece)
        used += len(piece.token_ids)
    if row:
        yield row
