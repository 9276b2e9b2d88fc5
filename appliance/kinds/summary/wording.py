"""An assessment as its writer reads it."""

from appliance.classroom.records import Outcome
from appliance.summary.assessment import Assessment, Verdict
from appliance.summary.feedback.phrasebook import say

BORROWING = say("aspect.borrowing")  # the published name, which `precis score` keeps


def advice_for_student(assessment: Assessment) -> list[str]:
    """Advice that release 0.1.0 stored may name a missing key phrase, which a student could type back."""
    if assessment.ideas:
        return list(assessment.feedback)
    hidden = {f"“{one.phrase}”": one.paragraph for one in assessment.missing}
    reworded = (
        next((f"Read paragraph {number} again." for phrase, number in hidden.items() if phrase in line), line)
        for line in assessment.feedback
    )
    return list(dict.fromkeys(reworded))


def verdicts_for_student(assessment: Assessment, outcome: Outcome | None) -> list[Verdict]:
    """Content's is left out if a teacher has since changed the result, as it would say the opposite."""
    stands = outcome is Outcome(assessment.status.value)
    return [
        Verdict("Own words", "excellent" if one.stars == 3 else one.words, one.stars)
        if one.aspect == BORROWING
        else one
        for one in assessment.verdicts
        if stands or one.aspect != say("aspect.content")
    ]
