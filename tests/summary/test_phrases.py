import pytest

from appliance.summary.assessment import KeyPhrase
from appliance.summary.keyphrases.matching import locate_phrase, mentioned
from appliance.text.document import Block, Document
from appliance.text.lemmas import find_words


def test_key_phrases_are_the_lessons_terms(volcanoes, bees):
    assert {"magma", "lava", "tectonic plates"} <= {key.phrase for key in volcanoes.key_phrases}
    assert {"nectar", "pollination", "waggle dance"} <= {key.phrase for key in bees.key_phrases}


def test_each_key_phrase_is_in_its_paragraphs(volcanoes):
    assert len(volcanoes.key_phrases) == 10
    for key in volcanoes.key_phrases:
        assert key.paragraphs
        for number in key.paragraphs:
            assert mentioned([key], find_words(volcanoes.document.paragraphs[number - 1]))


def test_paragraphs_count_from_one_without_headings_and_the_fullest_comes_first():
    blocks = (Block("Cells", 1), Block("A cell."), Block("Cellars."), Block("More", 2), Block("Cells make cells."))
    assert locate_phrase(Document("", blocks), "cell").paragraphs == (3, 1)
    assert locate_phrase(Document("", blocks), "atom").paragraphs == ()


@pytest.mark.parametrize(
    ("phrase", "summary", "is_there"),
    [
        ("art", "A particle moves.", False),
        ("cell", "CELLS divide.", True),
        ("plate", "They plant seeds.", False),
        ("law of demand", "Demand has a law.", True),
        ("shield volcano", "A volcano erupts.", False),
        ("vizier", "The vizers kept records.", True),
        ("vizier", "The visors kept the sun off.", False),
    ],
)
def test_phrases_match_by_lemma(phrase, summary, is_there):
    assert bool(mentioned([KeyPhrase(phrase, (1,))], find_words(summary))) == is_there
