"""The keyword graph: a node for each lemma, and an edge where two are adjacent within a sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import networkx as nx

from appliance.essay.result import Sentence
from appliance.text.lemmas import Word, find_words
from appliance.text.words import WORD

# The scaffolding of essays and citations, which is no more their subject than a stop word is.
_SCAFFOLDING = frozenset(["al", "conclusion", "essay", "et", "fig", "firstly", "ibid", "pp", "secondly", "thirdly"])
# What is left of "don't" when its apostrophe is left out, or typed as a space or an accent.
_BROKEN = re.compile(r"(?:do|does|did|is|was|were|are|has|have|had|[cw]ould|should)nt?|cant|wont|im|ive|ve|ll|re|thats")
_ACRONYMS = frozenset(["AIDS", "IT", "US", "WHO"])  # in small letters, they are other words
_LONGEST_WORD = 45

Lemmas = Sequence[Sequence[str]]  # a sequence for each sentence


def content_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    matches = WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(*found, False, *match.span()) for match in matches if (found := _read(match))]


def _read(match: re.Match[str]) -> tuple[str, str] | None:
    if match[0] in _ACRONYMS and not match.string[max(match.start() - 12, 0) : match.end() + 12].isupper():
        return match[0].lower(), match[0].lower()
    return _form_and_lemma(match[0])


@lru_cache(maxsize=50_000)
def _form_and_lemma(typed: str) -> tuple[str, str] | None:
    """None unless it is a content word."""
    word = find_words(typed)[0]  # there are two in 3x10^8
    is_content = not word.is_stop and 1 < len(word.lemma) <= _LONGEST_WORD and word.lemma[0].isalpha()
    is_content = is_content and word.lemma not in _SCAFFOLDING and not _BROKEN.fullmatch(word.form)
    return (word.form, word.lemma) if is_content else None


def own_words(text: str, sentences: Iterable[Sentence]) -> list[list[Word]]:
    """The content words of each sentence: none for a sentence that is not the student's own."""
    return [content_words(text, each.start, each.end) if each.role.is_own else [] for each in sentences]


def lemmas_of(words: Iterable[Iterable[Word]]) -> list[list[str]]:
    return [[word.lemma for word in sentence] for sentence in words]


def keyword_graph(lemmas: Lemmas) -> nx.Graph:
    """Nodes have a `count` and come in order of first use. Edges have a `weight`: the times the two are adjacent."""
    graph = nx.Graph()
    graph.add_nodes_from((lemma, {"count": count}) for lemma, count in Counter(chain(*lemmas)).items())
    pairs = Counter((a, b) if a < b else (b, a) for sentence in lemmas for a, b in pairwise(sentence) if a != b)
    graph.add_weighted_edges_from((a, b, count) for (a, b), count in pairs.items())
    return graph
