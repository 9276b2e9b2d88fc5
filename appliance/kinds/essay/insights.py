"""What a class's essays on one question have in common. Each student counts once, by their latest draft."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from appliance.classroom.work.attempts import select_attempts
from appliance.classroom.work.review import MEMBERS
from appliance.essay.notes import Notes
from appliance.essay.result import Role
from appliance.kinds.essay.drafts import Draft, latest_draft, read_notes
from appliance.store.database import Store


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

    def writers(self, store: Store) -> list[Writer]:
        rows = store.rows(
            f"""SELECT students.id, name, count(attempts.id), attempts.id, max(number) FROM students
                LEFT JOIN attempts ON student_id = students.id AND lesson_id = ?2
                WHERE students.id IN ({MEMBERS}) GROUP BY students.id ORDER BY name_key, students.id""",
            *(self._class_id, self._lesson_id),
        )
        return [
            Writer(student, name, drafts, self._outline(store, latest), read_notes(store, student, self._lesson_id))
            for student, name, drafts, latest, _ in rows
        ]

    def _outline(self, store: Store, attempt_id: int) -> Outline | None:
        if attempt_id not in self._outlines and (draft := latest_draft(select_attempts(store, "id = ?", attempt_id))):
            self._outlines[attempt_id] = Outline.of(draft)
        return self._outlines.get(attempt_id)


def shared_words(writers: Sequence[Writer]) -> list[tuple[str, int]]:
    """Each key word with the number of students who have it, the most shared first."""
    pairs = [pair for writer in writers if writer.outline for pair in writer.outline.key_words.items()]
    words = dict(pairs)
    return [(words[lemma], count) for lemma, count in Counter(lemma for lemma, _ in pairs).most_common()]


def missed_ideas(writers: Sequence[Writer]) -> list[tuple[str, int]]:
    return Counter(word for writer in writers if writer.outline for word in writer.outline.missed).most_common()
