"""What got better between two summaries, in words that give no idea away."""

from collections import Counter
from collections.abc import Iterator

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


def improvements(before: Assessment, after: Assessment) -> list[str]:
    """The weightiest first. There are none if the summary as a whole is worth less."""
    if set(after.rejected) - set(before.rejected):  # swapping a copy for nonsense is not "your own words"
        return []
    if (before.percent or 0) > (100 if after.percent is None else after.percent):
        return []
    gains = [_MENDED[failed] for failed in before.rejected if failed not in after.rejected]
    if mends_a_query(before, after):
        gains.append(
            "There is one sentence less to check." if after.disagreements else "No sentence needs checking now."
        )
    missed = {one.idea for one in before.ideas if not one.said}
    if after.percent is not None and (
        added := [one.paragraph for one in after.ideas if one.said and one.idea in missed]
    ):
        ideas = "main ideas" if added[1:] else "a main idea"
        gains.append(f"You added {ideas} from {describe_paragraphs(sorted(set(added)))}.")
    return list(dict.fromkeys([*gains, *_better_verdicts(before, after)]))


def mends_a_query(before: Assessment, after: Assessment) -> bool:
    """Whether a queried sentence is put right or gone, with no new one in its place."""
    earlier, later = (Counter(query.evidence for query in one.disagreements) for one in (before, after))
    return after.percent is not None and later < earlier


def _better_verdicts(before: Assessment, after: Assessment) -> Iterator[str]:
    earlier = {verdict.aspect: verdict.stars for verdict in before.verdicts}
    for verdict in after.verdicts:
        if verdict.stars > earlier.get(verdict.aspect, verdict.stars):
            yield _OWN_WORDS if verdict.aspect == BORROWING else f"{verdict.aspect} is now “{verdict.words}”."
