"""Feedback on a summary, in words for its writer."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.records import Attempt
from appliance.kinds.summary.changes import improvements
from appliance.kinds.summary.settings import assessment_of
from appliance.kinds.summary.wording import advice_for_student, verdicts_for_student
from appliance.summary.assessment import Assessment
from appliance.summary.feedback.phrasebook import describe_untouched
from tui.look import feedback_title, lines, link_paragraphs, plain
from tui.summary.findings import heading, list_ideas, marked_text

_STAR_STYLES = {1: "$bad", 2: "$care", 3: "$good"}
_MOST_GAINS = 2


class FeedbackPane(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Earlier try"),
        Binding("right", "step(1)", "Later try"),
    ]

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._label = Static(plain("Press Hand in when you are ready. Your feedback will be here.", "$quiet"))
        self._attempts: Sequence[Attempt] = ()
        self._index, self._is_finished = 0, False
        self.border_title = "Feedback"

    def compose(self) -> ComposeResult:
        yield self._label

    @property
    def attempt(self) -> Attempt | None:
        return self._attempts[self._index] if self._attempts else None

    def show(self, attempts: Sequence[Attempt], *, is_finished: bool) -> None:
        """The main ideas are shown only once the student has passed or gone on, or they could type them back."""
        if len(attempts) != len(self._attempts):
            self._index = len(attempts) - 1
            self.scroll_home(animate=False)
        self._attempts, self._is_finished = attempts, is_finished
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "step" or 0 <= self._index + cast(int, parameters[0]) < len(self._attempts)

    def action_step(self, by: int) -> None:
        self._index = max(0, min(self._index + by, len(self._attempts) - 1))
        self._draw()
        self.refresh_bindings()

    def _draw(self) -> None:
        if (attempt := self.attempt) is None:
            return
        assessment = None if attempt.waiting else assessment_of(attempt)
        self.border_title = feedback_title(attempt.number, len(self._attempts))
        sections = list(self._sections(attempt, assessment)) if assessment else []
        title = "Your text; «copied» is marked" if assessment and assessment.copied else "Your text"
        sections.append(lines(heading(title), marked_text(attempt)))
        self._label.update(link_paragraphs(Content("\n\n").join(sections)))

    def _sections(self, attempt: Attempt, assessment: Assessment) -> Iterator[Content]:
        yield from map(plain, advice_for_student(assessment))
        if self._index and (gains := improvements(self._attempts[self._index - 1], attempt)[:_MOST_GAINS]):
            yield lines(heading("Better than last time"), *(plain(f"+ {gain}", "$good") for gain in gains))
        if verdicts := verdicts_for_student(assessment, attempt.outcome):
            yield lines(*(_stars(one.stars) + plain(f" {one.aspect}: ", "bold") + plain(one.words) for one in verdicts))
        if assessment.content is not None and not assessment.ideas and assessment.untouched:
            yield plain(describe_untouched(assessment.untouched))
        if self._is_finished and assessment.ideas:
            yield lines(
                heading("The lesson's main ideas"), *list_ideas(assessment.ideas, "You have", "Also in the lesson")
            )


def _stars(count: int) -> Content:
    return plain(("■" * count).ljust(3, "·"), _STAR_STYLES[count])
