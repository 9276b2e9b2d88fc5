"""Answering a science question. The question, the answer and the feedback are all in sight at once."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from appliance.classroom.records import Outcome
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.work.results import State
from appliance.kinds.answer.settings import question_of
from appliance.text.words import count_words
from tui.answer.feedback import for_student
from tui.answer.panes import fitted_pane
from tui.look import counted, lines, plain
from tui.page import Keys
from tui.student.work import WorkPage


class AnswerScreen(WorkPage):
    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+l,f2", "look('question')", "Question"),
        Binding("ctrl+f,f3", "look('feedback')", "Feedback"),
        Binding("enter", "write", "Write"),
        Binding("left", "step(-1)", "Attempts", key_display="←→", priority=True),
        Binding("right", "step(1)", show=False, priority=True),
    ]
    DEFAULT_CSS = "AnswerScreen Editor { min-height: 4; }"

    def __init__(self, desk: StudentDesk, lesson_id: int) -> None:
        super().__init__(desk, lesson_id, "Answer in a few sentences of your own.")
        self.editor.border_title = "Your answer"
        self._panes = {
            name: fitted_pane(name.title(), name, most) for name, most in (("question", 35), ("feedback", 42))
        }
        self._back = 0  # attempts before the latest

    def body(self) -> ComposeResult:
        yield from (self._panes["question"], self.editor, self._panes["feedback"])

    def show_work(self) -> None:
        version = self.desk.version(self.lesson_id)
        self.write("#question", "\n".join(block.text for block in version.document.blocks))
        shown = self.attempts[: len(self.attempts) - self._back]
        if not shown:
            self.write("#feedback", plain("Press Hand in when you are ready. Your feedback will be here.", "$quiet"))
            return
        parts: list[Content | str] = [for_student(shown, question_of(version))]
        if self._back:  # first, or the feedback would seem to be about the answer in the editor
            parts.insert(0, plain("You wrote: ", "bold $focus") + plain(shown[-1].text))
        elif self.assignment.progress.state is State.PASSED and shown[-1].outcome not in (Outcome.PASSED, None):
            parts += ["Your earlier pass still counts."]
        earlier_news = any(attempt.mark.judges or attempt.comments for attempt in shown[:-1])
        pane = self._panes["feedback"]
        pane.border_title = f"Feedback on attempt {len(shown)} of {len(self.attempts)}"
        pane.border_subtitle = "F3, then ←: your teacher marked an earlier one" * earlier_news
        self.write("#feedback", lines(*parts))
        self.refresh_bindings()

    def status(self) -> Content:
        return plain(counted(count_words(self.editor.text), "word"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return self._panes["feedback"].has_focus and len(self.attempts) > 1
        return action != "write" or self.focused is not self.editor

    def handed_in(self) -> None:
        self.action_step(len(self.attempts))

    def action_look(self, name: str) -> None:
        self.set_focus(self._panes[name])

    def action_write(self) -> None:
        self.set_focus(self.editor)

    def action_step(self, by: int) -> None:
        self._back = max(0, min(self._back - by, len(self.attempts) - 1))
        self._panes["feedback"].scroll_home(animate=False)
        self.show_work()
