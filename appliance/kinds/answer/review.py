"""A teacher's view of one question: what to mark next, how far the box agrees, and how a class did."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from appliance.classroom.kind import kind_named
from appliance.classroom.records import Attempt, Reason
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.classroom.work.attempts import histories
from appliance.errors import PrecisError
from appliance.kinds.answer.detail import level_of
from appliance.kinds.answer.mistakes import MistakeGroup, common_mistakes
from appliance.kinds.answer.settings import ONTOLOGY, AnswerLesson
from appliance.kinds.answer.standing import Standing, standing_of
from appliance.levels.choices import Choices
from appliance.store.database import Store

if TYPE_CHECKING:
    from appliance.levels.ontology import Ontology


@dataclass(frozen=True)
class ClassResult:
    """Each student counts once: by their latest attempt or, as options can be tried in turn, by their first choice."""

    by: str
    texts: list[str]
    levels: Counter[int | None]
    missed: Counter[str]


def lesson_histories(store: Store, lesson_id: int) -> Iterator[list[Attempt]]:
    where = "lesson_id = ?1 AND student_id IN (SELECT student_id FROM progress WHERE lesson_id = ?1)"
    return histories(store, where, lesson_id)


def unmarked_attempts(store: Store, lesson_id: int) -> tuple[list[Attempt], list[Attempt]]:
    """Those that are a student's latest, and the earlier ones. Oldest first."""
    latest, earlier = list[Attempt](), list[Attempt]()
    for attempts in lesson_histories(store, lesson_id):
        for attempt in attempts:
            if not attempt.ruling:
                (latest if attempt is attempts[-1] else earlier).append(attempt)
    return sorted(latest, key=lambda one: one.id), sorted(earlier, key=lambda one: one.id)


class AnswerReview:
    def __init__(self, desk: TeacherDesk, lesson_id: int) -> None:
        self._desk, self._id = desk, lesson_id

    @property
    def lesson(self) -> AnswerLesson:
        return AnswerLesson(self._desk.store, self._id)

    def standing(self) -> Standing:
        return standing_of(self._desk.store, self._id)

    def to_mark(self) -> list[Attempt]:
        """First the answers that the box is unsure of, then students' latest; within each, the most informative."""
        unsure = {flag.attempt_id for flag in self._desk.review.flags() if flag.reason is Reason.UNSURE}
        ranks = {attempt_id: rank for rank, attempt_id in enumerate(self.standing().order)}
        return [
            attempt
            for part in unmarked_attempts(self._desk.store, self._id)
            for attempt in sorted(part, key=lambda one: (one.id not in unsure, ranks.get(one.id, len(ranks))))
        ]

    def give_level(self, attempt_id: int, level: int | None) -> None:
        """None takes the teacher's mark back."""
        if level is None:
            self._desk.review.override(attempt_id, None)
        else:
            self._desk.review.grade(attempt_id, level)

    def class_result(self, class_id: int) -> ClassResult:
        review, is_choice = self._desk.review, bool(Choices.of(self.lesson.question).options)
        begun = filter(None, (review.attempts(student, self._id) for student in review.names(class_id)))
        shown = [attempts[0 if is_choice else -1] for attempts in begun]
        missed = Counter(idea for attempt in shown for idea in kind_named(attempt.kind).missed(attempt))
        by = "first choice" if is_choice else "latest answer"
        return ClassResult(by, [one.text for one in shown], Counter(map(level_of, shown)), missed)

    def mistakes(self, class_id: int) -> list[MistakeGroup]:
        review = self._desk.review
        return common_mistakes(one for student in review.names(class_id) for one in review.attempts(student, self._id))

    def terms_used(self, class_id: int) -> "tuple[Ontology, Counter[str]]":
        """The question's ontology, and how many of the class used each term, by its id."""
        from appliance.levels.ontology import parse_ontology  # a student's seat does without these
        from appliance.levels.spelling import AnswerSpeller

        if (digest := self.lesson.settings.attachments.get(ONTOLOGY)) is None:
            raise PrecisError("This question has no ontology. Press A to add one, as an .obo file.")
        ontology = parse_ontology(*self._desk.library.extras.attachment(digest))
        texts = self.class_result(class_id).texts
        speller = AnswerSpeller.learn(self.lesson.question.wording, texts)
        return ontology, Counter(term for text in texts for term in ontology.terms_in(speller.mend(text)))
