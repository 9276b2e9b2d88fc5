from itertools import combinations

import networkx as nx
import pytest
from lxml import html

from appliance.essay import drawing
from appliance.essay.analysis import analyse_essay
from appliance.essay.graphml import to_graphml
from appliance.essay.layout import lay_out
from appliance.essay.report import to_html
from appliance.readers.documents.reading import parse_typed


def test_the_report_draws_the_key_words_and_loads_nothing(essay):
    page = html.fromstring(to_html(essay))
    for picture in ("Word cloud", "Keyword graph"):
        drawn = page.xpath(f"//svg[@aria-label='{picture}']/text/text()")
        assert {term.word for term in essay.key_lemmas} <= set(drawn)
    assert [mark.text_content() for mark in page.xpath("//div//mark")] == list(
        map(essay.quote, sorted(essay.key_sentences))
    )
    assert [" ".join(block.text_content().split()) for block in page.xpath("//div/p")] == essay.text.split("\n\n")
    assert not page.xpath("//@src | //@href | //script")


def test_a_students_markup_stays_text():
    essay = analyse_essay(
        parse_typed("Tags <i>\n\nI typed <script>go()</script> and {{ 7 }} and \x1b[31m here.", "<img>")
    )
    page = html.fromstring(to_html(essay))
    assert not page.xpath("//script | //i | //img")
    assert "<script>go()</script> and {{ 7 }} and \ufffd[31m" in page.text_content()
    assert "script" in nx.parse_graphml(to_graphml(essay))


@pytest.mark.parametrize("draw", [drawing.cloud, lambda essay: drawing.graph(essay, lay_out(essay))])
def test_no_two_words_overlap(essay, draw):
    for a, b in combinations(draw(essay), 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.size + b.size) / 2


def test_graphml_holds_the_whole_graph(essay):
    graph = nx.parse_graphml(to_graphml(essay))
    assert {lemma for lemma, key in graph.nodes(data="key") if key} == {term.lemma for term in essay.key_lemmas}
    assert graph["street"]["tree"]["weight"] == essay.neighbours("street")["tree"]
    assert graph.nodes["goalkeeper"] == {"count": 1, "key": False}
