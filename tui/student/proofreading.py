"""Proofreading notes, under any kind of writing. Each is marked in the editor, and goes when the student mends it."""

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from appliance.proofreading.following import still_standing
from appliance.proofreading.note import FIRST_NOTES, SLIPS, Note
from tui.look import lines, link, plain
from tui.page import BACK, Keys, Page
from tui.widgets.editor import Editor
from tui.widgets.listing import Column, Listing, fit

_ROOMY = 22  # rows of the screen, under which only one note is shown


class NotesPane(Static):
    DEFAULT_CSS = "NotesPane { height: auto; max-height: 6; padding: 0 1; display: none; }"

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._text = ""
        self._notes: Sequence[Note] = ()
        self.first: list[Note] = []  # with spans in the editor's text

    def show(self, text: str, notes: Sequence[Note]) -> None:
        """The notes on a text that was handed in."""
        if (text, notes) != (self._text, self._notes):
            self._text, self._notes = text, notes
            self.follow()

    def standing(self) -> list[Note]:
        return list(still_standing(self._notes, self._text, self._editor.text))

    def follow(self) -> None:
        """Call it when the editor's text has changed."""
        if not self._notes and not self.display:
            return
        draft, most = self._editor.text, FIRST_NOTES if self.app.size.height >= _ROOMY else 1
        found = list(islice(still_standing(self._notes, self._text, draft), most + 1))
        self.first = found[:most]
        self._editor.mark_slips([(note.start, note.end) for note in self.first])
        if self.display != bool(found):
            self.display = bool(found)
            self.screen.refresh_bindings()
        width = self.app.size.width - 2
        rows = [
            _with_suggestions(note, draft) + plain(f"  {SLIPS[note.slip].name + '.' if place else note.advice}")
            for place, note in enumerate(self.first)
        ]
        rows = [link(fit(row, width).rstrip() if place else row, f"slip({place})") for place, row in enumerate(rows)]
        more = plain(" Press Notes for the rest.", "$quiet") if len(found) > most else ""
        content = lines(plain("Check your writing.", "bold $focus") + more, *rows)
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            self.update(content)


class AllNotes(Page):
    """Answers with the note to go to."""

    BINDINGS: ClassVar[Keys] = [Binding("enter", "go", "Go to it"), BACK]
    place = "Check your writing"

    def __init__(self, draft: str, notes: Sequence[Note]) -> None:
        super().__init__()
        self._draft, self._notes = draft, notes
        self._listing = Listing[Note](
            [Column("In your writing"), Column("What to check")],
            lambda note: (note.in_context(draft), SLIPS[note.slip].name),
        )

    def body(self) -> ComposeResult:
        yield self._listing
        yield Static(id="advice", classes="note")

    def reload(self) -> None:
        self._listing.show(self._notes)
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        if note := self._listing.current:
            reassurance = plain("These notes never change your mark, and they can be wrong.", "$quiet")
            self.write("#advice", lines(_with_suggestions(note, self._draft), note.advice, reassurance))

    def action_go(self) -> None:
        if self.is_active:
            self.dismiss(self._listing.current)


def _with_suggestions(note: Note, draft: str) -> Content:
    typed = plain(f"[{' '.join(draft[note.start : note.end].split())}]", "bold $care")
    suggestions = " or ".join(filter(None, note.suggestions))
    return typed + (plain(f" → {suggestions}?", "$good") if suggestions else "")
