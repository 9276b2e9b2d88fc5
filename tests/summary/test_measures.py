from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon

from appliance.summary.scoring.divergence import WordDistribution
from appliance.text.copying import RUN_LENGTHS, WordRuns, copied_spans
from appliance.text.lemmas import find_words

TEXTS = st.lists(st.sampled_from(["ash", "gas", "the"]), min_size=1, max_size=40)


def words(forms):
    return find_words(" ".join(forms))


def runs(forms, length):
    return [tuple(forms[start : start + length]) for start in range(len(forms) - length + 1)]


@given(TEXTS, TEXTS)
def test_divergence_agrees_with_scipy(lesson, summary):
    counts = [[Counter(text)[form] + 1e-10 for form in sorted({*lesson, *summary})] for text in (lesson, summary)]
    expected = jensenshannon(*counts, base=2) ** 2
    assert WordDistribution(words(lesson)).divergence(words(summary)) == pytest.approx(expected, abs=1e-7)


@given(TEXTS, TEXTS)
def test_copied_lengths_agree_with_a_plain_search(lesson, summary):
    expected = [0] * len(summary)
    for length in RUN_LENGTHS:
        for start, run in enumerate(runs(summary, length)):
            if run in runs(lesson, length):
                expected[start : start + length] = [length] * length
    assert WordRuns(words(lesson)).copied_lengths(words(summary)).tolist() == expected


def test_containment_is_the_share_of_distinct_trigrams_without_stop_words():
    lesson = WordRuns(find_words("Hot magma rises through the cracks."))
    assert lesson.containment(find_words("The hot magma rises in cracks, cools, hardens.")) == 2 / 4
    assert lesson.containment(find_words("Hot magma")) == 0


def test_copied_spans_ignore_case_punctuation_and_invisible_characters():
    text = "I read that HOT mag\u00adma rises, through the cracks and then stops."
    found = find_words(text)
    lengths = WordRuns(find_words("Hot magma rises through the cracks.")).copied_lengths(found)
    assert [text[start:end] for start, end in copied_spans(found, lengths)] == [
        "HOT mag\u00adma rises, through the cracks"
    ]
