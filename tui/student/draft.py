"""Keeps an editor and its stored draft the same, whichever of them changes."""

from collections.abc import Callable
from functools import partial

from appliance.classroom.student_desk import StudentDesk
from tui.widgets.editor import Editor


class Draft:
    def __init__(self, desk: StudentDesk, lesson_id: int, editor: Editor) -> None:
        self._desk, self._lesson_id, self._editor = desk, lesson_id, editor
        self._stored = editor.text  # as this seat last knew it

    @property
    def is_saved(self) -> bool:
        return self._editor.text == self._stored

    def unsaved(self) -> Callable[[], str] | None:
        """What saves it, even once the editor has closed."""
        return (
            None if self.is_saved else partial(self._desk.save_draft, self._lesson_id, self._editor.text, self._stored)
        )

    def hand_in(self) -> int | None:
        """The attempt's id; None if there was writing from another seat, which the student must see first."""
        if self._desk.draft(self._lesson_id) != self._stored and (self.save() or self.follow()):
            return None
        attempt_id = self._desk.submit(self._lesson_id, self._editor.text)
        self._stored = self._editor.text
        return attempt_id

    def save(self) -> bool:
        """Whether it took in writing from another seat. It raises a PrecisError if it cannot save."""
        save = self.unsaved()
        return save is not None and self._take(save())

    def follow(self) -> bool:
        """Whether it took in writing from another seat. Unsaved typing does that when it is saved."""
        return self.is_saved and self._take(self._desk.draft(self._lesson_id))

    def _take(self, stored: str) -> bool:
        self._stored = stored
        if self.is_saved:
            return False
        self._editor.become(stored)
        return True
