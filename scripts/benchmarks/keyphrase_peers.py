"""YAKE and KeyBERT under many settings, each with phrases as long as ours at most."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import groupby, product

import numpy as np
import yake
from keybert import KeyBERT
from keybert.backend import BaseEmbedder
from sentence_transformers import SentenceTransformer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from appliance.inference.pack import default_pack
from appliance.summary.keyphrases.candidates import MOST_WORDS, find_mentions
from appliance.summary.lesson import read_sentences
from appliance.text.document import Document
from appliance.text.words import WORD

Extract = Callable[[Document, int], Iterable[str]]
_LENGTHS = range(1, MOST_WORDS + 1)
_DIVERSITIES = (0.0, 0.3, 0.6)


def peers() -> dict[str, dict[str, Extract]]:
    """Each peer's ways of extracting, by their settings."""
    keybert = KeyBERT(_RememberingEmbedder())
    found = {"YAKE": {f"up to {words} words": partial(_yake, words) for words in _LENGTHS}}
    for name, candidates in (("KeyBERT", _word_runs), ("KeyBERT on our noun phrases", _noun_phrases)):
        found[name] = {
            f"up to {words} words, diversity {diversity}": partial(_keybert, keybert, candidates, words, diversity)
            for words, diversity in product(_LENGTHS, _DIVERSITIES)
        }
    return found


class _RememberingEmbedder(BaseEmbedder):
    def __init__(self) -> None:
        super().__init__(SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2"))
        self._vectors: dict[str, np.ndarray] = {}

    def embed(self, documents: Sequence[str], verbose: bool = False) -> np.ndarray:
        new = sorted(set(documents) - self._vectors.keys())
        self._vectors.update(zip(new, self.embedding_model.encode(new, batch_size=128), strict=True))
        return np.array([self._vectors[text] for text in documents])


def _yake(words: int, document: Document, top: int) -> Iterable[str]:
    return dict(yake.KeywordExtractor(n=words, top=top).extract_keywords(document.text))


def _keybert(
    keybert: KeyBERT, find: Callable[[Document], set[str]], words: int, diversity: float, document: Document, top: int
) -> Iterable[str]:
    candidates = [phrase for phrase in find(document) if len(phrase.split()) <= words]
    # By itself, it would read only a text's first 256 tokens.
    whole = keybert.model.embed(list(document.paragraphs)).mean(axis=0, keepdims=True)
    vectorizer = CountVectorizer(analyzer=lambda _: candidates)
    settings = {"top_n": top, "use_mmr": diversity > 0, "diversity": diversity}
    return dict(keybert.extract_keywords(document.text, vectorizer=vectorizer, doc_embeddings=whole, **settings))


@cache
def _word_runs(document: Document) -> set[str]:
    """Its own n-grams would run across stop words and punctuation, and so be phrases that the text lacks."""
    tokens = re.findall(rf"{WORD.pattern}(?:-{WORD.pattern})*|\S|\n", document.text.lower())
    stretches = groupby(tokens, lambda token: token[0].isalnum() and token not in ENGLISH_STOP_WORDS)
    runs = [list(run) for is_kept, run in stretches if is_kept]
    return {" ".join(run[at : at + words]) for run in runs for at in range(len(run)) for words in _LENGTHS}


@cache
def _noun_phrases(document: Document) -> set[str]:
    sentences = read_sentences(document, default_pack().encoder)
    return {mention.text.lower() for sentence in sentences for mention in find_mentions(sentence, default_pack())}
