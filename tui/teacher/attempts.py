"""One student's attempts at one lesson, and the teacher's say on each."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.box import describe_time
from appliance.classroom.kind import kind_named
from appliance.classroom.records import Attempt, Lesson, Outcome, Reason
from appliance.classroom.review import can_release
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.classroom.work.results import Result
from appliance.text.differences import word_differences
from tui.kinds import views_of
from tui.look import lines, plain
from tui.page import BACK, Keys, Page, flow
from tui.teacher.reading import Reading
from tui.teacher.reply import Reply, teachers_thread
from tui.widgets.listing import Cells, Column, Listing
from tui.widgets.text_pane import text_pane

REASONS = {
    Reason.DAMAGE: ("Damage", "$bad"),
    Reason.PACK: ("Model pack", "$bad"),
    Reason.GUESSING: ("Guessing", "$bad"),
    Reason.CONFLICT: ("Copies differ", "$care"),
    Reason.LANGUAGE: ("Language", "$bad"),
    Reason.HELP: ("Asks for help", "$focus"),
    Reason.RECHECK: ("Please decide", "$focus"),
    Reason.UNSCORED: ("Not scored", "$care"),
    Reason.STUCK: ("Stuck", "$care"),
    Reason.UNSURE: ("Needs a level", "$care"),
}
_OUTCOMES: dict[Outcome | None, str] = {
    Outcome.PASSED: "$good",
    Outcome.REVISE: "$care",
    Outcome.REJECTED: "$bad",
    Outcome.FAILED: "$bad",
}
_DIFFERENCES = {"same": ("{}", ""), "removed": ("[-{}-]", "$bad"), "added": ("[+{}+]", "$good")}


class AttemptsScreen(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("m", "mark", "Mark"),
        Binding("c", "comment", "Messages"),
        Binding("r", "release", "Release"),
        Binding("d", "differences", "Differences"),
        Binding("v", "explore", "Views"),
        Binding("l", "lesson", "Lesson"),
        BACK,
    ]

    def __init__(self, desk: TeacherDesk, student_id: int, name: str, lesson: Lesson, start: int | None = None) -> None:
        super().__init__()
        self._desk, self._student_id, self._lesson, self._start = desk, student_id, lesson, start
        self._draft, self._thread, self._differences = "", Content(), False
        self.place = f"{name} › {lesson.title}"
        columns = [Column("No.", 3), Column("When", 17), Column("Model", 16), Column("Teacher", 16), Column("Comment")]
        self._listing = Listing[Attempt](
            columns,
            _cells,
            empty="Nothing has been handed in yet.",
            key=lambda attempt: attempt.id,
            id="attempts",
        )

    def body(self) -> ComposeResult:
        yield Static(id="flags", classes="warning")
        yield self._listing
        self._text = text_pane("", id="text")
        yield Horizontal(self._text, text_pane("Feedback", id="findings"), classes="row")

    def reload(self) -> None:
        review, first_look = self._desk.review, not self._listing.items
        attempts = review.attempts(self._student_id, self._lesson.id)
        self._draft = review.draft(self._student_id, self._lesson.id)
        self._thread = teachers_thread(self._desk, self._student_id, self._lesson.id, last=1)
        best = review.progress(self._student_id).get(self._lesson.id, Result())
        percent = "" if best.percent is None else f", with {best.percent}%"
        self._listing.border_title = f"Attempt {best.best} counts{percent}" if best.best else ""
        self._listing.show(attempts[::-1])
        if first_look:
            self._listing.go_to(next((n for n, a in enumerate(self._listing.items) if a.id == self._start), 0))
        flags = (flag for flag in review.flags(self._student_id) if flag.lesson_id == self._lesson.id)
        self.write("#flags", "\n".join(f"? {REASONS[f.reason][0]}{f.note and ': '}{f.note[:200]}" for f in flags))
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        so_far, views = self._listing.items[self._listing.cursor :][::-1], views_of(self._lesson.kind)
        parts: list[Content | str] = []
        title = "Draft"
        if so_far and self._differences and len(so_far) > 1:
            title = f"Attempt {so_far[-2].number} → {so_far[-1].number}: [-cut-] [+new+]"
            parts.append(differences(so_far[-2].text, so_far[-1].text))
        elif so_far:
            title = f"Attempt {so_far[-1].number}"
            parts.append(views.marked_text(so_far[-1]))
        if self._draft and not self._listing.cursor and not (so_far and self._draft == so_far[-1].text):
            parts += ["", plain("Draft, not handed in", "bold $focus"), self._draft] if so_far else [self._draft]
        self._text.border_title = plain(title)
        self.write("#text", lines(*parts))
        thread = [self._thread, Content()] if self._thread else []
        self.write("#findings", lines(*thread, views.findings(so_far) if so_far else ""))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        attempt = self._listing.current
        if action == "release":
            return attempt is not None and can_release(attempt)
        if action == "explore":
            return attempt is not None and views_of(self._lesson.kind).explore is not None
        if action == "differences":
            return len(self._listing.items) > 1
        return action != "mark" or attempt is not None

    def action_differences(self) -> None:
        self._differences = not self._differences
        self.on_listing_moved()

    @flow
    async def action_mark(self) -> None:
        if attempt := self._listing.current:
            await views_of(self._lesson.kind).mark(self, self._desk, self._lesson, attempt)

    @flow
    async def action_explore(self) -> None:
        if explore := views_of(self._lesson.kind).explore:
            await self.ask(explore(self._desk, self._lesson, self._listing.items[self._listing.cursor :][::-1]))

    @flow
    async def action_comment(self) -> None:
        attempt_id = self._listing.current.id if self._listing.current else None
        await self.ask(Reply(self._desk, self._student_id, self._lesson.id, attempt_id, self.place))

    @flow
    async def action_release(self) -> None:
        if attempt := self._listing.current:
            self._desk.review.release(attempt.id)

    @flow
    async def action_lesson(self) -> None:
        version_id = self._listing.current.version_id if self._listing.current else self._lesson.version_id
        await self.ask(Reading(self._desk.library.version(version_id).document))


def differences(before: str, after: str) -> Content:
    runs = ((*_DIFFERENCES[change], words) for change, words in word_differences(before, after))
    return Content(" ").join(plain(pattern.format(words), style) for pattern, style, words in runs)


def _cells(attempt: Attempt) -> Cells:
    model = _result(attempt.kind, attempt.box_outcome, attempt.box_score)
    teacher: Content | str = "released" * attempt.mark.released
    if ruling := attempt.ruling:
        teacher = _result(attempt.kind, attempt.outcome, ruling.grade)
    return str(attempt.number), describe_time(attempt.time), model, teacher, attempt.comment.rpartition("\n")[2]


def _result(name: str, outcome: Outcome | None, score: float | None) -> Content:
    kind = kind_named(name)
    figure = "" if score is None else f", {kind.score_words(score)}"
    return plain(kind.outcome_words(outcome) + figure, _OUTCOMES.get(outcome, "$quiet"))
