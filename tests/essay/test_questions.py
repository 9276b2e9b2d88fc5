import pytest

from appliance.essay.analysis import analyse_essay
from appliance.essay.reflection import reflective_questions
from appliance.readers.documents.reading import parse_typed
from scripts.benchmarks.first_questions import ask_about

LESSON = parse_typed(
    "Cars and lorries burn diesel, which fills the air of a city with soot.\n\n"
    "Mountain glaciers are melting, because the climate of the world is warmer.\n\n"
    "Farmers in dry lands dig deep wells to water their crops.",
    "lesson",
)


def covered(text, question):
    return {idea.word: idea.covered for idea in analyse_essay(text, question=question).question_ideas}


def names(essay, answered=()):
    return [question.name for question in reflective_questions(essay, answered)]


def test_each_development_draft_is_first_asked_what_fits_it():
    assert [(fits, asked[0].name) for fits, asked in ask_about("development") if asked[0].name not in fits] == []


@pytest.mark.parametrize("word", ["mobiles", "cellphones", "phoens", "a phone"])
def test_a_part_of_the_question_is_taken_up_in_any_words(word):
    assert covered(f"We lose sleep over {word}.", "Discuss phones and farming.") == {"phones": True, "farming": False}


def test_a_word_is_not_taken_up_by_one_that_contains_it():
    assert covered("Cars pollute with particles.", "Discuss pollution and art.") == {"pollution": True, "art": False}


def test_instructions_and_filler_are_no_part_of_the_question():
    question = "State what it takes to be a good leader. Use two examples from the text, and write 200 words."
    assert covered("Nothing.", question) == {"leader": False}


def test_a_step_of_the_argument_is_taken_up_without_being_named():
    question = "Give the advantages and disadvantages of buses."
    assert covered("Buses are cheap.", question) == {"buses": True, "advantages": True, "disadvantages": False}


def test_the_lessons_ideas_are_taken_up_by_meaning():
    essay = analyse_essay("Traffic smoke makes our town hard to breathe in. Ice on the peaks thaws.", lesson=LESSON)
    assert [(idea.paragraph, idea.covered) for idea in essay.lesson_ideas] == [(1, True), (2, True), (3, False)]


def test_an_essay_copied_from_the_lesson_is_asked_for_its_own_words():
    assert names(analyse_essay(LESSON.text, lesson=LESSON))[0] == "copied"


def test_an_explanation_is_asked_for_no_position_and_no_other_side():
    text = "Buses carry many people. " + "They stop at the market, the clinic, the school and the bridge. " * 5
    assert "no-position" in names(analyse_essay(text, question="Should we have more buses?"))
    assert not {"no-position", "one-sided"} & set(names(analyse_essay(text, question="Describe our buses.")))


def test_questions_come_three_at_a_time():
    text = "\n\n".join(
        [
            "Buses are a thing that we see on the road all the time, and we should have more.",
            "Buses are nice. They are great. We all love them very much indeed.",
            "Another thing is that there are big buses and there are small buses, and they go here and there a lot",
        ]
    )
    essay = analyse_essay(text, question="Should we have more buses? Explain what they would cost.")
    first = [question.text for question in reflective_questions(essay)]
    assert len(first) == len(names(essay, first[:2])) == 3
    assert names(essay, first)[:3] == names(essay)
    assert len(names(essay, first)) > 3
