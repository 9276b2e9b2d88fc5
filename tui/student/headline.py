"""The one line that tells a student where they stand. It follows the lesson's result, as the list of lessons does."""

from collections.abc import Sequence

from textual.content import Content

from appliance.classroom.kind import kind_named
from appliance.classroom.records import Attempt, Outcome
from appliance.classroom.student_desk import Assignment
from appliance.classroom.work.results import State, result_of
from tui.awaiting import SAVED
from tui.look import plain

_GOOD, _CARE = "bold $good", "bold $care"


def headline(assignment: Assignment, attempts: Sequence[Attempt]) -> Content:
    if not attempts:
        return Content()
    latest, state = attempts[-1], assignment.progress.state
    if latest.outcome is None:
        return plain(SAVED, "$quiet")
    why_not = _why_not_counted(attempts, assignment)
    if state is State.PASSED:
        earlier = "" if latest.outcome is Outcome.PASSED else f" Try {assignment.progress.best} is the one that counts."
        return plain("You passed!", _GOOD) + earlier
    if latest.mark.outcome is Outcome.REVISE:
        return plain("Your teacher asks you to try again.", _CARE)
    if latest.outcome is Outcome.FAILED:
        return plain("Précis could not read this try.", _CARE) + " It is saved, and your teacher will look."
    if state is State.MOVED_ON:
        is_found = any(map(kind_named(latest.kind).leaves_nothing_to_try, attempts))
        comfort = "" if is_found else " You worked hard, and your teacher will help with this one."
        return plain("You can go on now.", _GOOD) + comfort
    if why_not:
        return plain("This try did not count.", _CARE) + plain(f" {why_not}")
    if latest.outcome is Outcome.UNMARKED:
        return plain("Handed in.", _GOOD) + " Your teacher will mark it. You can still make it better."
    return plain("Keep going.", _CARE) + " Use your feedback, and try again."


def _why_not_counted(attempts: Sequence[Attempt], assignment: Assignment) -> str:
    latest = attempts[-1]
    if latest.outcome is Outcome.REJECTED:
        return next(iter(latest.feedback), "Your feedback says why.")
    before = result_of(attempts[:-1], assignment.lesson.tries)
    if latest.outcome is Outcome.REVISE and before.counted == assignment.progress.counted:
        return "It is almost the same as an earlier one. Change more of it."
    return ""
