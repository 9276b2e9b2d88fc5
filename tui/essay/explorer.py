"""One student's essay, in all its views. A teacher reads it here; the student's own screen adds to it."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.events import Click
from textual.style import Style
from textual.widgets import Static

from appliance.classroom.box import describe_time
from appliance.classroom.records import Attempt
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import Draft, why_unread
from tui.dialogs import Pick
from tui.essay.drafts import DraftsView
from tui.essay.files import save_report
from tui.essay.graph import CloudView, GraphView
from tui.essay.reflect import ReflectView
from tui.essay.spread import SpreadView
from tui.essay.text import SummaryView, TextView
from tui.essay.themes import ThemesView
from tui.essay.view import CHOSEN, Study, View
from tui.essay.words import WordsView
from tui.look import plain
from tui.page import BACK, Keys, Page, flow

_VIEWS: dict[str, type[View]] = {
    "Think": ReflectView,
    "Essay": TextView,
    "Words": WordsView,
    "Cloud": CloudView,
    "Spread": SpreadView,
    "Graph": GraphView,
    "Summary": SummaryView,
    "Drafts": DraftsView,
    "Themes": ThemesView,
}
Work = tuple[Sequence[Attempt], Notes]


class Explorer(Page):
    DEFAULT_CSS = "Explorer #views { height: auto; } Explorer #unread { margin: 1; }"
    BINDINGS: ClassVar[Keys] = [
        *(Binding(str(index + 1), f"view({index})", show=False) for index in range(len(_VIEWS))),
        Binding("d", "choose_draft", "Draft"),
        Binding("s", "save_report", "Save"),
        BACK,
    ]
    AUTO_FOCUS = ""

    def __init__(self, writer: str, title: str, read: Callable[[], Work], attempt_id: int | None = None) -> None:
        """It shows that attempt, or else whichever is the latest."""
        super().__init__()
        self._writer, self._title, self._read, self._attempt_id = writer, title, read, attempt_id
        self._views = [view() for view in _VIEWS.values()]
        self._index = 0
        self._attempts: Sequence[Attempt] = ()
        self._shown: Work | None = None
        self.study: Study | None = None

    @property
    def view(self) -> View | None:
        return self._views[self._index] if self.study else None

    def body(self) -> ComposeResult:
        yield Static(id="views")
        yield Static(id="unread", classes="note")
        for view in self._views:
            view.display = False
            yield view

    def reload(self) -> None:
        self._attempts, notes = self._read()
        count = next((n for n, each in enumerate(self._attempts, 1) if each.id == self._attempt_id), None)
        so_far = self._attempts[:count]
        whose = "" if self.seat.desk and self.seat.desk.name == self._writer else f"{self._writer} › "
        self.place = f"{whose}Draft {len(so_far)} of {len(self._attempts)} › {self._title}"
        if (so_far, notes) != self._shown:  # most changes to the store are other students' drafts
            self._shown = so_far, notes
            draft = Draft.of(so_far[-1]) if so_far else None
            self.study = Study(draft, so_far[:-1], notes) if draft else None
            self.write("#unread", "" if draft else why_unread(so_far[-1]) if so_far else "Nothing is handed in yet.")
            self.action_view(self._index)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"choose_draft": len(self._attempts) > 1, "save_report": bool(self.study)}.get(action, True)

    def action_view(self, index: int) -> None:
        self._index = index
        self.write("#views", Content("").join(self._tab(at, name) for at, name in enumerate(_VIEWS)))
        for view in self._views:
            view.display = view is self.view
        if self.view and self.study:
            self.view.show(self.study)
            if not self.view.has_focus_within:
                self.set_focus(self.view.children[0])
        else:
            self.set_focus(None)
        self.refresh_bindings()

    def on_click(self, event: Click) -> None:
        if (index := event.style.meta.get("view")) is not None:
            self.action_view(index)

    def on_view_follow(self, message: View.Follow) -> None:
        graph = self.query_one(GraphView)
        self.action_view(self._views.index(graph))
        graph.follow(message.lemma)

    @flow
    async def action_choose_draft(self) -> None:
        attempts = self._attempts[::-1]
        names = [f"Draft {attempt.number}, {describe_time(attempt.time)}" for attempt in attempts]
        if (index := await self.ask(Pick("Which draft?", names))) is not None:
            self._attempt_id = attempts[index].id

    @flow
    async def action_save_report(self) -> None:
        if study := self.study:
            await save_report(self, self._writer, self._title, [*study.before, study.draft.attempt], study.notes)

    def _tab(self, index: int, name: str) -> Content:
        """Neighbours share the cell between them, so that all nine fit in 80 columns."""
        label = f"{index + 1} {name}"
        if index == self._index:
            tab = plain(f"[{label}]", CHOSEN)
        else:
            tab = plain("" if index == self._index + 1 else " ") + plain(label).stylize("$care", 0, 1)
        return tab.stylize(Style.from_meta({"view": index}))
