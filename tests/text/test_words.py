from hypothesis import given
from hypothesis import strategies as st

from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.terminal import printable
from appliance.text.words import count_words


def test_words_are_counted_as_a_student_would():
    assert count_words("A well-known café — it's got 1,000.5 cups.") == 7


def test_lemmas_ignore_capitals_and_possessives():
    lemmas = [word.lemma for word in find_words("Egyptians egyptians CELLS cell’s bacteria")]
    assert lemmas == ["egyptian", "egyptian", "cell", "cell", "bacterium"]


def test_sentences_survive_abbreviations_and_wrapping():
    assert Passage.of("Dr. Søren saw\n😀 it. It ran!  ").sentence_texts == ["Dr. Søren saw 😀 it.", "It ran!"]


@given(st.text())
def test_every_word_starts_in_a_sentence(text):
    passage = Passage.of(text)
    assert len(passage.text) == len(text)
    assert all(any(start <= word.start < end for start, end in passage.sentences) for word in passage.words)


def test_escape_sequences_are_disarmed():
    assert printable("a\x1b[2J\x9b\u202eb\nc") == "a�[2J��b\nc"
