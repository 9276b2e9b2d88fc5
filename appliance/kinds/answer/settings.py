"""The short answer as a kind of assignment: a question's settings, and the files that a teacher adds to it."""

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, cast

from msgspec.structs import replace

from appliance.classroom.lessons.library import Library, Section
from appliance.classroom.lessons.sections import from_editable, to_editable
from appliance.classroom.records import Analysis, Attempt, Lesson, Settings, Version
from appliance.classroom.work.attempts import marked_attempts
from appliance.classroom.work.trials import try_out
from appliance.errors import PrecisError
from appliance.levels.archive import describe, model_bytes
from appliance.levels.choices import Choices
from appliance.levels.marks import MAX_READ, Marked
from appliance.levels.question import MAX_LINE, Idea, Level, Question
from appliance.levels.rule import Rule
from appliance.store.database import Store
from appliance.text.document import Document

ONTOLOGY, PACK = "ontology", "pack"


class AnswerSettings(Settings, frozen=True):
    """The question's own words are the lesson's text."""

    kind: ClassVar[str] = "answer"
    levels: tuple[Level, ...]
    ideas: tuple[Idea, ...]
    pass_level: int
    needs: tuple[int, ...] = ()

    @classmethod
    def of(cls, version: Version) -> "AnswerSettings":
        return cast(AnswerSettings, version.settings)

    @classmethod
    def now(cls, attempt: Attempt) -> "AnswerSettings":
        return cast(AnswerSettings, attempt.settings_now)

    @property
    def scale(self) -> list[int]:
        return [level.level for level in self.levels]

    @property
    def rule(self) -> Rule:
        return _rule(self.levels, self.ideas, self.needs)


@lru_cache(maxsize=64)
def _rule(levels: tuple[Level, ...], ideas: tuple[Idea, ...], needs: tuple[int, ...]) -> Rule:
    return Rule.of(Question("", levels, ideas, needs))


def question_of(version: Version) -> Question:
    settings = AnswerSettings.of(version)
    return Question(to_editable(version.document), settings.levels, settings.ideas, settings.needs)


def usual_pass_level(question: Question) -> int:
    """Two thirds of the way up: 3 on a scale of 0 to 4."""
    return question.scale[round((len(question.levels) - 1) * 2 / 3)]


def add_question(
    library: Library, title: str, question: Question, pass_level: int, reading: Lesson | None = None
) -> int:
    settings = _settings(_with_key_in_words(question, is_check=bool(reading)), pass_level)
    return library.add_sections(
        [Section(_document(title, question), settings, part_of=reading.uid if reading else "")]
    )[0]


def edit_question(library: Library, seen: Lesson, title: str, question: Question, pass_level: int) -> None:
    question = _with_key_in_words(question, is_check=bool(seen.part_of))
    shown = library.version(seen.version_id).settings
    settings = replace(shown, levels=question.levels, ideas=question.ideas, pass_level=pass_level, needs=question.needs)
    library.edit(seen.id, title=title, document=_document(title, question), settings=settings, seen=seen)


def try_answer(store: Store, question: Question, text: str) -> Analysis:
    """What a student would get for it by the rule, before the question is saved."""
    return try_out(store, _document("Trial", question), _settings(question, question.scale[-1]), text)


def plain_idea(statement: str) -> Idea:
    """Without the signs that would divide it into a hint and examples."""
    words = statement.replace(";", ",").replace(": ", ", ")[:MAX_LINE]
    return Idea(words, (words,))


def _with_key_in_words(question: Question, *, is_check: bool) -> Question:
    """A right option that is given as `B` would be shown as that in feedback and reports."""
    choices = Choices.lettered(question.text)
    keys = [choices.named(idea.examples[0]) for idea in question.ideas]
    if is_check and len(choices.options) > 1 and keys == [None]:
        raise PrecisError("The right answer is none of the options. Type its letter.")
    ideas = (
        plain_idea(choices.options[key]) if key is not None and idea.is_plain else idea
        for idea, key in zip(question.ideas, keys, strict=True)
    )
    return dataclasses.replace(question, ideas=tuple(dict.fromkeys(ideas)))


def _settings(question: Question, pass_level: int) -> AnswerSettings:
    return AnswerSettings(question.levels, question.ideas, pass_level, question.needs)


def _document(title: str, question: Question) -> Document:
    if not question.text.strip():
        raise PrecisError("The question is empty. Type it.")
    return from_editable(title, question.text)


class AnswerLesson:
    """One question, as a teacher sets it up."""

    def __init__(self, store: Store, lesson_id: int) -> None:
        self._store, self._library, self._id = store, Library(store), lesson_id

    @property
    def settings(self) -> AnswerSettings:
        return AnswerSettings.of(self._library.current(self._id))

    @property
    def question(self) -> Question:
        return question_of(self._library.current(self._id))

    def marked(self) -> list[Marked]:
        """All that there is to learn from: the imported answers, and then the students'."""
        return self.examples() + [
            Marked(attempt.text, int(attempt.mark.grade), f"student {attempt.student_id}")
            for attempt in marked_attempts(self._store, self._id)
            if attempt.mark.grade is not None
        ]

    def examples(self) -> list[Marked]:
        return [Marked(text, int(grade)) for text, grade in self._library.extras.examples(self._id)]

    def import_examples(self, marked: Sequence[Marked]) -> int:
        """Returns how many are new."""
        return self._library.extras.add_examples(self._id, ((one.text[:MAX_READ], one.level) for one in marked))

    def remove_examples(self) -> None:
        self._library.extras.remove_examples(self._id)

    def attach_ontology(self, path: Path) -> None:
        from appliance.levels.ontology import ontology_bytes, parse_ontology  # a student's seat does without these

        parse_ontology(content := ontology_bytes(path), path)
        self._attach(ONTOLOGY, path.name, content)

    def attach_pack(self, path: Path) -> None:
        levels, _ = describe(content := model_bytes(path), path)
        if not set(levels) <= set(scale := self.settings.scale):
            raise PrecisError(
                f"{path} gives the levels {', '.join(map(str, levels))}, and this question has "
                f"{', '.join(map(str, scale))}. Choose the pack that was made for it."
            )
        self._attach(PACK, path.name, content)

    def detach(self, role: str) -> None:
        with self._store.transaction():
            self._set_attachments({kept: digest for kept, digest in self.settings.attachments.items() if kept != role})

    def attachment_name(self, role: str) -> str:
        digest = self.settings.attachments.get(role)
        return self._library.extras.attachment_name(digest) if digest else ""

    def _attach(self, role: str, name: str, content: bytes) -> None:
        with self._store.transaction():
            digest = self._library.extras.keep_attachment(name, content)
            self._set_attachments(self.settings.attachments | {role: digest})

    def _set_attachments(self, attachments: dict[str, str]) -> None:
        self._library.edit(self._id, settings=replace(self.settings, attachments=attachments))
