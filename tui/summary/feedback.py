"""Feedback on a summary: in words for its writer, and with the figures for a teacher."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.records import Attempt
from appliance.kinds.summary.settings import assessment_of, improvements
from appliance.summary.assessment import Assessment
from appliance.summary.feedback.phrasebook import describe_sentence, describe_untouched
from tui.look import lines, link_paragraphs, plain

_STAR_STYLES = {1: "$bad", 2: "$care", 3: "$good"}


class FeedbackPane(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Earlier try"),
        Binding("right", "step(1)", "Later try"),
    ]

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._label = Static(plain("Press Hand in when you are ready. Your feedback will be here.", "$quiet"))
        self._attempts: Sequence[Attempt] = ()
        self._index = 0
        self.border_title = "Feedback"

    def compose(self) -> ComposeResult:
        yield self._label

    @property
    def attempt(self) -> Attempt | None:
        return self._attempts[self._index] if self._attempts else None

    def show(self, attempts: Sequence[Attempt]) -> None:
        if len(attempts) != len(self._attempts):
            self._index = len(attempts) - 1
            self.scroll_home(animate=False)
        self._attempts = attempts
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
        self.border_title = f"Feedback on try {attempt.number} of {len(self._attempts)}"
        parts = list(_advice(self._attempts[: self._index + 1], assessment))[1:] if assessment else []
        copied = assessment and assessment.copied
        parts += ["", _heading("Your text; «copied» is marked" if copied else "Your text"), marked_text(attempt)]
        self._label.update(link_paragraphs(lines(*parts)))


def marked_text(attempt: Attempt) -> Content:
    """With «copied» stretches marked and, once it is scored, what each sentence adds."""
    assessment, text = assessment_of(attempt), plain(attempt.text)
    if assessment is None:
        return text
    signs = []
    for start, end in assessment.copied:
        text = text.stylize("$care", start, end)
        signs += [(start, plain("«", "$care")), (end, plain("»", "$care"))]
    for note in assessment.sentences if assessment.content is not None else ():
        signs.append((note.end, plain(f" [{describe_sentence(note)}]", "$good" if note.paragraph else "$quiet")))
    parts, position = [], 0
    for place, sign in sorted(signs, key=lambda pair: pair[0]):
        parts += [text[position:place], sign]
        position = place
    return Content("").join([*parts, text[position:]])


def findings(attempts: Sequence[Attempt]) -> Content:
    assessment = assessment_of(attempts[-1])
    if assessment is None:
        return plain("Waiting to be scored." if attempts[-1].waiting else "The box could not score it.")
    figures = [f"{assessment.word_count} words, {assessment.containment:.0%} borrowed"]
    if assessment.content is not None:
        figures.append(f"Content {assessment.content:+.2f}, Wording {assessment.wording:+.2f}")
    if assessment.rejected:
        figures.append(f"Filters failed: {', '.join(failed.value for failed in assessment.rejected)}")
    return lines(*figures, *_advice(attempts, assessment))


def _heading(text: str) -> Content:
    return plain(text, "bold $focus")


def _advice(attempts: Sequence[Attempt], assessment: Assessment) -> Iterator[Content | str]:
    # Across an edit of the lesson, a change in the feedback may be none of the student's doing.
    comparable = len(attempts) > 1 and attempts[-2].version_id == attempts[-1].version_id
    if comparable and (before := assessment_of(attempts[-2])) and (gains := improvements(before, assessment)):
        yield from ("", _heading("Better than last time"))
        yield from (plain(f"+ {gain}", "$good") for gain in gains)
    yield from ("", " ".join(assessment.feedback))
    if assessment.verdicts:
        yield ""
    for verdict in assessment.verdicts:
        stars = plain(("■" * verdict.stars).ljust(3, "·"), _STAR_STYLES[verdict.stars])
        yield stars + plain(f" {verdict.aspect}: ", "bold") + plain(verdict.words)
    if assessment.missing:
        yield from ("", _heading("Ideas to reread"))
    for idea in assessment.missing[:9]:
        yield f"{idea.phrase}: paragraph {idea.paragraph}"
    if assessment.content is not None and assessment.untouched:
        yield from ("", describe_untouched(assessment.untouched))
