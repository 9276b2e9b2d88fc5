"""The questions that an essay raises for its writer. Their wording is data, in reflection.json."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from appliance.essay.drafts import compare_drafts
from appliance.essay.result import Essay, Role

_WORDING: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_MOST_QUESTIONS = 7


@dataclass(frozen=True)
class Question:
    name: str  # unique within an essay, so a student's answer can be stored under it
    text: str


def reflective_questions(essay: Essay, earlier: Essay | None = None) -> tuple[Question, ...]:
    """The most pressing first."""
    if not essay.key_sentences:
        return (_ask("too-little"),)
    return tuple(islice(_questions(essay, earlier), _MOST_QUESTIONS))


def _questions(essay: Essay, earlier: Essay | None) -> Iterator[Question]:
    yield from _about("key-words", (term.word for term in essay.key_lemmas))
    yield from _about("question-missed", (idea.word for idea in essay.question_ideas if not idea.covered))
    for number in essay.loose_paragraphs[:1]:
        first = next(at for at, sentence in enumerate(essay.sentences) if sentence.paragraph == number)
        yield _ask("loose-paragraph", number=number, opening=_opening(essay.quote(first)))
    if earlier:
        change = compare_drafts(earlier, essay)
        yield from _about("entered", (term.word for term in change.entered))
        yield from _about("left", (term.word for term in change.left))
    yield from _about("lesson-missed", (idea.word for idea in essay.lesson_ideas if not idea.covered))
    yield from _about_the_ending(essay)
    yield _ask("top-sentence", opening=_opening(essay.quote(essay.key_sentences[0])))
    if len(essay.themes) > 1:
        first_theme, second_theme = (_listed(_words(essay, theme)) for theme in essay.themes[:2])
        yield _ask("themes", first=first_theme, second=second_theme)


def _about_the_ending(essay: Essay) -> Iterator[Question]:
    if all(sentence.role is not Role.CONCLUSION for sentence in essay.sentences):
        yield _ask("no-conclusion")
    if essay.echo is None:
        return
    if not essay.echo.shared:
        yield _ask("no-echo")
    elif essay.echo.introduction_only:
        yield from _about("dropped", _words(essay, essay.echo.introduction_only))
    else:
        yield from _about("unannounced", _words(essay, essay.echo.conclusion_only))
    counts = {role.value: essay.key_sentences_in(role) for role in (Role.INTRODUCTION, Role.CONCLUSION)}
    yield _ask("key-sentences", total=len(essay.key_sentences), **counts)


def _ask(name: str, /, **values: object) -> Question:
    return Question(name, _WORDING[name].format(**values))


def _about(name: str, words: Iterable[str]) -> Iterator[Question]:
    if listed := _listed(words):
        yield _ask(name, words=listed)


def _words(essay: Essay, lemmas: Iterable[str]) -> Iterator[str]:
    return (essay.terms[lemma].word for lemma in lemmas)


def _listed(words: Iterable[str]) -> str:
    quoted = [f"“{word}”" for word in islice(words, 3)]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def _opening(sentence: str) -> str:
    return textwrap.shorten(sentence[:200], 60, placeholder="…").rstrip(".")
