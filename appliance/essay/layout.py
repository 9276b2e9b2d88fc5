"""The shape of the drawn keyword graph. It needs networkx, so the worker stores it for the seats."""

import networkx as nx

from appliance.essay.drawing import MOST_LABELS, Places
from appliance.essay.result import Essay

_FULL_GRAPH = 18  # with fewer key words, the drawing adds the words that join them


def lay_out(essay: Essay) -> Places:
    keys = [term.lemma for term in essay.key_lemmas[:MOST_LABELS]]
    bridges = sorted(essay.nearby_lemmas, key=lambda term: -len(essay.neighbours(term.lemma).keys() & keys))
    drawn = nx.empty_graph(keys + [term.lemma for term in bridges[: max(0, _FULL_GRAPH - len(keys))]])
    if len(drawn) < 2:
        return dict.fromkeys(drawn, (0, 0))
    drawn.add_edges_from((link.first, link.second) for link in essay.links_among(drawn))
    # The default for words with no path between them would squeeze all the others into a corner.
    steps = {lemma: dict.fromkeys(drawn, 3) | reached for lemma, reached in nx.all_pairs_shortest_path_length(drawn)}
    places = nx.kamada_kawai_layout(drawn, dist=steps)
    return {lemma: (round(float(x), 2), round(float(y), 2)) for lemma, (x, y) in places.items()}
