"""Scoring earlier work again with the pack that is in use. Loads no model."""

from pathlib import Path

from appliance.classroom.kind import all_kinds
from appliance.classroom.work.attempts import enqueue
from appliance.store.database import Store
from appliance.store.faults import translate_store_errors
from appliance.store.home import private_file

RESCORING = "rescoring.txt"  # there from when a teacher asks until all is done
_BATCH = 20  # few, as a queued attempt shows no feedback


def pack_kinds() -> str:
    """The names of the kinds that an installed pack scores, as a list in SQL."""
    return f"({', '.join(repr(kind.name) for kind in all_kinds() if kind.uses_pack)})"


def is_rescoring(home: Path) -> bool:
    return (home / RESCORING).exists()


def ask_for_rescoring(home: Path) -> None:
    with translate_store_errors(home):
        private_file(home / RESCORING)


class Rescoring:
    """Feeds the worker's queue with current students' work that another pack scored, the latest first."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._below: int | None = None

    def feed(self, pack: str) -> None:
        store = self._store
        if not is_rescoring(store.home) or store.row("SELECT 1 FROM queue"):
            return
        with store.transaction():
            batch = store.rows(
                f"""SELECT results.id FROM results CROSS JOIN lessons ON lessons.id = lesson_id
                   CROSS JOIN students ON students.id = student_id
                   WHERE results.id < ? AND pack != ? AND kind IN {pack_kinds()} AND students.box = ?
                       AND NOT students.archived AND NOT lessons.archived ORDER BY results.id DESC LIMIT ?""",
                *(self._below or 2**62, pack, store.box, _BATCH),
            )
            for (attempt_id,) in batch:
                enqueue(store, attempt_id)
        self._below = batch[-1][0] if batch else None
        if not batch:
            (store.home / RESCORING).unlink(missing_ok=True)
