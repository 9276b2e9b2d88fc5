"""A teacher rewrites a lesson's main ideas, and tries a summary against them before saving."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content

from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.ideas import proposed_ideas, set_ideas, try_ideas
from appliance.kinds.summary.settings import SummarySettings
from appliance.summary.assessment import MAX_SUMMARY_CHARACTERS, CheckedIdea, MainIdea, Status
from appliance.summary.ideas.typed import ideas_in
from tui.dialogs import Confirm, Discard
from tui.look import lines, plain
from tui.page import Keys, Page, flow
from tui.summary.findings import describe_assessment, heading
from tui.teacher.reading import Reading
from tui.unfinished import KeptFields
from tui.widgets.editor import Editor
from tui.widgets.fields import Field
from tui.widgets.text_pane import text_pane

_HOW = "Rewrite them in any words, one a line, or paste a model summary. Try it shows what the box makes of them."


class IdeasScreen(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+d", "try", "Try it"),
        Binding("ctrl+s", "save", "Save"),
        Binding("ctrl+r", "reset", "Use the box's ideas"),
        Binding("ctrl+l", "lesson", "Lesson"),
        Binding("escape", "leave", "Back"),
    ]
    AUTO_FOCUS = "Editor"

    def __init__(self, desk: TeacherDesk, lesson: Lesson) -> None:
        super().__init__()
        self._desk, self._lesson, self._version = desk, lesson, desk.library.version(lesson.version_id)
        self._saved = SummarySettings.of(self._version).ideas
        self._proposed: Sequence[MainIdea] | None = None
        self._ideas = Editor(_typed(self._saved), limit=MAX_SUMMARY_CHARACTERS)
        self._summary = Editor(limit=MAX_SUMMARY_CHARACTERS, placeholder="Type or paste one, and press Try it.")
        self._ideas.styles.height, self._summary.border_title = "2fr", "A summary to try"
        self._result = text_pane(
            "What the box finds", plain("It is still reading this lesson...", "$quiet"), id="found"
        )
        self.place = f"{lesson.title} › Main ideas"
        place = Place(f"ideas {lesson.id}", f"the main ideas of {lesson.title}")
        self._kept = KeptFields(place, [Field("", self._ideas)])

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self._ideas, self._summary), self._result, classes="row")

    def on_mount(self) -> None:
        self._kept.restore(self.seat)

    def unsaved(self) -> Callable[[], object] | None:
        return self._kept.unsaved(self.seat) if self._is_changed else None

    def reload(self) -> None:
        if self._proposed is None and (proposed := proposed_ideas(self._desk.library, self._lesson)) is not None:
            self._proposed = proposed
            if self._saved:
                self.action_try()
            else:
                self._ideas.insert("" if self._ideas.text else self._boxs_text, (0, 0))
                self._ideas.move_cursor((0, 0))
                self.write("#found", _placed(proposed))
        self.on_text_area_changed()

    def on_text_area_changed(self) -> None:
        self._ideas.border_title = "The box's main ideas" if self._are_the_boxs else "Your main ideas"
        self._ideas.border_subtitle = "not saved" * self._is_changed
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "reset":
            return self._proposed is not None and self._ideas.text != self._boxs_text
        return action != "try" or self._proposed is not None

    @flow
    async def action_try(self) -> None:
        summary = self._summary.text
        found = await self.wait_for("Trying it", self._desk.use, try_ideas, self._lesson.id, self._wanted(), summary)
        if found.percent is None:
            self.write("#found", _placed(found.ideas))
        else:
            passes = found.status is Status.PASSED
            verdict = f"{'It passes' if passes else 'It does not pass'}, with {found.percent}%."
            told = plain(verdict, "bold $good" if passes else "bold $care")
            self.write("#found", lines(told, describe_assessment(summary, found)))
        self._result.scroll_home(animate=False)

    @flow
    async def action_save(self) -> None:
        set_ideas(self._desk.library, self._lesson, wanted := self._wanted())
        whose = "Your" if wanted else "The box's"
        self.seat.tell(f"Saved. {whose} main ideas apply to summaries that are handed in from now on.")
        self.action_back()

    @flow
    async def action_reset(self) -> None:
        if await self.ask(Confirm("Use the box's ideas?", "They replace yours once you press Save.", "Use them")):
            self._ideas.replace(self._boxs_text, (0, 0), self._ideas.document.end)
            self._ideas.move_cursor((0, 0))
            self.write("#found", _placed(self._proposed or ()))

    @flow
    async def action_lesson(self) -> None:
        await self.ask(Reading(self._version.document))

    @flow
    async def action_leave(self) -> None:
        if not self._is_changed or await self.ask(Discard("You have changed the main ideas.")):
            self.action_back()

    @property
    def _boxs_text(self) -> str:
        return _typed([one.idea for one in self._proposed or ()])

    @property
    def _are_the_boxs(self) -> bool:
        return self._ideas.text.split() in ([], self._boxs_text.split())

    @property
    def _is_changed(self) -> bool:
        return self._ideas.text.strip() != _typed(self._saved) if self._saved else not self._are_the_boxs

    def _wanted(self) -> tuple[str, ...]:
        """The box's own, left as they are, are not saved as the teacher's: they go on following the text."""
        if not self._is_changed:
            return self._saved
        return () if self._are_the_boxs else ideas_in(self._ideas.text)


def _typed(ideas: Sequence[str]) -> str:
    return "\n\n".join(ideas)  # they wrap, and would run together


def _placed(ideas: Sequence[MainIdea | CheckedIdea]) -> Content:
    placed = (lines("", heading(f"Paragraph {one.paragraph}"), one.idea) for one in ideas)
    return lines(plain(_HOW, "$quiet"), *placed)
