"""Lessons. An edit adds a version, so an attempt always refers to the text and the rules as they were."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from appliance.classroom.names import clean_name
from appliance.classroom.work.progress import refresh_lesson
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.summary.assessment import MAX_LESSON_WORDS
from appliance.text.document import Block, Document
from appliance.text.words import count_words

MAX_TRIES = 20
Settings = dict[str, Any]  # JSON, whose meaning is up to the kind of assignment


@dataclass(frozen=True)
class Lesson:
    id: int
    kind: str
    title: str
    book: str  # empty for a lesson that stands alone
    section: int
    tries: int  # honest attempts, after which a student goes on without passing
    archived: bool
    version_id: int
    word_count: int


@dataclass(frozen=True)
class Version:
    id: int
    kind: str
    text_id: int
    document: Document
    settings: Settings


def select_lessons(store: Store, where: str = "1", *values: Any) -> list[Lesson]:
    columns = "id, kind, title, book, section, tries, archived, version_id, word_count"
    rows = store.rows(f"SELECT {columns} FROM current_lessons WHERE {where} ORDER BY archived, id", *values)
    return [Lesson(**{**row, "archived": bool(row["archived"])}) for row in rows]


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store

    def lessons(self) -> list[Lesson]:
        return select_lessons(self._store)

    def lesson(self, lesson_id: int) -> Lesson:
        return select_lessons(self._store, "id = ?", lesson_id)[0]

    def version(self, version_id: int) -> Version:
        [(kind, title, text_id, blocks, settings)] = self._store.rows(
            """SELECT kind, title, text_id, blocks, settings FROM versions
               JOIN texts ON texts.id = text_id JOIN lessons ON lessons.id = lesson_id WHERE versions.id = ?""",
            version_id,
        )
        document = Document(title, tuple(Block(*block) for block in json.loads(blocks)))
        return Version(version_id, kind, text_id, document, json.loads(settings))

    def prepared(self, version: Version) -> dict[str, Any] | None:
        """What the worker found in the text, or None if it has not read it yet."""
        sql = "SELECT detail FROM preparations WHERE text_id = ? AND kind = ? ORDER BY id DESC"
        detail = self._store.value(sql, version.text_id, version.kind)
        return json.loads(detail) if detail else None

    def add(self, sections: Sequence[Document], kind: str, settings: Settings, book: str = "") -> list[int]:
        """Add one lesson, or the sections of a book in order. One that is already here is not added twice."""
        book = clean_name(book, "book's title") if len(sections) > 1 else ""
        store, lesson_ids = self._store, []
        texts = [_text_fields(section) for section in sections]
        with store.transaction():
            for number, (section, text) in enumerate(zip(sections, texts, strict=True), 1):
                title, text_id = clean_name(section.name, "title"), self._keep_text(text)
                lesson_id = store.value(
                    """SELECT id FROM current_lessons
                       WHERE (kind, title, book, text_id, box) = (?, ?, ?, ?, ?) AND NOT archived""",
                    *(kind, title, book, text_id, store.box),
                )
                if lesson_id is None:
                    lesson_id = store.insert(
                        "lessons", box=store.box, kind=kind, title=title, book=book, section=number
                    )
                    store.append("versions", {"lesson_id": lesson_id}, text_id=text_id, settings=json.dumps(settings))
                lesson_ids.append(lesson_id)
        return lesson_ids

    def edit(
        self,
        lesson_id: int,
        *,
        title: str | None = None,
        tries: int | None = None,
        document: Document | None = None,
        settings: Settings | None = None,
    ) -> None:
        if tries is not None and not 1 <= tries <= MAX_TRIES:
            raise PrecisError(f"A student can go on after 1 to {MAX_TRIES} attempts, not {tries}.")
        with self._store.transaction():
            lesson = self.lesson(lesson_id)
            title = lesson.title if title is None else clean_name(title, "title")
            self._store.revise("lessons", {"id": lesson_id}, title=title, tries=tries or lesson.tries)
            old = self.version(lesson.version_id)
            text_id = self._keep_text(_text_fields(document)) if document else old.text_id
            new = json.dumps(old.settings if settings is None else settings)
            if (text_id, json.loads(new)) != (old.text_id, old.settings):
                self._store.append("versions", {"lesson_id": lesson_id}, text_id=text_id, settings=new)
            if tries and tries != lesson.tries:
                refresh_lesson(self._store, lesson_id)

    def set_archived(self, lesson_id: int, archived: bool) -> None:
        """An archived lesson leaves the students' lists and the grid. The work on it is kept."""
        self._store.revise("lessons", {"id": lesson_id}, archived=archived)

    def assigned(self) -> dict[int, dict[int, str]]:
        """This year's classes, as names by id, for each lesson's id."""
        classes: dict[int, dict[int, str]] = defaultdict(dict)
        for lesson_id, class_id, name in self._store.rows(
            """SELECT lesson_id, class_id, name FROM assignments JOIN classes ON id = class_id
               WHERE active AND NOT archived ORDER BY name_key"""
        ):
            classes[lesson_id][class_id] = name
        return classes

    def assign(self, lesson_ids: Collection[int], give: Collection[int], take_from: Collection[int] = ()) -> None:
        with self._store.transaction():
            for lesson_id in lesson_ids:
                for class_id in {*give, *take_from}:
                    self._store.link("assignments", class_id in give, class_id=class_id, lesson_id=lesson_id)

    def _keep_text(self, fields: dict[str, Any]) -> int:
        text_id = self._store.value("SELECT id FROM texts WHERE digest = ?", fields["digest"])
        return text_id or self._store.insert("texts", **fields)


def _text_fields(document: Document) -> dict[str, Any]:
    words = count_words("\n".join(document.paragraphs))
    if not words:
        raise PrecisError(f"{document.name} has no paragraph to read. A lesson needs some text under its headings.")
    if words > MAX_LESSON_WORDS:
        raise PrecisError(
            f"{document.name} has {words:,} words, and a lesson can have {MAX_LESSON_WORDS:,}. Split it by heading."
        )
    blocks = json.dumps([(block.text, block.heading_level) for block in document.blocks])
    return {"digest": hashlib.sha256(blocks.encode()).hexdigest(), "word_count": words, "blocks": blocks}
