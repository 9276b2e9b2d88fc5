import csv
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import jensenshannon

from appliance.compare.baselines import KEY_SENTENCES, LEAD, baselines
from appliance.compare.measuring import measure
from appliance.compare.samples import Measures, Sample, read_samples, source_of, with_baselines
from appliance.compare.significance import Spread, holm, letters, welch
from appliance.compare.table import tabulate
from appliance.errors import PrecisError
from appliance.text.words import count_words
from tests.classroom.school import BEES, SUMMARIES, VOLCANOES

WORDS = st.lists(st.sampled_from(["rock", "lava", "ash", "the", "gas"]), min_size=1, max_size=30)
VALUES = st.lists(st.integers(0, 1000).map(lambda n: n / 1000), min_size=2, max_size=20, unique=True)


def table_of(**writers):
    return tabulate(Sample(name, "S", BEES, "", Measures(value)) for name in writers for value in writers[name])


@given(WORDS, WORDS)
def test_divergence_is_scipys(source, summary):
    [sample] = measure([Sample("W", "S", source_of(" ".join(source)), " ".join(summary))], scores=False)
    counts = [[Counter(text)[word] + 1e-10 for word in sorted({*source, *summary})] for text in (source, summary)]
    expected = np.nan_to_num(jensenshannon(*counts, base=2) ** 2)
    assert sample.measures.divergence == pytest.approx(expected, abs=1e-9)


@given(VALUES, VALUES)
def test_means_deviations_and_tests_are_scipys(first, second):
    rows = {row.writer: Spread(row.n, row.mean, row.sd) for row in table_of(first=first, second=second)}
    assert rows["first"] == pytest.approx((len(first), stats.tmean(first), stats.tstd(first)))
    expected = stats.ttest_ind(first, second, equal_var=False).pvalue
    assert welch(rows["first"], rows["second"]) == pytest.approx(expected, rel=1e-6)


def test_holm_steps_down_and_stops_at_the_first_miss():
    assert holm({(0, 1): 0.016, (0, 2): 0.024, (1, 2): 0.049}) == {(0, 1), (0, 2), (1, 2)}
    assert holm({(0, 1): 0.016, (0, 2): 0.026, (1, 2): 0.03}) == {(0, 1)}


@given(st.sets(st.sampled_from(list(combinations(range(7), 2)))))
def test_two_share_a_letter_exactly_if_they_do_not_differ(differing):
    given_letters = letters(7, differing)
    assert given_letters[0].startswith("a")
    assert all(given_letters)
    assert {(a, b) for a, b in combinations(range(7), 2) if not {*given_letters[a]} & {*given_letters[b]}} == differing


def test_equal_writers_are_seldom_told_apart():
    chance = np.random.default_rng(0)
    tables = (table_of(**{name: chance.normal(0.4, 0.05, 12) for name in "uvwxyz"}) for _ in range(200))
    assert sum(any(row.group != "a" for row in table) for table in tables) <= 16  # uncorrected, about 70


def test_letters_for_overlaps_single_summaries_and_no_spread():
    spread = np.linspace(-0.05, 0.05, 8)
    rows = table_of(far=0.36 + spread, near=0.3 + spread, between=0.33 + spread)
    assert [(row.writer, row.group) for row in rows] == [("near", "a"), ("between", "ab"), ("far", "b")]
    rows = table_of(one=[0.5], low=[0.1, 0.1], high=[0.9, 0.9])
    assert [(row.sd, row.group) for row in rows] == [(0, "a"), (None, "ab"), (0, "b")]


@pytest.mark.parametrize("source", [VOLCANOES, BEES])
def test_baselines_are_the_sources_sentences_at_30_percent(source):
    made = baselines(source)
    assert " ".join(source.paragraphs).startswith(made[LEAD])
    assert made[KEY_SENTENCES] != made[LEAD]
    assert all(sentence in source.text for sentence in made[KEY_SENTENCES].split(". "))
    assert all(0.26 < count_words(text) / count_words(source.text) < 0.34 for text in made.values())


def test_scores_are_the_scorers_and_need_english(scorer):
    spanish = source_of("Los volcanes expulsan roca fundida, cenizas y gases desde el interior de la Tierra. " * 3)
    samples = [Sample("W", "S", source, SUMMARIES["strong"]) for source in (VOLCANOES, spanish, source_of("It is."))]
    strong, foreign, *_ = measure(with_baselines(samples))
    expected = scorer.score(scorer.prepare(VOLCANOES), SUMMARIES["strong"])
    assert strong.measures.divergence == pytest.approx(expected.js_divergence, abs=1e-4)
    assert (strong.measures.content, strong.measures.wording) == (expected.content, expected.wording)
    assert foreign.measures.content is None


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["lesson.pdf", "Hot.", "W", "S"], "row 3: the source has no text"),
        (["Lava is hot.", " ", "W", "S"], "row 3: the summary is empty"),
        (["Lava is hot.", "Hot.", "", "S"], "row 3: the writer is empty"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with (tmp_path / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["source", "summary", "writer", "subject"], ["Ash falls.", "Ash.", "W", "S"], row])
    with pytest.raises(PrecisError, match=message):
        read_samples(tmp_path / "t.csv")
