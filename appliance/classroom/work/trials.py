"""A teacher tries a text against settings that need not be saved. The worker analyses it, and nothing is kept."""

import time
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from appliance.classroom.box import Box
from appliance.classroom.kind import kind_named
from appliance.classroom.records import Analysis, Attempt, Mark, Outcome, Settings, Version
from appliance.errors import PrecisError
from appliance.store.codec import decode, encode
from appliance.store.database import Store
from appliance.text.document import Document
from appliance.text.terminal import printable

PATIENCE_SECONDS = 60  # for a worker that has just started, behind a class that has just handed in
_POLL_SECONDS = 0.03


class _Request(Struct):
    kind: str
    title: str
    blocks: list[Any]
    settings: str
    text: str
    lesson_id: int
    released: bool


def try_out(
    store: Store, document: Document, settings: Settings, text: str, *, lesson_id: int = 0, released: bool = False
) -> Analysis:
    """Waits for the worker. With a `lesson_id`, what the box has read and learnt of that lesson is used."""
    kind = kind_named(settings.kind)
    kind.check(settings, document)
    request = _Request(
        kind.name, document.name, document.to_rows(), encode(settings), printable(text), lesson_id, released
    )
    trial_id, deadline = store.insert("trials", request=encode(request)), time.monotonic() + PATIENCE_SECONDS
    try:
        while (row := store.row("SELECT reply FROM trials WHERE id = ?", trial_id)) and not row["reply"]:
            if fault := Box(store).worker_fault:
                raise PrecisError(fault)
            if time.monotonic() > deadline:
                raise PrecisError("The box is too busy to try it just now. Try again in a moment.")
            time.sleep(_POLL_SECONDS)
    finally:
        store.run("DELETE FROM trials WHERE id = ?", trial_id)
    analysis: Analysis | None = decode(row["reply"], Analysis) if row else None
    if analysis is None or analysis.outcome is Outcome.FAILED:
        raise PrecisError("The box could not read that. Change it, and try again.")
    return replace(analysis, detail=decode(encode(analysis.detail), kind.detail))


def take_trial(store: Store) -> tuple[int, Version, Attempt] | None:
    """The oldest, dressed as an attempt. It is taken only once, so one that kills the worker cannot do so again."""
    if not (row := store.row("SELECT id, request FROM trials WHERE reply IS NULL ORDER BY id LIMIT 1")):
        return None
    answer_trial(store, row["id"], None)
    asked = decode(row["request"], _Request)
    document, settings = (
        Document.from_rows(asked.title, asked.blocks),
        decode(asked.settings, kind_named(asked.kind).settings),
    )
    sql = "SELECT text_id, blocks FROM current_lessons AS lesson JOIN texts ON texts.id = text_id WHERE lesson.id = ?"
    saved = store.row(sql, asked.lesson_id)
    text_id = saved["text_id"] if saved and decode(saved["blocks"], list) == asked.blocks else 0
    version = Version(-row["id"], text_id, document, settings)  # an id of its own, as analysts remember versions
    attempt = Attempt(
        id=0,
        student_id=0,
        lesson_id=asked.lesson_id,
        version_id=version.id,
        number=1,
        time=0,
        text=asked.text,
        waiting=True,
        settings=settings,
        settings_now=settings,
        analysis=None,
        mark=Mark(released=asked.released),
        comments=(),
        feedback=(),
    )
    return row["id"], version, attempt


def answer_trial(store: Store, trial_id: int, analysis: Analysis | None) -> None:
    store.run("UPDATE trials SET reply = ? WHERE id = ?", encode(analysis) if analysis else "", trial_id)


def drop_old_trials(store: Store) -> None:
    """For a new worker: those that the last one died on, and those whose seats are gone."""
    if store.row("SELECT 1 FROM trials WHERE reply NOT NULL"):
        store.run("DELETE FROM trials WHERE reply NOT NULL")
