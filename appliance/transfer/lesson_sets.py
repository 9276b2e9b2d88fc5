"""Lessons with their settings, as one file for another box. It holds nothing of any student."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from appliance.classroom.box import Box
from appliance.classroom.kind import kind_named
from appliance.classroom.lessons.extras import Example
from appliance.classroom.lessons.library import Library, Section
from appliance.classroom.records import Lesson
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import StoreError
from appliance.store.home import scratch
from appliance.store.saving import dated_name, deliver
from appliance.text.document import Document
from appliance.transfer import archive
from appliance.transfer.archive import LESSONS, SUFFIXES


class _Lesson(msgspec.Struct):
    kind: str
    title: str
    book: str
    section: int
    tries: int
    blocks: list[Any]
    settings: Any
    examples: list[Example]
    reading: int | None = None  # for a quick check, the place of its reading in the set


class _Attachment(msgspec.Struct):
    name: str
    content: bytes  # in Base64


class _Set(msgspec.Struct):
    lessons: list[_Lesson]
    attachments: dict[str, _Attachment]  # by digest


@dataclass(frozen=True)
class Imported:
    lesson_ids: list[int]
    added: int
    updated: int

    @property
    def summary(self) -> str:
        same = len(self.lesson_ids) - self.added - self.updated
        return f"{self.added} added, {self.updated} updated, {same} already here."


def export_lessons(store: Store, folder: Path, lesson_ids: Collection[int] = ()) -> Path:
    """Those lessons; or, with none, all that are not archived."""
    library = Library(store)
    chosen = [one for one in library.lessons() if (one.id in lesson_ids if lesson_ids else not one.archived)]
    uids, ids = {one.uid for one in chosen}, {one.id for one in chosen}
    chosen += [one for one in library.lessons() if one.part_of in uids and one.id not in ids and not one.archived]
    if not chosen:
        raise PrecisError("There is no lesson to save. Add one first.")
    chosen.sort(key=lambda one: one.part_of in uids)  # the checks last, so that each book stays in one run
    places = {one.uid: place for place, one in enumerate(chosen)}
    content = _Set([_describe(library, lesson, places.get(lesson.part_of)) for lesson in chosen], {})
    for digest in {digest for lesson in content.lessons for digest in lesson.settings.attachments.values()}:
        data, name = library.extras.attachment(digest)
        content.attachments[digest] = _Attachment(name, data)
    box, titles = Box(store).name, {lesson.book or lesson.title for lesson in chosen if lesson.part_of not in uids}
    with deliver(folder) as delivery, scratch(store.home) as work:
        (work / "set").write_bytes(msgspec.json.encode(content))
        delivery.write(archive.pack(work / "set", archive.new_label(LESSONS, box)))
        return delivery.finish(dated_name("lessons", titles.pop() if len(titles) == 1 else box), SUFFIXES[LESSONS])


def import_lessons(store: Store, path: Path) -> Imported:
    """All or none. A lesson that is here, with the same title and text, takes the file's settings."""
    with scratch(store.home) as work:
        archive.unpack(path, LESSONS, work / "set")
        content = (work / "set").read_bytes()
    try:
        with store.transaction():
            return _add_set(Library(store), msgspec.json.decode(content, type=_Set))
    except StoreError:
        raise
    except PrecisError as error:
        raise PrecisError(f"{path} was not imported. {error}") from error
    except (msgspec.DecodeError, ValueError, IndexError, TypeError, OverflowError, RecursionError) as error:
        raise PrecisError(f"{path} does not hold a sound set of lessons. Save it again on its own box.") from error


def _describe(library: Library, lesson: Lesson, reading: int | None) -> _Lesson:
    version = library.version(lesson.version_id)
    return _Lesson(
        *(lesson.kind, lesson.title, lesson.book, lesson.section, lesson.tries),
        *(version.document.to_rows(), version.settings, library.extras.examples(lesson.id), reading),
    )


def _add_set(library: Library, content: _Set) -> Imported:
    before = {lesson.id: lesson.tries for lesson in library.lessons()}
    lesson_ids, changed = list[int](), set[int]()
    for digest, attachment in content.attachments.items():
        if library.extras.keep_attachment(attachment.name, attachment.content) != digest:
            raise ValueError(digest)
    for (book, reading), group in groupby(content.lessons, lambda lesson: (lesson.book, lesson.reading)):
        lessons, part_of = list(group), "" if reading is None else library.lesson(lesson_ids[reading]).uid
        sections = [_section(lesson, part_of) for lesson in lessons]
        for lesson_id, lesson, section in zip(library.add_sections(sections, book), lessons, sections, strict=True):
            old = library.current(lesson_id)
            settings = replace(section.settings, attachments=old.settings.attachments | section.settings.attachments)
            try:
                library.edit(lesson_id, tries=lesson.tries, settings=settings)
                grown = library.extras.add_examples(lesson_id, lesson.examples)
            except PrecisError as error:
                raise type(error)(f"{lesson.title}: {error}") from error
            if grown or (settings, lesson.tries) != (old.settings, before.get(lesson_id)):
                changed.add(lesson_id)
            lesson_ids.append(lesson_id)
    unique = list(dict.fromkeys(lesson_ids))
    return Imported(unique, len(unique - before.keys()), len(changed & before.keys()))


def _section(lesson: _Lesson, part_of: str) -> Section:
    settings = msgspec.convert(lesson.settings, kind_named(lesson.kind).settings)
    return Section(
        Document.from_rows(lesson.title, lesson.blocks), settings, number=max(lesson.section, 1), part_of=part_of
    )
