"""How an essay hangs together: its themes, its loose paragraphs, and its ending against its opening."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, combinations
from statistics import median

import networkx as nx
import numpy as np

from appliance.essay.graph import Lemmas
from appliance.essay.meaning import embed
from appliance.essay.result import Echo, Role, Sentence

_FEWEST_WORDS = 8  # content words: a shorter paragraph is a link or a list's item
_LOOSE_SHARE = 0.3  # chosen on sections of Concepts of Biology, with a paragraph planted from another
# A paragraph of so many content words is related to another if their vectors have this cosine. A short one may share
# no word with the rest and still be to the point, so it is given the benefit of the doubt.
_LENGTHS, _RELATED = (20, 40), (0.15, 0.6)
_COMPARED, _READ_CHARACTERS = 5, 500


def propose_themes(graph: nx.Graph, lemmas: Lemmas, keys: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """Louvain communities of the key lemmas. Adjacency alone is too sparse in a short essay, so sentences count too."""
    order = {lemma: position for position, lemma in enumerate(keys)}
    ties: Counter[tuple[int, int]] = Counter()
    for sentence in lemmas:
        ties.update(combinations(sorted({order[lemma] for lemma in sentence if lemma in order}), 2))
    # Numbered nodes, because sets of strings come in a different order in each process.
    related = nx.empty_graph(len(keys))
    for (a, b), shared in ties.items():
        adjacent = graph.get_edge_data(keys[a], keys[b], {"weight": 0})["weight"]
        related.add_edge(a, b, weight=shared + adjacent)
    communities = sorted(map(sorted, nx.community.louvain_communities(related, seed=0)))
    return tuple(tuple(keys[position] for position in members) for members in communities if len(members) > 1)


def loose_paragraphs(text: str, sentences: Sequence[Sentence], lemmas: Lemmas) -> tuple[int, ...]:
    """Those that share far fewer words with the rest than its typical paragraph does, and mean something else too."""
    paragraphs = defaultdict[int, Counter[str]](Counter)
    for sentence, used in zip(sentences, lemmas, strict=True):
        paragraphs[sentence.paragraph].update(used)
    judged = {number: counts for number, counts in paragraphs.items() if counts.total() >= _FEWEST_WORDS}
    if len(judged) < 3:
        return ()
    whole = Counter(chain(*lemmas))
    whole_square = _dot(whole, whole)

    def likeness(counts: Counter[str]) -> float:
        square, with_whole = _dot(counts, counts), _dot(counts, whole)
        return (with_whole - square) / math.sqrt(square * (whole_square - 2 * with_whole + square))

    likenesses = {number: likeness(counts) for number, counts in judged.items()}
    least = _LOOSE_SHARE * median(likenesses.values())
    suspects = sorted((number for number in judged if likenesses[number] <= least), key=likenesses.__getitem__)
    if not suspects:
        return ()
    typical = sorted(judged, key=likenesses.__getitem__, reverse=True)[:_COMPARED]
    numbers = list(dict.fromkeys([*suspects[:_COMPARED], *typical]))
    texts = (" ".join(text[each.start : each.end] for each in sentences if each.paragraph == at) for at in numbers)
    vectors = embed([paragraph[:_READ_CHARACTERS] for paragraph in texts])
    cosines = vectors @ vectors.T - np.eye(len(numbers))
    nearest = dict(zip(numbers, cosines.max(axis=1), strict=True))
    bars = {number: np.interp(judged[number].total(), _LENGTHS, _RELATED) for number in suspects[:_COMPARED]}
    return tuple(sorted(number for number, bar in bars.items() if nearest[number] < bar))


def _dot(first: Counter[str], second: Counter[str]) -> int:
    return sum(count * second[lemma] for lemma, count in first.items())


def find_echo(sentences: Sequence[Sentence], lemmas: Lemmas, keys: Sequence[str]) -> Echo | None:
    opening, ending = (
        {lemma for sentence, used in zip(sentences, lemmas, strict=True) if sentence.role is role for lemma in used}
        for role in (Role.INTRODUCTION, Role.CONCLUSION)
    )
    if not opening or not ending:
        return None
    groups = opening & ending, opening - ending, ending - opening
    return Echo(*(tuple(lemma for lemma in keys if lemma in group) for group in groups))
