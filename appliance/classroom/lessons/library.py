"""Lessons. An edit adds a version, so an attempt always refers to the text and the rules as they were.

Whether it is typed or imported, every change comes through `add_sections` or `edit`, and so meets the same checks.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from appliance.classroom.kind import kind_named, read_settings
from appliance.classroom.lessons.extras import Extras
from appliance.classroom.lessons.listing import select_lessons
from appliance.classroom.lessons.order import make_room, move_section, sections_of, titles_for
from appliance.classroom.names import clean_name
from appliance.classroom.people.classes import class_labels
from appliance.classroom.records import Lesson, Settings, Version
from appliance.errors import PrecisError
from appliance.store.codec import decode, encode
from appliance.store.database import Store
from appliance.summary.assessment import MAX_LESSON_WORDS
from appliance.text.document import Document
from appliance.text.words import count_words

MAX_TRIES = 20


@dataclass(frozen=True)
class Section:
    document: Document
    settings: Settings
    skipped: bool = False  # it is not added, but if it is here already it shows where the others belong
    number: int = 1  # that it had in its book on another box
    part_of: str = ""


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.extras = Extras(store)

    def lessons(self) -> list[Lesson]:
        return select_lessons(self._store)

    def lesson(self, lesson_id: int) -> Lesson:
        return select_lessons(self._store, "id = ?", lesson_id)[0]

    def checks_of(self, lesson_id: int) -> list[Lesson]:
        """A reading's quick checks. They are assigned and archived with it."""
        return select_lessons(self._store, "part_of = (SELECT uid FROM lessons WHERE id = ?)", lesson_id)

    def reading_of(self, lesson_id: int) -> Lesson | None:
        where = "uid = (SELECT part_of FROM lessons WHERE id = ?)"
        return next(iter(select_lessons(self._store, where, lesson_id)), None)

    def version(self, version_id: int) -> Version:
        [(kind, title, text_id, blocks, settings)] = self._store.rows(
            """SELECT kind, title, text_id, blocks, settings FROM versions
               JOIN texts ON texts.id = text_id JOIN lessons ON lessons.id = lesson_id WHERE versions.id = ?""",
            version_id,
        )
        document = Document.from_rows(title, decode(blocks, list))
        return Version(version_id, text_id, document, read_settings(kind, settings))

    def current(self, lesson_id: int) -> Version:
        return self.version(self.lesson(lesson_id).version_id)

    def prepared(self, version: Version) -> dict[str, Any] | None:
        """What the worker found in the text, or None if it has not read it yet."""
        sql = "SELECT detail FROM preparations WHERE text_id = ? AND kind = ? ORDER BY id DESC"
        detail = self._store.value(sql, version.text_id, version.settings.kind)
        return decode(detail, dict) if detail else None

    def add(
        self, sections: Sequence[Document], settings: Settings, book: str = "", skipped: Collection[int] = ()
    ) -> list[int]:
        """Add one lesson, or a book's sections but for those at the `skipped` places."""
        wanted = [Section(document, settings, place in skipped) for place, document in enumerate(sections)]
        return self.add_sections(wanted, book if len(sections) > 1 else "")

    def add_sections(self, sections: Sequence[Section], book: str = "") -> list[int]:
        """One that is already here is not added twice, and the others take their places around it."""
        texts = [_text_fields(section.document, checked=not section.skipped) for section in sections]
        with self._store.transaction():
            book, ids = self._find_book(book and clean_name(book, "book's title"), sections, texts)
            for place, (section, text) in enumerate(zip(sections, texts, strict=True)):
                if not section.skipped and not ids[place]:
                    before, after = (list(filter(None, part)) for part in (ids[:place], ids[place:]))
                    number = make_room(self._store, book, section.number, before, after) if book else 1
                    ids[place] = self._find(section, text, book) or self._insert(section, text, book, number)
        return [lesson_id for lesson_id, section in zip(ids, sections, strict=True) if not section.skipped]

    def edit(
        self,
        lesson_id: int,
        *,
        title: str | None = None,
        tries: int | None = None,
        document: Document | None = None,
        settings: Settings | None = None,
        seen: Lesson | None = None,
    ) -> None:
        """A form gives the lesson that it showed as `seen`. Only what differs from that is changed."""
        if tries is not None and not 1 <= tries <= MAX_TRIES:
            raise PrecisError(f"A student can go on after 1 to {MAX_TRIES} attempts, not {tries}.")
        with self._store.transaction():
            now = self.current(lesson_id)
            seen = seen or self.lesson(lesson_id)
            shown = self.version(seen.version_id)
            if title is not None and (title := clean_name(title, "title")) != seen.title:
                self._store.revise("lessons", {"id": lesson_id}, title=title)
            if tries not in (None, seen.tries):
                self._store.revise("lessons", {"id": lesson_id}, tries=tries)
            if document is None or document.all_blocks == shown.document.all_blocks:
                document = now.document
            if settings is None:
                settings = now.settings
            elif shown.id != now.id:
                settings = _with_changes(now.settings, shown.settings, settings)
            if (document.all_blocks, settings) != (now.document.all_blocks, now.settings):
                self._add_version(lesson_id, document, _text_fields(document), settings)

    def move(self, lesson_id: int, by: int) -> None:
        """Move a section later in its book, or earlier if `by` is negative."""
        move_section(self._store, self.lesson(lesson_id), by)

    def set_archived(self, lesson_id: int, archived: bool) -> None:
        """An archived lesson leaves the students' lists and the grid. The work on it is kept."""
        with self._store.transaction():
            for each in self._with_checks([lesson_id]):
                self._store.revise("lessons", {"id": each}, archived=archived)

    def assigned(self) -> dict[int, dict[int, str]]:
        """This year's classes, as labels by id, for each lesson's id."""
        classes: dict[int, dict[int, str]] = defaultdict(dict)
        labels = class_labels(self._store)
        for lesson_id, class_id in self._store.rows(
            """SELECT lesson_id, class_id FROM assignments JOIN classes ON id = class_id
               WHERE active AND NOT archived ORDER BY name_key"""
        ):
            classes[lesson_id][class_id] = labels[class_id]
        return classes

    def assign(self, lesson_ids: Collection[int], give: Collection[int], take_from: Collection[int] = ()) -> None:
        with self._store.transaction():
            for lesson_id in self._with_checks(lesson_ids):
                for class_id in {*give, *take_from}:
                    self._store.link("assignments", class_id in give, class_id=class_id, lesson_id=lesson_id)

    def _with_checks(self, lesson_ids: Collection[int]) -> list[int]:
        sql = "SELECT lessons.id, reading.id FROM lessons JOIN lessons AS reading ON reading.uid = lessons.part_of"
        return [*lesson_ids, *(check for check, reading in self._store.rows(sql) if reading in lesson_ids)]

    def _find_book(
        self, wanted: str, sections: Sequence[Section], texts: Sequence[dict[str, Any]]
    ) -> tuple[str, list[int]]:
        """The book that has one of those sections, or else has room for them; and the id of each there, or 0."""
        free = []
        for book in titles_for(wanted):
            ids = [self._find(section, text, book) for section, text in zip(sections, texts, strict=True)]
            if any(ids) or not wanted:
                return book, ids
            taken = {lesson.section for lesson in sections_of(self._store, self._store.box, book)}
            if taken.isdisjoint(section.number for section in sections):
                free.append(book)
            if not taken:
                break
        return free[0], ids

    def _find(self, section: Section, text: dict[str, Any], book: str) -> int:
        sql = """SELECT id FROM current_lessons WHERE (kind, title, book, box) = (?, ?, ?, ?) AND NOT archived
                 AND text_id = (SELECT id FROM texts WHERE digest = ?) AND part_of = ?"""
        kind, title = section.settings.kind, clean_name(section.document.name, "title")
        return self._store.value(sql, kind, title, book, self._store.box, text["digest"], section.part_of) or 0

    def _insert(self, section: Section, text: dict[str, Any], book: str, number: int) -> int:
        kind, title = section.settings.kind, clean_name(section.document.name, "title")
        lesson_id = self._store.insert(
            "lessons", box=self._store.box, kind=kind, title=title, book=book, section=number, part_of=section.part_of
        )
        sql = "SELECT class_id FROM assignments JOIN lessons ON id = lesson_id WHERE uid = ? AND active"
        for (class_id,) in self._store.rows(sql, section.part_of):
            self._store.link("assignments", True, class_id=class_id, lesson_id=lesson_id)
        self._add_version(lesson_id, section.document, text, section.settings)
        return lesson_id

    def _add_version(self, lesson_id: int, document: Document, text: dict[str, Any], settings: Settings) -> None:
        kind_named(settings.kind).check(settings, document)
        self.extras.check(lesson_id, settings)
        text_id = self._store.value("SELECT id FROM texts WHERE digest = ?", text["digest"])
        text_id = text_id or self._store.insert("texts", **text)
        history = {"lesson_id": lesson_id}
        follows = self._store.follows("versions", history)
        self._store.append("versions", history, text_id=text_id, settings=encode(settings), follows=follows)


def _with_changes(now: Settings, shown: Settings, wanted: Settings) -> Settings:
    def merged(now: Any, shown: Any, wanted: Any) -> Any:
        if wanted == shown:
            return now
        if all(isinstance(one, dict) for one in (now, shown, wanted)) and now.keys() == shown.keys() == wanted.keys():
            return {key: merged(now[key], shown[key], wanted[key]) for key in now}
        return wanted

    return msgspec.convert(merged(*map(msgspec.to_builtins, (now, shown, wanted))), type(now))


def _text_fields(document: Document, *, checked: bool = True) -> dict[str, Any]:
    words = count_words("\n".join(document.paragraphs))
    if checked and not words:
        raise PrecisError(f"{document.name} has no paragraph to read. A lesson needs some text under its headings.")
    if checked and words > MAX_LESSON_WORDS:
        raise PrecisError(
            f"{document.name} has {words:,} words, and a lesson can have {MAX_LESSON_WORDS:,}. Split it by heading."
        )
    blocks = json.dumps(document.to_rows())  # spaced as it was for the digests that are stored
    return {"digest": hashlib.sha256(blocks.encode()).hexdigest(), "word_count": words, "blocks": blocks}
