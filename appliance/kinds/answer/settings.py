"""The short answer as a kind of assignment: a question's settings, and the files that a teacher adds to it."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from appliance.classroom.kind import ANSWER
from appliance.classroom.lessons.library import Library, Settings, Version
from appliance.classroom.lessons.sections import from_editable, to_editable
from appliance.classroom.work.attempts import Attempt, Outcome
from appliance.errors import PrecisError
from appliance.levels.archive import describe, model_bytes
from appliance.levels.marks import MAX_MARKS, MAX_READ, Marked
from appliance.levels.question import MAX_QUESTION, Question
from appliance.store.database import Store
from appliance.text.terminal import printable

ONTOLOGY, PACK = "ontology", "pack"


@dataclass(frozen=True)
class AnswerSettings:
    question: Question
    pass_level: int
    attachments: dict[str, str] = field(default_factory=dict)  # digests, by role

    @classmethod
    def of(cls, version: Version) -> "AnswerSettings":
        question = Question.from_dict(version.settings | {"text": to_editable(version.document)})
        return cls(question, version.settings["pass_level"], version.settings["attachments"])

    def outcome(self, level: int) -> Outcome:
        return Outcome.PASSED if level >= self.pass_level else Outcome.REVISE

    def checked(self) -> Settings:
        if not self.question.text.strip() or len(self.question.text) > MAX_QUESTION:
            raise PrecisError(f"Type the question, in at most {MAX_QUESTION:,} characters.")
        if self.pass_level not in (scale := self.question.scale):
            raise PrecisError(f"The level to pass must be one of {', '.join(map(str, scale))}, not {self.pass_level}.")
        rubric = {key: value for key, value in asdict(self.question).items() if key != "text"}
        return rubric | {"pass_level": self.pass_level, "attachments": self.attachments}


def usual_pass_level(question: Question) -> int:
    """Two thirds of the way up: 3 on a scale of 0 to 4."""
    return question.scale[round((len(question.levels) - 1) * 2 / 3)]


def level_of(attempt: Attempt) -> int | None:
    """The teacher's, or else the model's, if it claims one."""
    claimed = attempt.analysis.score if attempt.analysis and not attempt.waiting else None
    level = claimed if attempt.mark.grade is None else attempt.mark.grade
    return None if level is None else int(level)


def add_question(library: Library, title: str, settings: AnswerSettings) -> int:
    [lesson_id] = library.add([from_editable(title, settings.question.text)], ANSWER, settings.checked())
    return lesson_id


class AnswerLesson:
    """One question, as a teacher sets it up."""

    def __init__(self, store: Store, lesson_id: int) -> None:
        self._store, self._library, self._id = store, Library(store), lesson_id

    @property
    def settings(self) -> AnswerSettings:
        return AnswerSettings.of(self._library.version(self._library.lesson(self._id).version_id))

    def edit(self, title: str, question: Question, pass_level: int) -> None:
        with self._store.transaction():
            if lost := {answer.level for answer in self.marked()} - set(question.scale):
                raise PrecisError(f"Answers are marked at level {min(lost)}. Keep that level, or add a new question.")
            settings = replace(self.settings, question=question, pass_level=pass_level).checked()
            document = from_editable(title, question.text)
            self._library.edit(self._id, title=title, document=document, settings=settings)

    def marked(self) -> list[Marked]:
        """All that there is to learn from: the imported answers, and then the students'."""
        rows = self._store.rows(
            """SELECT text, grade, student_id FROM results
               WHERE id IN (SELECT attempt_id FROM marks) AND lesson_id = ? AND grade IS NOT NULL ORDER BY id""",
            self._id,
        )
        return self.examples() + [Marked(text, int(grade), f"student {writer}") for text, grade, writer in rows]

    def examples(self) -> list[Marked]:
        sql = "SELECT text, grade FROM examples WHERE lesson_id = ? AND active ORDER BY id"
        return [Marked(text, int(grade)) for text, grade in self._store.rows(sql, self._id)]

    def import_examples(self, marked: Sequence[Marked]) -> int:
        """Returns how many are new: importing a table again adds only the rows that it has gained."""
        offered = Counter(Marked(printable(answer.text[:MAX_READ]), answer.level) for answer in marked)
        with self._store.transaction():
            had = Counter(self.examples())
            new = list((offered - had).elements())
            if had.total() + len(new) > MAX_MARKS:
                raise PrecisError(f"A question can have {MAX_MARKS:,} imported answers. Remove the earlier ones first.")
            for answer in new:
                self._store.insert("examples", lesson_id=self._id, text=answer.text, grade=answer.level)
        return len(new)

    def remove_examples(self) -> None:
        """Their rows stay, or a merge would bring them back. Their words do not."""
        self._store.revise("examples", {"lesson_id": self._id}, active=False, text="")

    def attach_ontology(self, path: Path) -> None:
        from appliance.levels.ontology import ontology_bytes, parse_ontology  # a student's seat does without these

        parse_ontology(content := ontology_bytes(path), path)
        self._attach(ONTOLOGY, path.name, content)

    def attach_pack(self, path: Path) -> None:
        levels, _ = describe(content := model_bytes(path), path)
        if not set(levels) <= set(scale := self.settings.question.scale):
            raise PrecisError(
                f"{path} gives the levels {', '.join(map(str, levels))}, and this question has "
                f"{', '.join(map(str, scale))}. Choose the pack that was made for it."
            )
        self._attach(PACK, path.name, content)

    def detach(self, role: str) -> None:
        with self._store.transaction():
            self._set_attachments({kept: digest for kept, digest in self.settings.attachments.items() if kept != role})

    def attachment_name(self, role: str) -> str:
        sql = "SELECT name FROM attachments WHERE digest = ?"
        return self._store.value(sql, self.settings.attachments.get(role)) or ""

    def _attach(self, role: str, name: str, content: bytes) -> None:
        digest = hashlib.sha256(content).hexdigest()
        with self._store.transaction():
            self._store.run("INSERT OR IGNORE INTO attachments VALUES (?, ?, ?)", digest, printable(name), content)
            self._set_attachments(self.settings.attachments | {role: digest})

    def _set_attachments(self, attachments: dict[str, str]) -> None:
        self._library.edit(self._id, settings=replace(self.settings, attachments=attachments).checked())


def attachment(store: Store, digest: str) -> tuple[bytes, str]:
    """Its content and its name."""
    for content, name in store.rows("SELECT content, name FROM attachments WHERE digest = ?", digest):
        return content, name
    raise PrecisError("A file of this question is missing from the box. Add it to the question again.")
