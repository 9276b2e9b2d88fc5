"""How likely each of a lesson's sentences is to state a main idea. `precis-export ideas` learns the weights."""

import re
from collections import Counter
from functools import cache
from math import log1p
from pathlib import Path

import msgspec
import numpy as np

from appliance.inference.encoder import unit
from appliance.inference.session import Array
from appliance.summary.evidence import Evidence
from appliance.text.lemmas import find_words

WEIGHTS = Path(__file__).with_name("weights.json")
_COMPARED = 300  # sentences that each is compared with, however long the lesson
_CUES = {
    "defines": r"\b(?:is called|are called|known as|refers? to|means|is the|is an?|are the)\b",
    "explains": r"\b(?:because|so that|therefore|causes?|depends?|leads? to|results?|in order to|so)\b",
    "generalises": r"\b(?:all|most|every|main|important|usually|often|two|three|four|kinds|types)\b",
    "gives_example": r"\b(?:for example|for instance|suppose|imagine|consider|such as|like)\b",
    "leans_back": r"^\W*(?:it|its|this|that|these|those|they|their|such|here|there)\b",
    "opens_with_person": r"^\W*(?:he|she|his|her)\b",
    "turns": r"^\W*(?:but|however|yet|so|then|when|at last|finally|in the end)\b",
    "addresses": r"\b(?:you|your|we|let's|i)\b",
    "speech": r"[\"“”]|^['‘]",
    "asks": r"[?!:]\W*$",
    "numbers": r"\d",
}
_PATTERNS = {name: re.compile(cue, re.IGNORECASE) for name, cue in _CUES.items()}
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]")


@cache
def read_weights() -> dict[str, dict[str, float]]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, dict[str, float]])


def rank_sentences(evidence: Evidence, headings: Array, *, is_story: bool) -> Array:
    """Log odds, around a mean of none."""
    weights = read_weights()["story" if is_story else "other"]
    odds = np.sum([weights[name] * column for name, column in describe_sentences(evidence, headings).items()], axis=0)
    return np.asarray(odds - odds.mean())


def describe_sentences(evidence: Evidence, headings: Array) -> dict[str, Array]:
    """A column for each sign, with an entry for each sentence. `headings` has their vectors."""
    texts, paragraphs = zip(*evidence.sentences, strict=True)
    vectors, count = evidence.vectors, len(texts)
    cosines = np.sort(vectors @ vectors[:: 1 + count // _COMPARED].T, axis=1)[:, ::-1]
    _, firsts, own, sizes = np.unique(paragraphs, return_index=True, return_inverse=True, return_counts=True)
    centres = np.add.reduceat(vectors, firsts)
    terms = [{word.lemma for word in find_words(text) if not word.is_stop} for text in texts]
    uses = Counter(term for some in terms for term in some)
    first_use = {term: place for place in reversed(range(count)) for term in terms[place]}
    words, place_in = np.array([len(text.split()) for text in texts]), np.arange(count) - firsts[own]
    progress = np.arange(count) / count
    return {
        "centre": _standardised(vectors @ unit(vectors.mean(axis=0))),
        "nearest": _standardised(cosines[:, :4].mean(axis=1)),
        "paragraph_centre": _standardised(np.einsum("sd,sd->s", vectors, centres[own]) / sizes[own] ** 0.5),
        "heading": _standardised((vectors @ headings[:_COMPARED].T).max(axis=1, initial=0)),
        "recurring_terms": _standardised([sum(log1p(uses[term] - 1) for term in some) for some in terms]),
        "familiar_terms": _standardised([sum(uses[term] > 2 for term in some) / (len(some) + 2) for some in terms]),
        "new_terms": _standardised(
            [sum(log1p(uses[term] - 1) for term in some if first_use[term] == at) for at, some in enumerate(terms)]
        ),
        "length": np.log(np.minimum(words, 40)),
        "short": words < 8,
        "long": words > 40,
        "opens_paragraph": place_in == 0,
        "second_in_paragraph": place_in == 1,
        "ends_paragraph": place_in == sizes[own] - 1,
        "progress": progress,
        "opening": progress < 0.1,
        "ending": progress > 0.88,
        "names": np.array([bool(_NAME.search(text)) for text in texts]),
        **{name: np.array([bool(cue.search(text)) for text in texts]) for name, cue in _PATTERNS.items()},
    }


def _standardised(values: Array | list[float]) -> Array:
    return np.asarray(np.subtract(values, np.mean(values)) / (np.std(values) + 1e-3))
