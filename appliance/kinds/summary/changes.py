"""What got better between two summaries, in words that give no idea away."""

from collections.abc import Iterable, Iterator

from appliance.classroom.records import Attempt
from appliance.kinds.summary.queries import Query, queries_of
from appliance.kinds.summary.settings import assessment_of
from appliance.kinds.summary.wording import BORROWING
from appliance.summary.assessment import Assessment, Filter
from appliance.summary.feedback.phrasebook import describe_paragraphs

_OWN_WORDS = "More of it is in your own words."
_MENDED = {
    Filter.LENGTH: "The length is right now.",
    Filter.LANGUAGE: "It is in English now.",
    Filter.OFFENSIVE: "The language is fit for class now.",
    Filter.BORROWED: _OWN_WORDS,
    Filter.OFF_TOPIC: "It is about the lesson now.",
}


def improvements(earlier: Attempt, later: Attempt) -> list[str]:
    """The weightiest first. There are none if the summary as a whole is worth less."""
    before, after = assessment_of(earlier), assessment_of(later)
    # Across an edit of the lesson, a change in the feedback may be none of the student's doing.
    if not (before and after) or earlier.version_id != later.version_id:
        return []
    has_new_fault = set(after.rejected) - set(before.rejected)  # swapping a copy for nonsense is not "your own words"
    if has_new_fault or (after.percent is not None and after.percent < (before.percent or 0)):
        return []
    gains = [_MENDED[failed] for failed in before.rejected if failed not in after.rejected]
    if mended := [query.paragraph for query in mended_queries(earlier, later)]:
        gains.append(f"You checked {_places(mended)}, and changed what you wrote.")
    missed = {one.idea for one in before.ideas if not one.said and after.percent is not None}
    if added := [one.paragraph for one in after.ideas if one.said and one.idea in missed]:
        gains.append(f"You added {'main ideas' if added[1:] else 'a main idea'} from {_places(added)}.")
    return list(dict.fromkeys([*gains, *_better_verdicts(before, after)]))


def mended_queries(earlier: Attempt, later: Attempt) -> list[Query]:
    """Those whose sentences have changed, and are no longer queried. There are none if a new one has come instead."""
    if not (after := assessment_of(later)) or after.percent is None or not (queried := queries_of(earlier)):
        return []
    still = {query.evidence for query in queries_of(later)}
    if not still <= {query.evidence for query in queried}:
        return []
    sentences = {later.text[note.start : note.end] for note in after.sentences}
    return [query for query in queried if query.evidence not in still and query.sentence not in sentences]


def _places(paragraphs: Iterable[int]) -> str:
    return describe_paragraphs(sorted(set(paragraphs)))


def _better_verdicts(before: Assessment, after: Assessment) -> Iterator[str]:
    earlier = {verdict.aspect: verdict.stars for verdict in before.verdicts}
    for verdict in after.verdicts:
        if verdict.stars > earlier.get(verdict.aspect, verdict.stars):
            yield _OWN_WORDS if verdict.aspect == BORROWING else f"{verdict.aspect} is now “{verdict.words}”."
