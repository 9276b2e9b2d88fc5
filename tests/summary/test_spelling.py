import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.spelling import Speller
from exporter.data.rewriting import REWRITINGS
from tests.samples import VOLCANOES

SPELLER = Speller.of_lesson(
    find_words("The pharaohs' labor built a color center, in theater 12. Plates organize mitosis.")
)
COMMON = {"b": ["because"]}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Teh pharoahs bilt it becuase", "the pharaohs built it because"),
        ("Labour, colour, centre: organise!", "labor, color, center: organize!"),
        ("They plant meiosis in 13 hours", "They plant meiosis in 13 hours"),
        ("xqzzy", "xqzzy"),
    ],
)
def test_slips_are_mended_and_real_words_stand(typed, read):
    assert SPELLER.respell(Passage.of(typed), COMMON).text == read


@given(
    st.lists(
        st.sampled_from(["Teh", "pharoh's", "colour.", "becuase", "ash", "\uff2cabr", "\n", "“", "é."]), max_size=30
    )
)
def test_words_and_sentences_stay_one_for_one(pieces):
    typed = Passage.of(" ".join(pieces))
    read = SPELLER.respell(typed, COMMON)
    assert read.words == find_words(read.text)
    assert [len(find_words(text)) for text in read.sentence_texts] == [
        len(find_words(text)) for text in typed.sentence_texts
    ]


def test_a_misspelt_key_phrase_is_not_missing(scorer, volcanoes):
    text = VOLCANOES["strong"].replace("tectonic", "tektonic")
    assert scorer.score(volcanoes, text).missing == scorer.score(volcanoes, VOLCANOES["strong"]).missing


def test_copied_spans_fit_the_text_as_typed(scorer, volcanoes):
    text = "I thinnnk that Meltted rock below the surfce is called magma, you see."
    [(start, end)] = scorer.score(volcanoes, text).copied
    assert text[start:end] == "Meltted rock below the surfce is called magma"


@pytest.mark.parametrize("way", REWRITINGS)
def test_the_way_it_is_written_hardly_moves_content(scorer, volcanoes, way):
    text = VOLCANOES["strong"] + " They analyze the color of the ash."
    rewritten = REWRITINGS[way](text, random.Random(0))
    assert rewritten != text
    assert scorer.score(volcanoes, rewritten).content == pytest.approx(scorer.score(volcanoes, text).content, abs=0.15)
