"""Short answers, fitted to the worker. An answer is always judged by the ideas and the levels as they are now."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from textwrap import shorten
from typing import cast

from msgspec.structs import replace

from appliance.classroom.analyst import Learnt, Preparation
from appliance.classroom.lessons.library import Library
from appliance.classroom.records import Analysis, Attempt, Lesson, Outcome, Reason, Settings, Version
from appliance.classroom.work.attempts import history
from appliance.inference.judge import default_judge
from appliance.inference.pack import default_pack
from appliance.kinds.answer import feedback
from appliance.kinds.answer.detail import AnswerDetail, Guess, Mistake, Pointer, detail_of
from appliance.kinds.answer.learning import Learning, Pause
from appliance.kinds.answer.review import lesson_histories, unmarked_attempts
from appliance.kinds.answer.settings import AnswerLesson, AnswerSettings, question_of
from appliance.kinds.answer.standing import Source, Standing
from appliance.levels.choices import Choices, bare
from appliance.levels.features import Reader
from appliance.levels.findings import CheckedIdea, IdeaState, count
from appliance.levels.grouping import fingerprint
from appliance.levels.hints import pointer
from appliance.levels.ideas import check_ideas, idea_checker
from appliance.levels.marks import MAX_READ
from appliance.levels.model import Marker
from appliance.levels.paragraphs import find_paragraphs
from appliance.levels.question import Question
from appliance.levels.rule import Rule
from appliance.levels.screening import find_flaw
from appliance.levels.spelling import AnswerSpeller
from appliance.store.codec import encode
from appliance.store.database import Store
from appliance.text.document import Document
from appliance.text.lemmas import find_words
from appliance.text.offensive import find_offensive

_LONGEST_QUOTE = 160  # characters


class AnswerAnalyst:
    def __init__(self, store: Store) -> None:
        pack = default_pack()  # level models are tied to its encoder
        self._store, self._library = store, Library(store)
        self._encoder, self._judge = pack.encoder, default_judge("ideas")
        self.pack_id, self._learning = f"{pack.id}+{self._judge.id}", Learning(store, Reader(pack.encoder))
        self._paragraphs_in = lru_cache(maxsize=64)(self._find_paragraphs)

    def prepare(self, document: Document) -> Preparation:
        return Preparation({})

    def analyse(self, version: Version, preparation: Preparation, attempt: Attempt) -> tuple[Analysis, Reason | None]:
        settings, text, screen = AnswerSettings.now(attempt), attempt.text, not attempt.mark.released
        question = question_of(replace(version, settings=settings))
        speller, allowed = _vocabulary(question)
        if screen and find_offensive(text, allowed):
            return feedback.rejection(self.pack_id, feedback.OFFENSIVE), Reason.LANGUAGE
        if screen and len(text) > MAX_READ:
            return feedback.rejection(self.pack_id, feedback.TOO_LONG), None
        standing, marker = self._learning.stored(attempt.lesson_id)
        speller = marker.model.speller if marker else speller
        flaw = find_flaw(speller.mend(text), question, speller) if screen else None
        if flaw and not (marker and marker.model.tolerates(flaw)):
            return feedback.rejection(self.pack_id, feedback.ADVICE[flaw]), None
        ideas = check_ideas(text, question)
        level, unsure = self._level(text, question, standing, marker, screen=bool(flaw))
        mistakes = tuple(self._mistakes(text, question, ideas))
        quotes = {mistake.idea: f"“{mistake.text}”" for mistake in mistakes}
        pointers = tuple(
            Pointer((idea.is_plain and quotes.get(idea.name)) or pointer(idea, question, text), paragraph)
            for idea, paragraph in zip(question.ideas, self._paragraphs(attempt.lesson_id, question), strict=True)
        )
        rubric, guess = _digest(settings), self._guess(attempt, question)
        detail = AnswerDetail(
            unsure=unsure, ideas=ideas, pointers=pointers, mistakes=mistakes, rubric=rubric, guess=guess
        )
        analysis = feedback.assessment(self.pack_id, settings, detail, level)
        return analysis, Reason.UNSURE if unsure and not attempt.mark.judges else None

    def learn(self, lesson: Lesson, pause: Pause) -> Learnt:
        source = AnswerLesson(self._store, lesson.id)
        latest, earlier = unmarked_attempts(self._store, lesson.id)
        standing, marker, model = self._learning.learn(source, earlier + latest, pause)
        question, stale = source.question, set(self._judged_by_another(lesson.id))
        for attempt in latest:  # those with no level that would now get one, or go to the teacher; one shown stays
            if attempt.box_outcome is Outcome.UNMARKED and attempt.id not in stale and (detail := detail_of(attempt)):
                pause()
                now = self._level(attempt.text, question, standing, marker, screen=not attempt.mark.released)
                if now != (None, detail.unsure):
                    stale.add(attempt.id)
        return Learnt(standing, model, sorted(stale))

    def _level(
        self, text: str, question: Question, standing: Standing, marker: Marker | None, *, screen: bool
    ) -> tuple[int | None, bool]:
        """With whether it is None only because the box is unsure."""
        source = standing.source(has_ideas=bool(question.ideas))
        if source is Source.MODEL and marker:
            verdict = Rule.of(question).limit(marker.mark(text, screen=screen), check_ideas(text, question))
        elif source is not Source.TEACHER and question.ideas:
            verdict = Rule.of(question).verdict(check_ideas(text, question))
        else:
            return None, False
        return (verdict.level, False) if verdict.is_sure and verdict.level in question.scale else (None, True)

    def _guess(self, attempt: Attempt, question: Question) -> Guess | None:
        if not (choices := Choices.of(question)).options:
            return None
        earlier = history(self._store, attempt.student_id, attempt.lesson_id)[: attempt.number - 1]
        wrong = [one.text for one in takewhile(_has_not_passed, earlier) if one.box_outcome is Outcome.REVISE]
        different = {bare(text) if (option := choices.named(text)) is None else option for text in wrong}
        return Guess(len(different), len(choices.options)) if wrong else None

    def _mistakes(self, text: str, question: Question, ideas: Sequence[CheckedIdea]) -> Iterator[Mistake]:
        wrong = {
            idea.name: idea_checker(question).wrong_sentence(text, idea)
            for idea, found in zip(question.ideas, ideas, strict=True)
            if found.state is IdeaState.CONTRADICTED
        }
        if ideas and count(ideas, IdeaState.MISSING) == len(ideas):
            wrong[""] = text
        for name, said in wrong.items():
            [vector] = self._encoder.embed([_vocabulary(question)[0].mend(said)])
            yield Mistake(name, shorten(said, _LONGEST_QUOTE, placeholder=" ..."), fingerprint(vector))

    def _paragraphs(self, lesson_id: int, question: Question) -> Sequence[int]:
        reading = self._library.reading_of(lesson_id)
        return self._paragraphs_in(reading.version_id, question) if reading else [0] * len(question.ideas)

    def _find_paragraphs(self, version_id: int, question: Question) -> Sequence[int]:
        return find_paragraphs(question, self._library.version(version_id).document, self._encoder, self._judge)

    def _judged_by_another(self, lesson_id: int) -> Iterator[int]:
        """The attempts that were judged before the ideas, the levels or the rule were last edited."""
        for attempts in lesson_histories(self._store, lesson_id):
            now = _digest(attempts[0].settings_now)
            for attempt in attempts:
                detail, is_rejected = detail_of(attempt), attempt.box_outcome is Outcome.REJECTED
                if detail and not is_rejected and (detail.rubric or _digest(attempt.settings)) != now:
                    yield attempt.id


def _has_not_passed(attempt: Attempt) -> bool:
    return attempt.outcome is not Outcome.PASSED


def _digest(settings: Settings) -> str:
    rubric = cast(AnswerSettings, settings)
    return hashlib.sha256(encode((rubric.levels, rubric.ideas, rubric.needs)).encode()).hexdigest()[:12]


@lru_cache(maxsize=16)
def _vocabulary(question: Question) -> tuple[AnswerSpeller, set[str]]:
    """The teacher's words: to mend spelling by, and which a student may repeat without offence."""
    return AnswerSpeller.learn(question.wording), {word.lemma for word in find_words(question.wording)}
