"""A student who has passed or gone on is shown the main ideas. Typing those back is copying, and earns nothing."""

from collections.abc import Sequence
from dataclasses import replace

from appliance.classroom.records import Attempt, Outcome
from appliance.classroom.work.results import result_of
from appliance.kinds.summary.settings import assessment_of
from appliance.summary.assessment import Assessment, Filter, Status
from appliance.summary.feedback.phrasebook import describe_paragraphs
from appliance.text.copying import COPIED_RUN, WordRuns, copied_spans
from appliance.text.lemmas import find_words

_SHORTEST_RUN, _TYPED_BACK = 3, 0.7  # that share of an idea's words, in runs of so many


def reject_typed_back(found: Assessment, text: str, earlier: Sequence[Attempt], tries: int) -> Assessment:
    """What a scored summary of theirs already had is their own, however like an idea it is."""
    has_passed = any(one.box_outcome is Outcome.PASSED for one in earlier)  # even if it was then sent back
    if found.content is None or not (has_passed or result_of(earlier, tries).state.opens_next):
        return found
    shown = {one.idea: one.paragraph for seen in filter(None, map(assessment_of, earlier)) for one in seen.ideas}
    typed = _ideas_in(text, list(shown))
    for attempt in reversed(earlier):
        if typed and attempt.box_score is not None:
            typed = [idea for idea in typed if not _ideas_in(attempt.text, [idea])]
    if not typed:
        return found
    words, places = find_words(text), describe_paragraphs(sorted({shown[idea] for idea in typed}))
    return replace(
        found,
        status=Status.REJECTED,
        rejected=(Filter.BORROWED,),
        copied=copied_spans(words, WordRuns(find_words("\n".join(typed))).copied_lengths(words)),
        feedback=(
            "Some of this is copied from the main ideas that you were shown. "
            f"Read {places} again, then say it in your own words.",
        ),
        content=None,
        wording=None,
        percent=None,
        highest_pass_mark=None,
        percent_as_pass=None,
        verdicts=(),
        ideas=(),
        disagreements=(),
        advice=(),
    )


def _ideas_in(text: str, ideas: Sequence[str]) -> list[str]:
    """Word for word, or with a word or two changed. A very short idea has no other words."""
    runs = WordRuns(find_words(text))

    def is_there(idea: str) -> bool:
        words = find_words(idea)
        copied = (runs.copied_lengths(words) >= _SHORTEST_RUN) | runs.patched(words)
        return len(words) >= COPIED_RUN and bool(copied.mean() >= _TYPED_BACK)

    return list(filter(is_there, ideas))
