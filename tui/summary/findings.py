"""What the box found in a summary: marked in its text, and in full for a teacher."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from appliance.classroom.records import Attempt
from appliance.kinds.summary.queries import Query, queries_in
from appliance.kinds.summary.settings import assessment_of
from appliance.summary.assessment import Assessment, CheckedIdea
from appliance.summary.feedback.phrasebook import describe_sentence
from tui.look import lines, plain


def heading(text: str) -> Content:
    return plain(text, "bold $focus")


def marked_text(attempt: Attempt) -> Content:
    """With «copied» stretches marked and, once it is scored, what each sentence adds or that it needs checking."""
    assessment, text = assessment_of(attempt), plain(attempt.text)
    if assessment is None:
        return text
    signs = []
    for start, end in assessment.copied:
        text = text.stylize("$care", start, end)
        signs += [(start, plain("«", "$care")), (end, plain("»", "$care"))]
    for query in assessment.disagreements:
        text = text.stylize("underline $bad", query.start, query.end)
        signs.append((query.end, plain(f" [check this: paragraph {query.paragraph}]", "bold $bad")))
    for note in assessment.sentences if assessment.content is not None else ():
        if not any(note.start < query.end and query.start < note.end for query in assessment.disagreements):
            signs.append((note.end, plain(f" [{describe_sentence(note)}]", "$good" if note.paragraph else "$quiet")))
    parts, position = [], 0
    for place, sign in sorted(signs, key=lambda pair: pair[0]):
        parts += [text[position:place], sign]
        position = place
    return Content("").join([*parts, text[position:]])


def beside_the_lesson(query: Query, writer: str) -> Content:
    return lines(
        plain(f"{writer} wrote: ", "bold $bad") + plain(query.sentence),
        plain(f"Paragraph {query.paragraph} says: ", "bold") + plain(query.evidence),
    )


def list_ideas(ideas: Sequence[CheckedIdea], said: str, missed: str) -> Iterator[Content]:
    for one in ideas:
        sign = plain(f"+ {said}: ", "bold $good") if one.said else plain(f"- {missed}: ", "bold $care")
        yield sign + plain(one.idea) + plain(f" (paragraph {one.paragraph})", "$quiet")


def findings(attempts: Sequence[Attempt]) -> Content:
    attempt = attempts[-1]
    if (assessment := assessment_of(attempt)) is None:
        return plain("Waiting to be scored." if attempt.waiting else "The box could not score it.")
    return describe_assessment(attempt.text, assessment, attempt.percent)


def describe_assessment(text: str, found: Assessment, percent: int | None = None) -> Content:
    figures = [f"Worth {percent}%"] * (percent is not None)
    figures += [f"{found.word_count} words", f"{found.containment:.0%} borrowed"]
    parts: list[Content | str] = [", ".join(figures)]
    if found.content is not None:
        parts.append(f"Content {found.content:+.2f}, Wording {found.wording:+.2f}")
    if found.rejected:
        parts.append(f"Filters failed: {', '.join(failed.value for failed in found.rejected)}")
    for query in queries_in(text, found):
        parts += ["", heading("Queried"), beside_the_lesson(query, "They")]
    if found.ideas:
        parts += ["", heading(f"Main ideas: {sum(one.said for one in found.ideas)} of {len(found.ideas)}")]
        parts += list_ideas(found.ideas, "Said", "Missed")
    parts += ["", heading("The student reads"), *found.feedback]
    if found.missing:
        parts += ["", heading("Key phrases not covered"), ", ".join(one.phrase for one in found.missing)]
    return lines(*parts)
