"""Lessons with their settings, as one file for another box. It holds nothing of any student."""

import base64
import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from appliance.classroom.box import Box
from appliance.classroom.kind import ANSWER, ESSAY, SUMMARY
from appliance.classroom.lessons.library import Lesson, Library, Settings, Version, select_lessons
from appliance.classroom.names import clean_name
from appliance.errors import PrecisError
from appliance.kinds.answer.settings import AnswerSettings
from appliance.kinds.essay.drafts import Brief
from appliance.kinds.summary.settings import SummarySettings
from appliance.store.database import Store, StoreError
from appliance.store.home import scratch
from appliance.store.saving import dated_name, deliver
from appliance.text.document import Block, Document
from appliance.transfer import archive
from appliance.transfer.archive import LESSONS, SUFFIXES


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
    chosen = [one for one in Library(store).lessons() if (one.id in lesson_ids if lesson_ids else not one.archived)]
    if not chosen:
        raise PrecisError("There is no lesson to save. Add one first.")
    lessons = [_describe(store, lesson) for lesson in chosen]
    attachments = {
        digest: {"name": name, "content": base64.b64encode(content).decode()}
        for digest in {digest for lesson in lessons for digest in _attached(lesson["settings"])}
        for name, content in store.rows("SELECT name, content FROM attachments WHERE digest = ?", digest)
    }
    box, titles = Box(store).name, {lesson.book or lesson.title for lesson in chosen}
    with deliver(folder) as delivery, scratch(store.home) as work:
        (work / "set").write_text(json.dumps({"lessons": lessons, "attachments": attachments}), encoding="utf-8")
        delivery.write(archive.pack(work / "set", archive.new_label(LESSONS, box)))
        return delivery.finish(dated_name("lessons", titles.pop() if len(titles) == 1 else box), SUFFIXES[LESSONS])


def import_lessons(store: Store, path: Path) -> Imported:
    """All or none. A lesson that is here, with the same title and text, takes the file's settings."""
    with scratch(store.home) as work:
        archive.unpack(path, LESSONS, work / "set")
        content = (work / "set").read_bytes()
    try:
        with store.transaction():
            return _add_set(store, json.loads(content))
    except StoreError:
        raise
    except PrecisError as error:
        raise PrecisError(f"{path} was not imported. {error}") from error
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, sqlite3.Error) as error:
        raise PrecisError(f"{path} does not hold a sound set of lessons. Save it again on its own box.") from error


def _describe(store: Store, lesson: Lesson) -> dict[str, Any]:
    version = Library(store).version(lesson.version_id)
    examples = store.rows("SELECT text, grade FROM examples WHERE lesson_id = ? AND active ORDER BY id", lesson.id)
    return {key: getattr(lesson, key) for key in ("kind", "title", "book", "section", "tries")} | {
        "blocks": [(block.text, block.heading_level) for block in version.document.blocks],
        "settings": version.settings,
        "examples": list(map(tuple, examples)),
    }


def _add_set(store: Store, content: dict[str, Any]) -> Imported:
    library, lesson_ids, grown = Library(store), [], set()
    before = {lesson.id: lesson for lesson in library.lessons()}
    for digest, attachment in content["attachments"].items():
        data = base64.b64decode(attachment["content"], validate=True)
        if hashlib.sha256(data).hexdigest() != digest:
            raise ValueError(digest)
        store.run("INSERT OR IGNORE INTO attachments VALUES (?, ?, ?)", digest, str(attachment["name"]), data)
    for lesson in content["lessons"]:
        lesson_ids.append(lesson_id := _find_or_add(store, lesson))
        library.edit(lesson_id, tries=int(lesson["tries"]), settings=lesson["settings"])
        _check_settings(store, library.version(library.lesson(lesson_id).version_id))
        if _add_examples(store, lesson_id, lesson["examples"]):
            grown.add(lesson_id)
    here = {*lesson_ids} & before.keys()
    updated = sum(key in grown or library.lesson(key) != before[key] for key in here)
    return Imported(list(dict.fromkeys(lesson_ids)), len({*lesson_ids} - here), updated)


def _find_or_add(store: Store, lesson: dict[str, Any]) -> int:
    library, book = Library(store), lesson["book"] and clean_name(lesson["book"], "book's title")
    document = Document(lesson["title"], tuple(Block(str(text), int(level)) for text, level in lesson["blocks"]))
    where = "(kind, title, book, box) = (?, ?, ?, ?) AND NOT archived"
    for here in select_lessons(store, where, lesson["kind"], document.name, book, store.box):
        if library.version(here.version_id).document == document:
            return here.id
    [lesson_id] = library.add([document], lesson["kind"], lesson["settings"])
    store.revise("lessons", {"id": lesson_id}, book=book, section=int(lesson["section"]))
    return lesson_id


def _check_settings(store: Store, version: Version) -> None:
    """Read them as their kind will, so that a lesson that cannot work is refused now."""
    if not all(store.row("SELECT 1 FROM attachments WHERE digest = ?", key) for key in _attached(version.settings)):
        raise KeyError("attachments")
    if version.kind == SUMMARY:
        SummarySettings.of(version).checked()
    elif version.kind == ESSAY:
        Brief.of(version)
    elif version.kind == ANSWER:
        AnswerSettings.of(version).checked()
    else:
        raise PrecisError("It has a kind of lesson from a newer release of Précis. Install that release.")


def _attached(settings: Settings) -> list[str]:
    return list(settings.get("attachments", {}).values())


def _add_examples(store: Store, lesson_id: int, examples: Sequence[tuple[str, float]]) -> int:
    here = Counter(map(tuple, store.rows("SELECT text, grade FROM examples WHERE lesson_id = ? AND active", lesson_id)))
    added = 0
    for text, grade in examples:
        here[text, grade] -= 1
        if here[text, grade] < 0:
            store.insert("examples", lesson_id=lesson_id, text=str(text), grade=float(grade))
            added += 1
    return added
