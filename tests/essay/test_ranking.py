import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.essay.graph import keyword_graph
from appliance.essay.ranking import above_chance, betweenness, choose_keys, pagerank, rank
from appliance.essay.result import Ranking
from appliance.essay.textrank import key_sentences, textrank
from scripts.benchmarks.essay_speed import networkx_textrank

SENTENCES = st.lists(st.lists(st.sampled_from("abcdefghijkl"), min_size=1, max_size=6), min_size=1, max_size=12)


def test_edges_stay_within_a_sentence():
    graph = keyword_graph([["tree", "shade", "tree", "tree"], ["rain"]])
    assert list(graph.edges(data="weight")) == [("tree", "shade", 2)]
    assert dict(graph.nodes(data="count")) == {"tree": 3, "shade": 1, "rain": 1}


@given(SENTENCES)
def test_betweenness_agrees_with_networkx(lemmas):
    graph = keyword_graph(lemmas)
    assert betweenness(graph) == pytest.approx(nx.betweenness_centrality(graph))


@given(SENTENCES)
def test_pagerank_agrees_with_networkx(lemmas):
    graph = keyword_graph(lemmas)
    assert pagerank(graph) == pytest.approx(nx.pagerank(graph), abs=1e-5)


@given(SENTENCES)
def test_textrank_agrees_with_networkx(lemmas):
    np.testing.assert_allclose(textrank(lemmas), networkx_textrank(lemmas), atol=1e-4)


def test_ties_go_to_the_first_used_and_the_title_breaks_them():
    graph = keyword_graph([["z", "a"]])
    assert list(rank(graph, Ranking.PAGERANK, {"a"})) == ["z", "a"]
    assert rank(graph, Ranking.FOCUS, {"a"}) == {"a": 0.75, "z": 0.25}


def test_the_published_rule_needs_both_rank_and_score():
    high = {str(number): 0.5 for number in range(20)}
    assert choose_keys(high, Ranking.PUBLISHED) == ["0", "1", "2", "3"]
    assert choose_keys(dict.fromkeys(high, 0.029) | {"0": 0.03}, Ranking.PUBLISHED) == ["0"]


def test_17_of_65_sentences_are_key_and_a_repeat_counts_once():
    lemmas = [["river", str(number)] for number in range(65)]
    assert len(key_sentences(lemmas)) == 17
    assert key_sentences(lemmas + lemmas) == key_sentences(lemmas)


def test_the_null_model_tells_a_bridge_from_a_word_that_is_only_frequent():
    choose = random.Random(1).choice
    halves = [[choose(half) for _ in range(6)] for half in ("abcdefgh", "stuvwxyz") for _ in range(10)]
    lemmas = [*halves, ["a", "bridge", "z"], *[["common", "b"]] * 20]
    assert above_chance(lemmas, Ranking.BETWEENNESS, ["bridge", "common"]) == {"bridge": True, "common": False}
