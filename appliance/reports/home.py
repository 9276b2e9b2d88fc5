"""What one student's report for home says. It is for a parent, so it has plain words and no scores."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from appliance.classroom.grades import Bands, grade_of
from appliance.classroom.kind import kind_named
from appliance.classroom.records import Lesson
from appliance.classroom.skills import Skill
from appliance.classroom.work.home_comments import HomeComment
from appliance.proofreading.note import SLIPS
from appliance.reports.entries import TEACHER, Entry
from appliance.reports.gradebook import PASSED, REJECTED, REVISE
from appliance.reports.term import StudentTerm, Trend

MOST_ROWS = 11  # of both tables together, which fit on the page beside the longest comment
_MOST_POINTS, _OFTEN, _CLEAR_GAIN = 3, 4, 5
_RESULTS = {PASSED: "Passed", REVISE: "Not passed yet", REJECTED: "Needs another try"}
_BETTER = {
    Skill.IDEAS: "Finds more of the main ideas of a lesson at the first try.",
    Skill.ACCURACY: "Gets the facts of a lesson right more often.",
    Skill.OWN_WORDS: "Copies less, and explains more in their own words.",
    Skill.SPELLING: "Makes fewer spelling mistakes.",
}
_TO_DO = {
    Skill.IDEAS: "Finding the main ideas. At home, ask them to tell you the three most important things in a lesson.",
    Skill.ACCURACY: "Getting the facts right. They can check each sentence against the lesson before handing it in.",
    Skill.OWN_WORDS: "Using their own words. They can close the book, say it aloud, and then write it down.",
    Skill.SPELLING: "Spelling. They can keep a list of the words that they get wrong, and you can test them on it.",
}
_SLIPS_TO_DO = {
    "run-on": "Ending each sentence with a full stop. Reading the work aloud shows where the stops belong.",
    "capitals": "Capital letters, at the start of a sentence and on names.",
    "punctuation": "Full stops, commas and apostrophes.",
    "grammar": "Grammar, such as the endings of verbs and plurals.",
}


@dataclass(frozen=True)
class Row:
    title: str
    result: str
    grade: str
    detail: str  # how a teacher's grade is made up


@dataclass(frozen=True)
class HomeReport:
    name: str
    dates: str
    done: str
    by_teacher: Sequence[Row]
    by_box: Sequence[Row]
    left_out: int  # earlier pieces, for which the page has no room
    improved: Sequence[str]
    to_work_on: Sequence[str]
    comment: HomeComment

    @classmethod
    def of(
        cls, name: str, work: Sequence[tuple[Lesson, Entry]], term: StudentTerm, comment: HomeComment, bands: Bands
    ) -> "HomeReport":
        """`work` has each lesson that was set."""
        begun = sorted(((lesson, entry) for lesson, entry in work if entry.marks), key=lambda pair: pair[1].time or 0)
        marked = [(lesson, entry) for lesson, entry in begun if entry.marked_by]
        kept = {one.id for one, _ in sorted(marked, key=lambda pair: pair[1].marked_by == TEACHER)[-MOST_ROWS:]}
        shown = [(lesson, entry) for lesson, entry in work if lesson.id in kept]
        times = [*(when for when, _ in term.tries), *(entry.time for _, entry in begun if entry.time)]
        ends = dict.fromkeys(time.strftime("%-d %B %Y", time.localtime(end(times))) for end in (min, max) if times)
        return cls(
            name=name,
            dates=" to ".join(ends),
            done=_done(begun, len(work)),
            by_teacher=[_row(lesson, entry, bands) for lesson, entry in shown if entry.marked_by == TEACHER],
            by_box=[_row(lesson, entry, bands) for lesson, entry in shown if entry.marked_by != TEACHER],
            left_out=len(marked) - len(shown),
            improved=list(islice(_improved([entry for _, entry in begun], term), _MOST_POINTS)),
            to_work_on=list(islice(_to_work_on([entry for _, entry in work], term), _MOST_POINTS)),
            comment=comment,
        )


def _row(lesson: Lesson, entry: Entry, bands: Bands) -> Row:
    result = _RESULTS.get(entry.result, entry.result.capitalize())
    return Row(lesson.label, result, grade_of(bands, entry.percent), entry.rubric)


def _done(begun: Sequence[tuple[Lesson, Entry]], given: int) -> str:
    if not begun:
        return "No writing has been handed in."
    kinds = Counter(lesson.kind for lesson, _ in begun)
    *others, last = (f"{count} {kind_named(kind).nouns[count > 1]}" for kind, count in kinds.items())
    passed = sum(entry.result == PASSED for _, entry in begun)
    waiting = sum(not entry.marked_by for _, entry in begun)
    sentences = [f"Handed in {' and '.join(filter(None, [', '.join(others), last]))}"]
    sentences[0] += f", out of {given} that were set." if given > len(begun) else ", which is all that was set."
    sentences += [f"Passed {passed} so far."] * bool(passed)
    sentences += [f"{waiting} {'is' if waiting == 1 else 'are'} still waiting to be marked."] * bool(waiting)
    return " ".join(sentences)


def _improved(begun: Sequence[Entry], term: StudentTerm) -> Iterator[str]:
    yield from (_BETTER[skill] for skill in Skill if term.whole_trend(skill) is Trend.RISING)
    if gains := sum(entry.gain >= _CLEAR_GAIN for entry in begun):
        yield f"Made {gains} {'piece' if gains == 1 else 'pieces'} of writing better by trying again."


def _to_work_on(work: Sequence[Entry], term: StudentTerm) -> Iterator[str]:
    if 2 * sum(not entry.marks for entry in work) > len(work):
        yield "Starting the work that is set."
    yield from (_TO_DO[skill] for skill in Skill if term.is_weak(skill))
    if sum(entry.result in (REVISE, REJECTED) and len(entry.marks) == 1 for entry in work):
        yield "Trying again after reading the feedback, when a piece has not passed."
    kinds = Counter(SLIPS[slip].kind for slip, _ in term.slips.elements())
    yield from (
        _SLIPS_TO_DO[kind]
        for kind, count in kinds.most_common()
        if kind in _SLIPS_TO_DO and count >= max(_OFTEN, len(term.tries))
    )
