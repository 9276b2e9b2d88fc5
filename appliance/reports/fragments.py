"""The parts of a page that an export repeats 100,000 times. Built here, they take a third of a template's time."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from appliance.classroom.box import describe_time
from appliance.classroom.kind import kind_named
from appliance.classroom.records import Attempt
from appliance.reports.entries import MODEL, UNCHECKED, marked_by, model_result, result_words

_WIDTH, _HEIGHT, _MARGIN, _STEP = 120, 28, 4, 22


def progress_chart(kind: str, marks: Sequence[float | None]) -> Markup:
    """A small line through the attempts that have a mark. One mark alone draws nothing."""
    given = [mark for mark in marks if mark is not None]
    if len(given) < 2:
        return Markup()
    low, high = kind_named(kind).score_range(given)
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


def attempts_html(attempts: Sequence[Attempt], counted: int | None, last_in_full: str | None) -> Markup:
    """Each with its writing and feedback. `last_in_full` is HTML that stands in for those of the last."""
    parts = []
    for attempt in attempts:
        parts.append(f'<div class="attempt">{_heading(attempt, len(attempts) > 1 and attempt.number == counted)}')
        if last_in_full and attempt is attempts[-1]:
            parts.append(last_in_full)
        elif attempt.text:  # pseudonyms may leave it out
            feedback = "".join([f"<li>{escape(sentence, False)}</li>" for sentence in attempt.feedback])
            parts.append(f"<blockquote>{escape(attempt.text, False)}</blockquote><ul>{feedback}</ul>")
        for comment in attempt.comments:
            parts.append(f'<p class="comment"><b>{escape(comment.teacher)}:</b> {escape(comment.text)}</p>')
        parts.append("</div>\n")
    return Markup("".join(parts))


def _heading(attempt: Attempt, counts: bool) -> str:
    by, result = marked_by(attempt), escape(result_words(attempt))
    notes = [f"by the {by}" + f", {UNCHECKED}" * (by == MODEL)] if by else []
    kind = kind_named(attempt.kind)
    if attempt.ruling and kind.box_judges:
        notes.append(escape(f"the model said {model_result(attempt)}"))
    notes.append(describe_time(attempt.time) + (" · this one counts" if counts else ""))
    percent = "" if attempt.percent is None else f"{attempt.percent}%"
    rubric = f"<p>{escape(words)}</p>" if (words := kind.rubric_words(attempt)) else ""
    return (
        f'<h3>Attempt {attempt.number:d}: <span class="{result}">{result}</span> '
        f"{percent} <small>{' · '.join(notes)}</small></h3>{rubric}"
    )
