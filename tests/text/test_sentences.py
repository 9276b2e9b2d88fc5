import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.sentences import Span, split_long
from tests.samples import VOLCANOES


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("the ice melts.the sea rises.I swim", 3),
        ("We cut approx. ten metres, e.g. for Mrs. Lee. It was enough.", 2),
        ("See www.example.org or notes.txt for the U.S.A figure of 3.5 tonnes.", 1),
        ("ice melts\nthe sea rises\nwe move inland", 3),
        ("The ice melts because of the\nSun and the warm sea", 1),
        ("1) ice melts\n2) the sea rises", 2),
    ],
)
def test_sentences_are_found_as_they_were_meant(text, count):
    assert len(Passage.of(text).sentences) == count


@pytest.mark.parametrize("width", [40, 60, 72])
def test_wrapping_ends_no_sentence(width):
    wrapped = textwrap.fill(VOLCANOES["strong"], width)
    assert Passage.of(wrapped).sentence_texts == Passage.of(VOLCANOES["strong"]).sentence_texts


@pytest.mark.parametrize("pair", ["leaf leaves", "life lives", "half halves", "axis axes", "bacterium bacteria"])
def test_an_irregular_plural_has_its_singulars_lemma(pair):
    assert len({word.lemma for word in find_words(pair)}) == 1


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["ice", "melts.", "and", "\n", "\n- ", "2.", "Dr.", "?", '"', "é"]), max_size=150))
def test_no_word_is_lost_by_splitting(parts):
    passage = Passage.of(" ".join(parts))
    prose = passage.as_prose()
    assert [prose.text[word.start : word.end] for word in prose.words] == [
        passage.text[word.start : word.end] for word in passage.words
    ]
    if passage.words:
        pieces = [prose.text[start:end].split() for start, end in split_long(prose.text, Span(0, len(prose.text)), 20)]
        assert [word for piece in pieces for word in piece] == prose.text.split()
        assert max(map(len, pieces)) <= 20
