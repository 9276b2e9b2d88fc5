"""An essay's whole keyword graph, for networkx or for other programs."""

import io

import networkx as nx

from appliance.essay.graph import keyword_graph, lemmas_of, own_words
from appliance.essay.result import Essay


def to_networkx(essay: Essay) -> nx.Graph:
    """Every lemma, where the `Essay` itself keeps only the key ones and their neighbours."""
    graph = keyword_graph(lemmas_of(own_words(essay.text, essay.sentences)))
    nx.set_node_attributes(graph, False, "key")
    nx.set_node_attributes(
        graph, {term.lemma: {"key": True, "centrality": term.centrality} for term in essay.key_lemmas}
    )
    nx.set_node_attributes(graph, {lemma: at for at, theme in enumerate(essay.themes, 1) for lemma in theme}, "theme")
    return graph


def to_graphml(essay: Essay) -> str:
    written = io.BytesIO()
    nx.write_graphml(to_networkx(essay), written, named_key_ids=True)
    return written.getvalue().decode()
