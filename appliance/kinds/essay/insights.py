"""What a class's essays on one question have in common. Each student counts once, by their latest draft."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from appliance.classroom.records import Attempt
from appliance.classroom.review import Review
from appliance.essay.notes import Notes
from appliance.essay.result import Role
from appliance.kinds.essay.drafts import Draft


@dataclass(frozen=True)
class Outline:
    word_count: int
    key_words: dict[str, str]  # by lemma
    missed: tuple[str, ...]
    remarks: tuple[str, ...]  # on its structure

    @classmethod
    def of(cls, draft: Draft) -> "Outline":
        essay = draft.essay
        remarks = {
            "no conclusion": all(sentence.role is not Role.CONCLUSION for sentence in essay.sentences),
            "ending strays": essay.echo and not essay.echo.shared,
            "loose paragraph": essay.loose_paragraphs,
        }
        key_words = {term.lemma: term.word for term in essay.key_lemmas}
        return cls(essay.word_count, key_words, essay.missed, tuple(text for text, holds in remarks.items() if holds))


@dataclass(frozen=True)
class Writer:
    id: int
    name: str
    drafts: int
    outline: Outline | None  # None until the worker has read their latest draft
    notes: Notes


class ClassEssays:
    """It remembers each draft's outline, as a teacher's screen asks again whenever anyone types."""

    def __init__(self, class_id: int, lesson_id: int) -> None:
        self._class_id, self._lesson_id = class_id, lesson_id
        self._outlines: dict[int, Outline] = {}

    def writers(self, review: Review) -> list[Writer]:
        writers = []
        for student_id, name in review.names(self._class_id).items():
            drafts, notes = review.attempts(student_id, self._lesson_id), review.notes(student_id, self._lesson_id)
            writers.append(Writer(student_id, name, len(drafts), self._outline(drafts[-1]) if drafts else None, notes))
        return writers

    def _outline(self, attempt: Attempt) -> Outline | None:
        if attempt.id not in self._outlines and (draft := Draft.of(attempt)):
            self._outlines[attempt.id] = Outline.of(draft)
        return self._outlines.get(attempt.id)


def shared_words(writers: Sequence[Writer]) -> list[tuple[str, int]]:
    """Each key word with the number of students who have it, the most shared first."""
    pairs = [pair for writer in writers if writer.outline for pair in writer.outline.key_words.items()]
    words = dict(pairs)
    return [(words[lemma], count) for lemma, count in Counter(lemma for lemma, _ in pairs).most_common()]


def missed_ideas(writers: Sequence[Writer]) -> list[tuple[str, int]]:
    return Counter(word for writer in writers if writer.outline for word in writer.outline.missed).most_common()
