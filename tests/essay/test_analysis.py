import json
import subprocess
import sys
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.essay.analysis import analyse_essay
from appliance.essay.drafts import compare_drafts, paired_paragraphs
from appliance.essay.reflection import reflective_questions
from appliance.essay.report import to_html
from appliance.essay.result import Essay, Ranking, Role

PIECES = [
    "Trees ",
    "cool ",
    "the ",
    "town",
    ". ",
    "\n\n",
    "Conclusion",
    "References",
    "Contents",
    "1",
    "😀 ",
    "Søren’s ",
]


def asked(essay):
    return {question.name: question.text for question in reflective_questions(essay)}


def test_key_words_phrases_and_themes(essay):
    assert [term.lemma for term in essay.key_lemmas[:3]] == ["street", "tree", "town"]
    assert essay.key_phrases[0].text == "street trees"
    assert any({"water", "drain"} <= set(theme) and "tree" not in theme for theme in essay.themes)


def test_only_the_students_own_sentences_count(sample, essay):
    padded = analyse_essay(f"{sample.text}\n\nReferences\n\n" + "Walrus tusks and walrus ice.\n\n" * 30)
    assert (padded.key_lemmas, padded.word_count) == (essay.key_lemmas, essay.word_count)


def test_moving_from_a_word_to_its_neighbours_and_sentences(essay):
    assert next(iter(essay.neighbours("street"))) == "tree"
    with_drains = tuple(at for at in range(len(essay.sentences)) if "drains" in essay.quote(at))
    assert essay.sentences_with("drain") == with_drains
    assert [section.role for section in essay.sections][-2:] == [Role.CONCLUSION, Role.WORD_COUNT]


def test_a_paragraph_about_something_else_is_loose(sample, essay):
    assert [sample.paragraphs[number - 1][:9] for number in essay.loose_paragraphs] == ["My cousin"]
    assert "My cousin plays goalkeeper" in asked(essay)["loose-paragraph"]


def test_the_quoted_question_serves_when_none_is_given(essay):
    assert [idea.word for idea in essay.question_ideas if not idea.covered] == ["wildlife"]
    assert "“wildlife”" in asked(essay)["question-missed"]


def test_draft_against_draft():
    earlier, later = analyse_essay("Bees carry pollen."), analyse_essay("Bees carry sweet nectar.")
    change = compare_drafts(earlier, later)
    assert {term.lemma for term in change.entered} == {"sweet", "nectar"}
    assert ([term.lemma for term in change.left], change.words_added) == (["pollen"], 1)


BEES = "Bees carry pollen from flower to flower in the spring."
HIVE = "The queen lays all the eggs, and the workers feed the young."
WINTER = "In winter they huddle together and live on their honey."
WASPS = "Wasps hunt other insects, and build nests of paper."


def revised(paragraph):
    return paragraph.replace(".", ", as I have seen.")


@pytest.mark.parametrize(
    ("before", "after", "pairs"),
    [
        (
            [BEES, HIVE],
            [revised(BEES), WASPS, revised(HIVE)],
            [(BEES, revised(BEES)), ("", WASPS), (HIVE, revised(HIVE))],
        ),
        ([BEES, WASPS, HIVE], [revised(HIVE)], [(BEES, ""), (WASPS, ""), (HIVE, revised(HIVE))]),
        (
            [f"{BEES} {HIVE}", WINTER],
            [BEES, HIVE, revised(WINTER)],
            [(f"{BEES} {HIVE}", f"{BEES} {HIVE}"), (WINTER, revised(WINTER))],
        ),
    ],
)
def test_paragraphs_are_paired_when_their_number_changes(before, after, pairs):
    assert list(paired_paragraphs(before, after)) == pairs


@given(*[st.lists(st.sampled_from([BEES, HIVE, WINTER, revised(BEES), f"{HIVE} {WASPS}", "?"]), max_size=6)] * 2)
def test_pairing_loses_no_paragraph(before, after):
    pairs = list(paired_paragraphs(before, after))
    for side, draft in enumerate((before, after)):
        assert " ".join(pair[side] for pair in pairs if pair[side]) == " ".join(draft)


def test_an_abbreviation_is_a_word_of_its_own():
    essay = analyse_essay("AI helps us. The US sells AI, and AI needs power. It is costly for the US.")
    assert [(term.word, term.count) for term in essay.key_lemmas[:2]] == [("AI", 3), ("US", 2)]


def test_the_remains_of_an_apostrophe_are_no_key_words():
    assert set(analyse_essay("Bees don t sting. Bees dont bite. Bees don`t hunt.").terms) == {
        "bee",
        "sting",
        "bite",
        "hunt",
    }


def test_an_analysis_stored_without_concerns_still_gets_a_question(essay):
    packed = json.loads(essay.to_json()) | {"question_ideas": [["shade", 1, True]]}
    del packed["concerns"]
    old = Essay.from_json(json.dumps(packed))
    assert (old.question_ideas[0].label, list(asked(old))) == ("shade", ["top-sentence"])


@pytest.mark.parametrize("ranking", [ranking for ranking in Ranking if ranking is not Ranking.PUBLISHED])
def test_a_short_essay_still_gets_key_words(ranking):
    assert [term.word for term in analyse_essay("Bees sting.", ranking=ranking).key_lemmas] == ["Bees", "sting"]


def test_an_empty_essay_gets_a_question():
    assert list(asked(analyse_essay(""))) == ["too-little"]


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join) | st.text(), st.sampled_from(Ranking))
def test_any_text_gives_a_sound_result(text, ranking):
    essay = analyse_essay(text, ranking=ranking, question="Why do trees cool the town?")
    assert Essay.from_json(essay.to_json()) == essay
    assert all(before.end <= after.start for before, after in pairwise(essay.sentences))
    assert all({link.first, link.second} <= essay.terms.keys() for link in essay.links)
    assert all(essay.sentences[at].role.is_own for lemma in essay.terms for at in essay.sentences_with(lemma))
    assert "Questions to think about" in to_html(essay)


def test_spans_point_at_the_words():
    essay = analyse_essay("😀 Søren’s bees hum.\n\nOur 🐝 bee\nsleeps.")
    assert [essay.text[start:end] for start, end in essay.terms["bee"].spans] == ["bees", "bee"]


def test_a_stored_result_keeps_its_types(essay):
    restored = Essay.from_json(essay.to_json())
    assert restored.sentences[0].role is Role.TITLE
    assert restored.ranking is Ranking.FOCUS


def test_limits():
    with pytest.raises(PrecisError, match="50,000 words"):
        analyse_essay("bee " * 50_001)
    with pytest.raises(PrecisError, match="10,000 different words"):
        analyse_essay(" ".join(f"w{a}x{b}" for a, b in product(range(101), range(100))))
    with pytest.raises(PrecisError, match="too long for the null model"):
        analyse_essay("bee " * 10_001, null_model=True)
    with pytest.raises(PrecisError, match="another ranking"):
        analyse_essay("Bees sting.", ranking=Ranking.FREQUENCY, null_model=True)


def test_a_seat_can_show_a_result_without_the_heavy_libraries():
    code = "import sys, appliance.essay.reflection, appliance.essay.limits; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "networkx", "scipy", "simplemma"} & set(loaded)
