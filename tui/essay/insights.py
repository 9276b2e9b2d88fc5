"""What a class's essays on one question have in common, and how far each student has come."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.essay.insights import ClassEssays, Writer, missed_ideas, shared_words
from tui.essay.explorer import Explorer
from tui.essay.view import bar
from tui.look import lines, plain
from tui.page import BACK, Keys, Page, flow
from tui.widgets.listing import Cells, Column, Listing, fit
from tui.widgets.text_pane import text_pane

_BAR, _WORD, _MOST = 10, 18, 30


class InsightsScreen(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "explore", "Views and reflections"),
        Binding("tab", "app.focus_next", "Other pane"),
        BACK,
    ]
    AUTO_FOCUS = "Listing"

    def __init__(self, desk: TeacherDesk, lesson: Lesson, class_id: int) -> None:
        super().__init__()
        self._desk, self._lesson = desk, lesson
        self._essays = ClassEssays(class_id, lesson.id)
        self.place = f"Essays › {lesson.title}"
        counts = [Column("Drafts", 6), Column("Words", 6), Column("Answers", 7), Column("Themes", 6)]
        self._listing = Listing[Writer](
            [Column("Student"), *counts, Column("Worth a look")],
            _cells,
            empty="This class has no students yet.",
            key=lambda writer: writer.id,
        )

    def body(self) -> ComposeResult:
        yield Static(id="count", classes="note")
        shared, missed = text_pane("Key words most shared", id="shared"), text_pane("Ideas not taken up", id="missed")
        yield Horizontal(shared, missed, classes="row")
        yield self._listing

    def reload(self) -> None:
        writers = self._essays.writers(self._desk.review)
        handed_in = sum(writer.drafts > 0 for writer in writers)
        self.write("#count", f"{handed_in} of {len(writers)} have handed in. Each counts once, by their latest draft.")
        self.write("#shared", _bars(shared_words(writers), handed_in, "$focus") or "They appear as drafts come in.")
        self.write("#missed", _bars(missed_ideas(writers), handed_in, "$care") or "None so far.")
        self._listing.show(writers)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "explore" or bool(self._listing.current and self._listing.current.drafts)

    @flow
    async def action_explore(self) -> None:
        if writer := self._listing.current:
            await self.ask(students_essay(self._desk, self._lesson, writer.id))


def students_essay(desk: TeacherDesk, lesson: Lesson, student_id: int, attempt_id: int | None = None) -> Explorer:
    return Explorer(
        desk.review.name(student_id),
        lesson.title,
        lambda: (desk.review.attempts(student_id, lesson.id), desk.review.notes(student_id, lesson.id)),
        attempt_id,
    )


def _bars(counts: Sequence[tuple[str, int]], most: int, style: str) -> Content:
    return lines(*(fit(word, _WORD) + " " + bar(n / most, _BAR, style) + f" {n}" for word, n in counts[:_MOST]))


def _cells(writer: Writer) -> Cells:
    if not writer.drafts:
        return writer.name, "", "", "", "", plain("nothing handed in", "$quiet")
    words = f"{writer.outline.word_count:>5,}" if writer.outline else ""
    themes = "" if writer.notes.themes is None else len(writer.notes.themes)
    remarks = plain(", ".join(writer.outline.remarks), "$care") if writer.outline else "not read yet"
    return writer.name, f"{writer.drafts:>6}", words, f"{len(writer.notes.answers):>7}", f"{themes:>6}", remarks
