"""Answering a question. The question, the answer and the feedback are all in sight at once."""

from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from appliance.classroom.student_desk import StudentDesk
from appliance.kinds.answer.settings import question_of
from appliance.levels.choices import Choices
from appliance.text.words import count_words
from tui.answer.feedback import for_student
from tui.answer.panes import fitted_pane
from tui.look import counted, feedback_title, lines, plain
from tui.page import Keys
from tui.student.work import WorkPage


class AnswerScreen(WorkPage):
    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+l,f2", "look('question')", "Question"),
        Binding("ctrl+f,f3", "look('feedback')", "Feedback"),
        Binding("left", "step(-1)", "Earlier try", priority=True),
        Binding("right", "step(1)", "Later try", priority=True),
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
        if Choices.of(question_of(version)).options:  # all of which must be in sight
            self.editor.placeholder = "Type a letter. Your first choice counts most."
            self.editor.styles.min_height, self._panes["question"].styles.max_height = 3, "55%"
            self._panes["feedback"].styles.max_height = "30%"
        shown = self.attempts[: len(self.attempts) - self._back]
        if not shown:
            self.write("#feedback", plain("Press Hand in when you are ready. Your feedback will be here.", "$quiet"))
            return
        parts: list[Content | str] = [for_student(shown)]
        if self._back:  # first, or the feedback would seem to be about the answer in the editor
            parts.insert(0, plain("You wrote: ", "bold $focus") + plain(shown[-1].text))
        self._panes["feedback"].border_title = feedback_title(len(shown), len(self.attempts))
        self.write("#feedback", lines(*parts))
        self.refresh_bindings()

    def status(self) -> Content:
        return plain(counted(count_words(self.editor.text), "word"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return self._panes["feedback"].has_focus and 0 <= self._back - cast(int, parameters[0]) < len(self.attempts)
        return super().check_action(action, parameters)

    def handed_in(self) -> None:
        self.action_step(len(self.attempts))

    def action_look(self, name: str) -> None:
        self.set_focus(self._panes[name])

    def action_step(self, by: int) -> None:
        self._back = max(0, min(self._back - by, len(self.attempts) - 1))
        self._panes["feedback"].scroll_home(animate=False)
        self.show_work()
