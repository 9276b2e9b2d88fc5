"""The questions that a draft raises, with the student's answers."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.geometry import Region
from textual.style import Style

from tui.essay.rubric import latest_rubric
from tui.essay.view import Sheet, View, hanging, heading, wrapped
from tui.look import plain


class ReflectView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
    ]

    def compose(self) -> ComposeResult:
        self._sheet = Sheet(self._draw, "Is this what you meant to say?")
        self._questions: list[str] = []
        self._cursor, self._reach = 0, Region()
        yield self._sheet

    @property
    def question(self) -> str:
        return self._questions[self._cursor]

    def fill(self) -> None:
        asked, answers = self.study.questions, self.study.notes.answers
        self._questions = list(dict.fromkeys([*asked, *answers]))
        self._cursor = min(self._cursor, len(self._questions) - 1)
        self._sheet.border_subtitle = f"{sum(question in answers for question in asked)} of {len(asked)} answered"
        self._sheet.redraw()

    def action_move(self, by: int) -> None:
        self._cursor = max(0, min(self._cursor + by, len(self._questions) - 1))
        self._sheet.redraw()
        self._sheet.scroll_to_region(self._reach, animate=False)

    def on_click(self, event: Click) -> None:
        if (index := event.style.meta.get("question")) is not None:
            self.action_move(index - self._cursor)
            if event.chain == 2:
                self.app.simulate_key("enter")

    def _draw(self, width: int) -> list[Content]:
        marked = latest_rubric([*self.study.before, self.study.draft.attempt])
        rows = [row for part in marked for row in wrapped(part, width)]
        digits = len(str(len(self._questions)))
        for index, question in enumerate(self._questions):
            top, chosen = len(rows) if index else 0, index == self._cursor
            if index == len(self.study.questions):
                rows.append(heading("Your earlier answers"))
            text = plain(question, "bold $focus" if chosen else "").stylize(Style.from_meta({"question": index}))
            rows += hanging(plain(f"{'>' if chosen else ' '} {index + 1:<{digits}} ", "bold $care"), text, width)
            if answer := self.study.notes.answers.get(question):
                rows += hanging(plain(" " * (digits + 3) + "» ", "$good"), plain(answer, "$good"), width)
            if chosen:
                self._reach = Region(0, top, 1, len(rows) - top)
            rows.append(Content())
        return rows[:-1]
