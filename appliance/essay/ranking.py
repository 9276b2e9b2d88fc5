"""Key lemmas by centrality in the keyword graph, and the null model that tests them."""

import math
import random
from collections.abc import Collection
from itertools import chain, islice

import networkx as nx
import rustworkx

from appliance.essay.graph import Lemmas, keyword_graph
from appliance.essay.result import Ranking
from appliance.text.pagerank import pagerank as pagerank_of

SHUFFLES = 200
_TITLE_WEIGHT = 3  # chosen on half of the PLOS papers; docs/measurements.md reports the other half
_FEWEST_KEYS, _MOST_KEYS = 10, 30
_PUBLISHED_SHARE, _PUBLISHED_FLOOR, _MOST_PUBLISHED = 0.2, 0.03, 100


def rank(graph: nx.Graph, ranking: Ranking, title: Collection[str] = ()) -> dict[str, float]:
    """Every lemma's centrality, best first. Ties go to the lemma that was used first."""
    if ranking is Ranking.FREQUENCY:
        scores = _shares(dict(graph.nodes(data="count")))
    elif ranking in (Ranking.BETWEENNESS, Ranking.PUBLISHED):
        scores = betweenness(graph)
    else:
        scores = pagerank(graph)
    if ranking is Ranking.FOCUS:
        scores = _shares({lemma: score * (_TITLE_WEIGHT if lemma in title else 1) for lemma, score in scores.items()})
    rounded = {lemma: round(scores[lemma], 9) for lemma in graph}  # so that rounding noise breaks no tie
    return dict(sorted(rounded.items(), key=lambda pair: -pair[1]))


def pagerank(graph: nx.Graph) -> dict[str, float]:
    """What networkx gives, without the conversion to a sparse matrix that takes most of its time."""
    links = [(one, other, edge["weight"]) for one, linked in graph.adjacency() for other, edge in linked.items()]
    return pagerank_of(graph, links)


def betweenness(graph: nx.Graph) -> dict[str, float]:
    positions = {lemma: position for position, lemma in enumerate(graph)}
    fast: rustworkx.PyGraph[str, None] = rustworkx.PyGraph()
    fast.add_nodes_from(list(graph))
    fast.add_edges_from_no_data([(positions[a], positions[b]) for a, b in graph.edges])
    # One thread: several would add their sums in a different order each time.
    scores = rustworkx.graph_betweenness_centrality(fast, parallel_threshold=len(graph) + 1)
    return {lemma: scores[position] for lemma, position in positions.items()}


def choose_keys(scores: dict[str, float], ranking: Ranking) -> list[str]:
    if ranking is Ranking.PUBLISHED:
        top = islice(scores, min(math.ceil(_PUBLISHED_SHARE * len(scores)), _MOST_PUBLISHED))
        return [lemma for lemma in top if scores[lemma] >= _PUBLISHED_FLOOR]
    return list(islice(scores, min(max(_FEWEST_KEYS, math.isqrt(len(scores))), _MOST_KEYS)))


def above_chance(lemmas: Lemmas, ranking: Ranking, keys: Collection[str]) -> dict[str, bool]:
    """Whether each key is more central than in 95% of shuffles, which keep each word's count and nothing else."""
    observed = rank(keyword_graph(lemmas), ranking)
    words, shuffler = list(chain(*lemmas)), random.Random(0)
    beaten = dict.fromkeys(keys, 0)
    for _ in range(SHUFFLES):
        shuffler.shuffle(words)
        dealt = iter(words)
        by_chance = rank(keyword_graph([list(islice(dealt, len(sentence))) for sentence in lemmas]), ranking)
        for lemma in keys:
            beaten[lemma] += observed[lemma] > by_chance[lemma]
    return {lemma: count >= 0.95 * SHUFFLES for lemma, count in beaten.items()}


def _shares(scores: dict[str, float]) -> dict[str, float]:
    total = sum(scores.values())
    return {lemma: score / total for lemma, score in scores.items()}
