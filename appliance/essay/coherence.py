"""How an essay hangs together: its themes, its loose paragraphs, and its ending against its opening."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, combinations
from statistics import median

import networkx as nx

from appliance.essay.graph import Lemmas
from appliance.essay.result import Echo, Role, Sentence

_CENTRAL = 10  # the key lemmas that a paragraph on the essay's subject is expected to touch
_FEWEST_WORDS = 8  # content words: a shorter paragraph is a link or a list's item
_LOOSE_SHARE = 0.6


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


def loose_paragraphs(sentences: Sequence[Sentence], lemmas: Lemmas, keys: Sequence[str]) -> tuple[int, ...]:
    """Those that share no central lemma with another paragraph, and far fewer words than the others share."""
    paragraphs = defaultdict[int, set[str]](set)
    for sentence, used in zip(sentences, lemmas, strict=True):
        paragraphs[sentence.paragraph].update(used)
    spread = Counter(chain(*paragraphs.values()))
    shares = {
        number: sum(spread[lemma] > 1 for lemma in used) / len(used)
        for number, used in paragraphs.items()
        if len(used) >= _FEWEST_WORDS
    }
    if len(shares) < 3:
        return ()
    central = {lemma for lemma in keys[:_CENTRAL] if spread[lemma] > 1}
    least = _LOOSE_SHARE * median(shares.values())
    return tuple(number for number, share in shares.items() if share <= least and not central & paragraphs[number])


def find_echo(sentences: Sequence[Sentence], lemmas: Lemmas, keys: Sequence[str]) -> Echo | None:
    opening, ending = (
        {lemma for sentence, used in zip(sentences, lemmas, strict=True) if sentence.role is role for lemma in used}
        for role in (Role.INTRODUCTION, Role.CONCLUSION)
    )
    if not opening or not ending:
        return None
    groups = opening & ending, opening - ending, ending - opening
    return Echo(*(tuple(lemma for lemma in keys if lemma in group) for group in groups))
