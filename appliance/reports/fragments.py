"""The parts of a page that an export repeats 100,000 times. Built here, they take a third of a template's time."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from appliance.classroom.box import describe_time
from appliance.classroom.kind import ANSWER, ESSAY
from appliance.kinds.summary.insights import HIGHEST_BAND, LOWEST_BAND
from appliance.reports.work import TEACHER, Work, mark_in_words

_WIDTH, _HEIGHT, _MARGIN, _STEP = 120, 28, 4, 22


def progress_chart(kind: str, marks: Sequence[float | None]) -> Markup:
    """A small line through the attempts that have a mark. One mark alone draws nothing."""
    given = [mark for mark in marks if mark is not None]
    if len(given) < 2:
        return Markup()
    low, high = (min([*given, 0]), max([*given, 1])) if kind == ANSWER else (LOWEST_BAND, HIGHEST_BAND)
    step, height = min(_STEP, (_WIDTH - 2 * _MARGIN) / (len(given) - 1)), _HEIGHT - 2 * _MARGIN
    points = [
        (round(_MARGIN + n * step), round(_MARGIN + height * min(max((high - mark) / (high - low), 0), 1)))
        for n, mark in enumerate(given)
    ]
    line = " ".join(f"{x},{y}" for x, y in points)
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="2.5"/>' for x, y in points)
    return Markup(
        f'<svg class="progress" width="{_WIDTH}" height="{_HEIGHT}" role="img" aria-label="Marks over attempts">'
        f'<polyline points="{line}"/>{dots}</svg>'
    )


def attempts_html(attempts: Sequence[Work], counted: int, last_in_full: Markup | None) -> Markup:
    """Each with its writing and feedback. `last_in_full` stands in for those of the last."""
    parts = []
    for work in attempts:
        parts.append(f'<div class="attempt">{_heading(work, len(attempts) > 1 and work.number == counted)}')
        if last_in_full and work is attempts[-1]:
            parts.append(last_in_full)
        else:
            feedback = "".join([f"<li>{escape(sentence, False)}</li>" for sentence in work.feedback])
            parts.append(f"<blockquote>{escape(work.text, False)}</blockquote><ul>{feedback}</ul>")
        if work.comment:
            parts.append(f'<p class="comment"><b>{escape(work.teacher or "")}:</b> {escape(work.comment)}</p>')
        parts.append("</div>\n")
    return Markup("".join(parts))


def _heading(work: Work, counts: bool) -> str:
    kind, marked_by, result = work.lesson.kind, work.marked_by, escape(work.result)
    notes = [f"by the {marked_by}"] if marked_by else []
    if marked_by == TEACHER and kind != ESSAY:
        notes.append(f"the model said {escape(work.model_result)} {mark_in_words(kind, work.model_mark)}")
    notes.append(describe_time(work.time) + (" · this one counts" if counts else ""))
    return (
        f'<h3>Attempt {work.number:d}: <span class="{result}">{result}</span> {mark_in_words(kind, work.mark)} '
        f"<small>{' · '.join(notes)}</small></h3>"
    )
