"""What a teacher adds to a lesson from files: attachments, and marked examples that belong to no student."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from appliance.classroom.kind import kind_named, read_settings
from appliance.classroom.records import Settings
from appliance.classroom.work.attempts import marked_attempts
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.text.terminal import printable

MAX_EXAMPLES = 5_000
Example = tuple[str, float]  # a text and its grade


class Extras:
    def __init__(self, store: Store) -> None:
        self._store = store

    def keep_attachment(self, name: str, content: bytes) -> str:
        """Returns the digest by which a lesson's settings name it."""
        digest = hashlib.sha256(content).hexdigest()
        self._store.run("INSERT OR IGNORE INTO attachments VALUES (?, ?, ?)", digest, printable(name), content)
        return digest

    def attachment(self, digest: str) -> tuple[bytes, str]:
        """Its content and its name."""
        name = self.attachment_name(digest)
        return self._store.value("SELECT content FROM attachments WHERE digest = ?", digest), name

    def attachment_name(self, digest: str) -> str:
        if (name := self._store.value("SELECT name FROM attachments WHERE digest = ?", digest)) is None:
            raise PrecisError("A file of this lesson is missing from the box. Add it to the lesson again.")
        return str(name)

    def examples(self, lesson_id: int) -> list[Example]:
        sql = "SELECT text, grade FROM examples WHERE lesson_id = ? AND active ORDER BY id"
        return [(text, grade) for text, grade in self._store.rows(sql, lesson_id)]

    def add_examples(self, lesson_id: int, offered: Iterable[Example]) -> int:
        """Returns how many are new: importing a table again adds only the rows that it has gained."""
        with self._store.transaction():
            had = Counter(self.examples(lesson_id))
            new = list((Counter((printable(text), grade) for text, grade in offered) - had).elements())
            if had.total() + len(new) > MAX_EXAMPLES:
                raise PrecisError(
                    f"A lesson can have {MAX_EXAMPLES:,} imported answers. Remove the earlier ones first."
                )
            sql = "SELECT kind, settings FROM current_lessons JOIN versions ON versions.id = version_id"
            settings = read_settings(*self._store.rows(f"{sql} WHERE current_lessons.id = ?", lesson_id)[0])
            for text, grade in new:
                kind_named(settings.kind).check_grade(settings, grade)
                self._store.insert("examples", lesson_id=lesson_id, text=text, grade=grade)
        return len(new)

    def remove_examples(self, lesson_id: int) -> None:
        """Their rows stay, or a merge would bring them back. Their words do not."""
        self._store.revise("examples", {"lesson_id": lesson_id}, active=False, text="")

    def check(self, lesson_id: int, settings: Settings) -> None:
        """Refuse settings that name a missing file, or that would strand a grade which has been given."""
        for digest in settings.attachments.values():
            self.attachment_name(digest)
        marks = (attempt.mark.grade for attempt in marked_attempts(self._store, lesson_id))
        grades = {grade for _, grade in self.examples(lesson_id)} | {grade for grade in marks if grade is not None}
        kind = kind_named(settings.kind)
        for grade in sorted(grades):
            try:
                kind.check_grade(settings, grade)
            except PrecisError as error:
                given = kind.score_words(grade)
                raise PrecisError(f"Work is marked at {given}. Keep {given}, or add a new lesson.") from error
