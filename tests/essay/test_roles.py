import textwrap

import pytest

from appliance.essay.result import Role
from appliance.essay.roles import find_roles
from appliance.readers.documents.reading import parse_markdown, parse_typed
from scripts.benchmarks.essay import LABELLED, labelled_and_found, read_labelled

# The held-out essays are for the benchmark alone, so that no rule is ever fitted to them.
ESSAYS = sorted((LABELLED / "development").iterdir())
QUESTION = "Why do rivers bend on flat land?"
BODY = "Water takes the easy way. It never stops.\n\nThe outer bank wears away. Sand settles inside.\n\nSo bends grow."


def roles(text, question=""):
    return [sentence.role for sentence in find_roles(parse_typed(text, "x"), question)]


@pytest.mark.parametrize("path", ESSAYS, ids=lambda path: path.stem)
def test_model_labelled_essays(path):
    labelled, found = zip(*labelled_and_found(path), strict=True)
    assert found == labelled


def test_those_essays_use_every_role():
    assert {role for path in ESSAYS for role, _ in read_labelled(path)[1]} == set(Role)


def test_wrapping_changes_no_role(sample):
    wrapped = "\n\n".join(textwrap.fill(block.text, 64) for block in sample.blocks)
    assert roles(wrapped) == [sentence.role for sentence in find_roles(sample)]


def test_a_quoted_question_is_not_the_students():
    assert roles(f"{QUESTION} {BODY}", QUESTION)[:2] == [Role.QUESTION, Role.INTRODUCTION]
    assert roles(f"{QUESTION} {BODY}")[0] is Role.INTRODUCTION


def test_a_question_turned_into_a_claim_is_the_students():
    assert roles(f"Rivers bend on flat land because they are slow. {BODY}", QUESTION)[0] is Role.INTRODUCTION


@pytest.mark.parametrize(
    "question", ["Should dogs be kept out of public parks?", "Dogs should be kept out of public parks. Do you agree?"]
)
@pytest.mark.parametrize(
    "opening",
    [
        "Yes, dogs should be kept out of public parks.\n\n",
        "Dogs should be kept out of public parks. ",
        "No, dogs should not be kept out of public parks. ",
        "I agree dogs should be kept out of public parks.\n\n",
    ],
)
def test_a_thesis_that_echoes_the_question_is_the_students(question, opening):
    assert roles(opening + BODY, question)[0] is Role.INTRODUCTION
    assert roles(f"{BODY}\n\n{opening}", question)[-1] is Role.CONCLUSION


def test_a_statement_copied_with_its_task_is_the_question():
    question = "Dogs should be kept out of public parks. Discuss."
    assert roles(f"{question} {BODY}", question)[:3] == [Role.QUESTION, Role.QUESTION, Role.INTRODUCTION]


@pytest.mark.parametrize("heading", ["## Contents\n\n", ""])
@pytest.mark.parametrize("last", ["Bibliography", "Appendix"])
def test_a_list_of_contents_starts_no_back_matter(heading, last):
    listed = f"{heading}1. Early days\n2. The war\n3. Later life\n4. {last}"
    text = f"# A Nurse\n\nThis is about a nurse.\n\n{listed}\n\n## Youth\n\n{BODY}\n\n## {last}\n\nMy own notes."
    found = [sentence.role for sentence in find_roles(parse_markdown(text, "x").as_written)]
    assert [role.is_own for role in found[-7:]] == [True] * 5 + [False] * 2


@pytest.mark.parametrize("greeting", ["Dear Council,", "Dear Sir or Madam", "To whom it may concern:"])
@pytest.mark.parametrize("farewell", ["Yours faithfully\nA Reader", "Best wishes,\n\nClass 6"])
def test_a_letters_greeting_and_signature_are_not_its_argument(greeting, farewell):
    letter = f"4 Mill Lane\n\n{greeting}\n\nRe: The river\n\n{BODY}\n\n{farewell}"
    assert roles(letter) == [Role.PREFACE, Role.PREFACE, Role.TITLE, *roles(BODY), Role.AFTERWORD, Role.AFTERWORD]


def test_a_title_that_starts_like_a_greeting_is_a_title():
    assert roles(f"Dear Old Water\n\n{BODY}")[0] is Role.TITLE
