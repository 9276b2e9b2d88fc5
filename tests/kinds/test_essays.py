import subprocess
import sys
from itertools import product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from appliance.classroom.records import Outcome
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.essay.analysis import analyse_essay
from appliance.essay.drafts import paired_paragraphs
from appliance.essay.notes import MAX_THEMES, Notes, lemma_of
from appliance.kinds.essay.drafts import Brief, Draft, edit_essay, why_unread
from appliance.kinds.essay.files import graphml_of, is_on_stick, read_essay
from appliance.kinds.essay.insights import ClassEssays, missed_ideas, shared_words
from appliance.kinds.essay.kind import KIND
from appliance.kinds.essay.report import essay_html
from appliance.store.codec import encode
from appliance.text.document import Block, Document
from tests.classroom.school import BEES, VOLCANOES
from tests.kinds.essays import EARLY, QUESTION, WHOLE, set_essay

TREES = analyse_essay(WHOLE)


@pytest.fixture
def ada(school):
    return school.enrol("Ada")


def test_a_draft_is_analysed_and_never_graded(school, ada):
    lesson = set_essay(school, lesson=BEES)
    attempt = school.hand_in(ada, lesson, WHOLE)
    assert attempt.analysis.score is None
    assert attempt.outcome not in (Outcome.PASSED, Outcome.FAILED)
    assert {"wildlife"} < set(attempt.missing)
    assert "wildlife" in attempt.feedback[0]
    assert Draft.of(attempt).essay == analyse_essay(WHOLE, question=QUESTION, lesson=BEES)


@pytest.mark.parametrize(("question", "reasons"), [(QUESTION, ["language"]), ("Why is “shit” a rude word?", [])])
def test_offensive_words_go_to_the_teacher_unless_the_question_has_them(school, ada, question, reasons):
    assert Draft.of(school.hand_in(ada, set_essay(school, question), f"{EARLY} This is shit."))
    assert school.reasons() == reasons


def test_the_text_is_stored_again_only_if_reading_changed_it(school, ada):
    lesson = set_essay(school)
    assert "goalkeeper on Saturdays. Her" not in encode(school.hand_in(ada, lesson, TREES.text).analysis.detail)
    assert Draft.of(ada.attempts(lesson)[0]).essay.text == Draft.of(school.hand_in(ada, lesson, WHOLE)).essay.text


def test_many_drafts_make_nobody_stuck_and_only_a_teacher_passes_one(school, ada):
    lesson, review = set_essay(school), school.teacher.review

    def state():
        return ada.assignment(lesson).progress.state

    last = school.hand_in(ada, lesson, *(EARLY + " Yes." * n for n in range(5)))
    assert (state(), school.reasons()) == (State.HANDED_IN, [])
    review.override(last.id, Outcome.REVISE)
    assert state() is State.REVISING
    last = school.hand_in(ada, lesson, WHOLE)
    assert state() is State.HANDED_IN
    review.override(last.id, Outcome.PASSED)
    school.hand_in(ada, lesson, EARLY)
    assert (state(), school.reasons()) == (State.PASSED, [])


def test_limits(school, ada):
    essay, summary = set_essay(school), school.assign(VOLCANOES)
    ada.save_draft(essay, "a" * KIND.most_characters)
    for lesson, size in ((essay, KIND.most_characters + 1), (summary, KIND.most_characters)):
        with pytest.raises(PrecisError, match="Shorten it"):
            ada.save_draft(lesson, "a" * size)
    babble = " ".join(map("".join, product("bcdfgkmpqvx", repeat=4)))
    assert "different words" in why_unread(school.hand_in(ada, essay, babble))


def test_pasting_is_on_for_essays_unless_the_teacher_turns_it_off(school, ada):
    essay, summary = set_essay(school), school.assign(VOLCANOES)
    assert (ada.may_bring_text(essay), ada.may_bring_text(summary)) == (True, False)
    edit_essay(school.teacher.library, school.teacher.library.lesson(essay), "Trees", Brief(QUESTION, may_paste=False))
    assert not ada.may_bring_text(essay)


def test_a_question_of_several_lines_stays_apart_from_a_lesson_with_no_heading(school, ada):
    lesson = set_essay(school, "Why?\n\n# Say how.", Document("notes.txt", (Block("Leaves give shade."),)))
    brief = Brief.of(ada.version(lesson))
    assert (brief.question, brief.lesson.paragraphs) == ("Why?\n# Say how.", ("Leaves give shade.",))
    with pytest.raises(PrecisError, match="question is empty"):
        set_essay(school, " ? ")


def test_notes_are_their_writers_own_and_count_their_revisions(school, ada):
    lesson, ben, outsider = set_essay(school), school.enrol("Ben"), school.enrol("Cy", "8B")
    for answer in ("First", "Second", "Second"):
        ada.change_notes(lesson, lambda notes, answer=answer: notes.with_answer("Why?", answer))
    assert (ada.notes(lesson).answers, ben.notes(lesson)) == ({"Why?": "Second"}, Notes())
    assert school.store.value("SELECT revision FROM reflections") == 2
    with pytest.raises(PrecisError, match="not assigned"):
        outsider.change_notes(lesson, lambda notes: notes)


@given(st.lists(st.tuples(st.sampled_from(["tree", "water", "mine"]), st.sampled_from([None, "Theme 1", "New"]))))
def test_a_word_is_in_the_last_theme_that_it_was_put_in(moves):
    notes = Notes()
    for lemma, theme in moves:
        notes = notes.with_word(TREES, lemma, lemma, theme)
    for lemma, theme in dict(moves).items():
        assert [name for name, words in notes.themes.items() if lemma in words] == ([theme] if theme else [])


def test_themes_keep_their_names_apart_and_have_a_limit():
    notes = Notes().with_theme(TREES, "Shade", instead_of="Theme 1")
    assert notes.themes["Shade"] == Notes().themes_of(TREES)["Theme 1"]
    with pytest.raises(PrecisError, match="already have"):
        notes.with_theme(TREES, "shade")
    with pytest.raises(PrecisError, match="the most"):
        Notes({str(n): {} for n in range(MAX_THEMES)}).with_theme(TREES, "More")
    assert [lemma_of(TREES, word) for word in ("Trees", "Heavy rain")] == ["tree", "heavy rain"]


@given(*[st.lists(st.sampled_from("abcde"), max_size=8)] * 2)
def test_pairing_paragraphs_loses_none(before, after):
    pairs = list(paired_paragraphs(before, after))
    assert [" ".join(pair[side] for pair in pairs).split() for side in (0, 1)] == [before, after]


def test_the_report_has_the_students_notes_as_text_and_keeps_its_styles_to_itself(school, ada):
    lesson = set_essay(school)
    school.hand_in(ada, lesson, EARLY, WHOLE)
    ada.change_notes(lesson, lambda notes: notes.with_answer("Why?", "<script>1</script>").with_theme(TREES, "<i>"))
    fragment = html.fromstring(essay_html(school.store, ada.attempts(lesson)))
    assert all(text in fragment.text_content() for text in ("<script>1</script>", "<i>", "Key since the earlier"))
    assert len(fragment.xpath("//svg")) == 3
    assert not fragment.xpath("//script | //i")
    assert all(".essay-report" in rule for rule in fragment.findtext("style").strip().split("\n"))
    ada.submit(lesson, "<b>Unread</b>")
    assert "&lt;b&gt;Unread" in essay_html(school.store, ada.attempts(lesson))


def test_a_seat_draws_the_report_without_the_heavy_libraries(school, ada):
    school.hand_in(ada, set_essay(school), WHOLE)
    code = """import sys, tui.essay.views
from appliance.classroom.work import attempts
from appliance.kinds.essay import report as essay_report
from appliance.store import database as store
opened = store.Store()
assert "<svg" in essay_report.essay_html(opened, attempts.history(opened, 1, 1))
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "networkx", "scipy", "simplemma", "onnxruntime"} & set(loaded)


def test_insights_count_each_students_latest_draft(school, ada):
    lesson, ben = set_essay(school), school.enrol("Ben")
    school.enrol("Cy")
    school.hand_in(ada, lesson, EARLY, WHOLE)
    school.hand_in(ben, lesson, "Drains flood. Trees help the drains.")
    writers = ClassEssays(school.class_id(), lesson).writers(school.teacher.review)
    assert [(writer.name, writer.drafts) for writer in writers] == [("Ada", 2), ("Ben", 1), ("Cy", 0)]
    assert [writer.outline.remarks for writer in writers[:2]] == [("loose paragraph",), ("no conclusion",)]
    assert missed_ideas(writers)[0] == ("wildlife", 2)
    assert {word.lower() for word, count in shared_words(writers) if count == 2} == {"trees", "drains", "flood"}


def test_a_student_opens_only_essays_and_only_on_the_stick(tmp_path):
    stick, secret = tmp_path / "stick", tmp_path / "secret.txt"
    stick.mkdir()
    for path in (secret, stick / "slips.html", stick / "mine.txt"):
        path.write_text("Café\n====\nSome words.", encoding="utf-8")
    links = {"link.txt": secret, "out": tmp_path, "loop.txt": stick / "loop.txt", "slips.txt": stick / "slips.html"}
    for name, target in links.items():
        (stick / name).symlink_to(target)
    for name in ("../secret.txt", "link.txt", "out/secret.txt", "loop.txt", "slips.html", "slips.txt", "gone.txt"):
        with pytest.raises(PrecisError, match="not an essay on the stick"):
            read_essay(stick / name, stick)
    assert read_essay(stick / "mine.txt", stick) == "# Café\n\nSome words."
    (stick / "bad.docx").write_text("not a document")
    with pytest.raises(PrecisError, match=r"bad\.docx is damaged"):
        read_essay(stick / "bad.docx", stick)


def test_a_drive_that_holds_the_store_is_no_stick(school, tmp_path):
    assert school.store.path.is_relative_to(tmp_path)
    assert not is_on_stick(tmp_path, tmp_path)


def test_a_seat_exports_the_whole_graph():
    assert "goalkeeper" in nx.parse_graphml(graphml_of(TREES))
