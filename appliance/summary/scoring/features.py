"""The scorer's inputs. Training and the box both compute them here.

A pack lists the features that it reads by name, so add new ones and never change what a name means.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import log1p

import numpy as np

from appliance.inference.encoder import MOST_RARITY
from appliance.inference.session import Array
from appliance.summary.scoring.comparison import Comparison
from appliance.text.copying import RUN_LENGTHS, repeated_share
from appliance.text.lemmas import is_english

QUOTATION = re.compile(r'["“][^"“”]*["”]')
LINKING_WORDS = frozenset(
    "also although another because but finally first however lastly second since so then therefore "  # noqa: SIM905
    "thus when which while".split()
)
RARE = 2.0  # the rarity from which a word is likely to be a term of some subject
TOKEN_FEATURES = len(RUN_LENGTHS) + 5  # the columns of `ScorerInputs.token_features`
IN_LESSON_COLUMN = len(RUN_LENGTHS)


@dataclass(frozen=True)
class ScorerInputs:
    states: Array  # for each token, the encoder's reading of it
    token_features: Array  # for each token, how it stands to the lesson
    features: dict[str, float]


@dataclass(frozen=True)
class _Words:
    """Columns with an entry for each of the summary's words."""

    lemma: Array
    sentence: Array
    copied: Array
    is_content: Array
    in_lesson: Array
    is_known: Array  # to the dictionary or the lesson, so that a typo never counts as the student's own word
    is_quoted: Array
    rarity: Array
    closeness: Array  # of its sentence to the lesson's nearest


def scorer_inputs(comparison: Comparison) -> ScorerInputs:
    summary = comparison.read
    lengths = [len(sentence.starts) for sentence in comparison.sentences]
    token_sentence = np.repeat(np.arange(len(lengths)), lengths)
    within_sentence = np.concatenate([sentence.starts for sentence in comparison.sentences])
    token_start = within_sentence + np.array([span.start for span in summary.sentences])[token_sentence]
    word_start, word_end = np.array([(word.start, word.end) for word in summary.words]).T
    token_word = np.maximum(word_start.searchsorted(token_start, "right") - 1, 0)
    in_word = (within_sentence >= 0) & (token_start >= word_start[token_word]) & (token_start < word_end[token_word])

    token_rarity = np.concatenate([sentence.rarities for sentence in comparison.sentences])
    rarity = np.zeros(len(word_start))
    np.add.at(rarity, token_word[in_word], token_rarity[in_word])
    words = _describe_words(comparison, word_start, np.minimum(rarity, MOST_RARITY))

    word_marks = [*(words.copied >= length for length in RUN_LENGTHS), words.in_lesson, words.is_quoted]
    token_features = np.column_stack(
        [
            np.column_stack(word_marks)[token_word] * in_word[:, None],
            comparison.closeness.max(axis=1)[token_sentence],
            token_sentence == 0,
            token_sentence == len(lengths) - 1,
        ]
    )
    return ScorerInputs(
        states=np.concatenate([sentence.states for sentence in comparison.sentences]),
        token_features=token_features.astype(np.float32),
        features={
            name: value
            for family in (_form, _borrowing, _terms, _topic, _meaning)
            for name, value in family(comparison, words).items()
        },
    )


def _describe_words(comparison: Comparison, starts: Array, rarity: Array) -> _Words:
    summary = comparison.read
    sentence = np.maximum(np.searchsorted([span.start for span in summary.sentences], starts, "right") - 1, 0)
    quotation_edges = [edge for match in QUOTATION.finditer(summary.text) for edge in match.span()]
    in_lesson = np.array([word.lemma in comparison.lesson.lemmas for word in summary.words])
    return _Words(
        lemma=np.array([word.lemma for word in summary.words], dtype=object),
        sentence=sentence,
        copied=comparison.copied_lengths,
        is_content=np.array([not word.is_stop for word in summary.words]),
        in_lesson=in_lesson,
        is_known=in_lesson | [is_english(word.form) for word in summary.words],
        is_quoted=np.searchsorted(quotation_edges, starts, "right") % 2 == 1,
        rarity=rarity,
        closeness=comparison.closeness.max(axis=1)[sentence],
    )


def _form(comparison: Comparison, words: _Words) -> dict[str, float]:
    count = len(words.lemma)
    return {
        "words": log1p(count),
        "sentences": log1p(len(comparison.sentences)),
        "longest_sentence": log1p(np.bincount(words.sentence).max()),
        "lemmas": _distinct(words.lemma[words.is_content]),
        "variety": len(set(words.lemma)) / count,
        "content_share": words.is_content.sum() / count,
        "repeated_share": repeated_share(comparison.read.words),
        "repeated_8_share": repeated_share(comparison.read.words, 8),
        "linking_words": log1p(len(LINKING_WORDS.intersection(words.lemma[words.copied < 3]))),
    }


def _borrowing(comparison: Comparison, words: _Words) -> dict[str, float]:
    count = len(words.lemma)
    own = words.copied < 3
    new = words.is_content & words.is_known & ~words.in_lesson
    return {
        "containment": comparison.containment,
        **{f"copied_{length}_share": (words.copied >= length).sum() / count for length in RUN_LENGTHS[1:]},
        "patched_share": comparison.patched.mean(),
        "unpatched_words": log1p((~comparison.patched).sum()),
        "own_words": log1p(own.sum()),
        "words_outside_long_runs": log1p((words.copied < 8).sum()),
        "quoted_share": words.is_quoted.sum() / count,
        "unquoted_copy_share": ((words.copied >= 5) & ~words.is_quoted).sum() / count,
        "new_lemmas": _distinct(words.lemma[new]),
        "new_rarity": log1p(_rarity(words, new)),
        "reworded_lemmas": _distinct(words.lemma[words.is_content & words.in_lesson & own]),
    }


def _terms(comparison: Comparison, words: _Words) -> dict[str, float]:
    known = words.is_content & words.is_known
    shared = words.is_content & words.in_lesson
    foreign = known & ~words.in_lesson
    is_central = np.array([comparison.lesson.lemmas[lemma] > 2 for lemma in words.lemma])
    rarity = _rarity(words, known) + 1
    return {
        "shared_lemmas": _distinct(words.lemma[shared]),
        "shared_rarity": _rarity(words, shared) / rarity,
        "central_rarity": _rarity(words, shared & is_central) / rarity,
        "rare_foreign_share": _rarity(words, foreign & (words.rarity > RARE)) / rarity,
        "foreign_pair_share": (foreign[1:] & known[:-1] | foreign[:-1] & known[1:]).sum() / (known.sum() + 1),
    }


def _topic(comparison: Comparison, words: _Words) -> dict[str, float]:
    lengths = np.bincount(words.sentence, minlength=len(comparison.sentences))
    known = words.is_content & words.is_known
    terms = [words.lemma[known & (words.sentence == index)].tolist() for index in range(len(lengths))]
    return comparison.lesson.topic.describe(comparison.vectors, lengths / lengths.sum(), terms)


def _meaning(comparison: Comparison, words: _Words) -> dict[str, float]:
    count = len(words.lemma)
    covered = np.sort(comparison.closeness.max(axis=0))[::-1]  # the lesson's sentences, best covered first
    nearest = comparison.closeness.argmax(axis=1)[comparison.closeness.max(axis=1) > 0.5]
    return {
        "similarity": comparison.similarity,
        "closeness": words.closeness.mean(),
        "median_closeness": np.sort(words.closeness)[count // 2],
        "least_closeness": words.closeness.min(),
        **{f"below_{cut}_share": (words.closeness < cut / 100).sum() / count for cut in (30, 45, 60)},
        "paraphrased_words": log1p(((words.closeness > 0.55) & (words.copied < 3)).sum()),
        **{f"best_{top}_covered": covered[:top].mean() for top in (3, 10)},
        "sentences_matched": log1p(len(set(nearest))),
    }


def _distinct(lemmas: Iterable[str]) -> float:
    return log1p(len(set(lemmas)))


def _rarity(words: _Words, chosen: Array) -> float:
    """Summed over distinct lemmas."""
    return float(sum(dict(zip(words.lemma[chosen], words.rarity[chosen], strict=True)).values()))
