"""A class's commonest wrong answers, in groups."""

from typing import ClassVar

from textual.app import ComposeResult

from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.answer.mistakes import MistakeGroup
from appliance.kinds.answer.review import AnswerReview
from tui.look import lines, plain
from tui.page import BACK, Keys, Page
from tui.widgets.listing import Column, Listing
from tui.widgets.text_pane import text_pane


class MistakesScreen(Page):
    BINDINGS: ClassVar[Keys] = [BACK]
    AUTO_FOCUS = "Listing"

    def __init__(self, place: str, desk: TeacherDesk, review: AnswerReview, class_id: int) -> None:
        super().__init__()
        self.place, self._desk, self._review, self._class_id = f"{place} › Wrong answers", desk, review, class_id
        self._groups = Listing[MistakeGroup](
            [Column("Students", 8), Column("A typical one")],
            lambda group: (f"{len(group.students):>8}", group.texts[0]),
            empty="No wrong answer so far.",
            key=lambda group: (group.idea, group.texts[0]),
        )

    def body(self) -> ComposeResult:
        yield from (self._groups, text_pane("This group, from all tries", id="group"))

    def reload(self) -> None:
        self._groups.show(self._review.mistakes(self._class_id))
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        if (group := self._groups.current) is None:
            self.write("#group", "")
            return
        about = f"These contradict: {group.idea}" if group.idea else "These say none of your ideas."
        names = ", ".join(sorted(map(self._desk.review.name, group.students)))
        self.write(
            "#group", lines(plain(about, "bold $focus"), plain(names, "$quiet"), *(f"· {one}" for one in group.texts))
        )
