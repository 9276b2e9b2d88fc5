"""Skills over a term, for a student and for a class.

Only the first try at each lesson counts. Later tries follow the feedback, and say less of what a student can do alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum
from statistics import fmean

from appliance.classroom.kind import kind_named
from appliance.classroom.people.classes import members
from appliance.classroom.records import Attempt
from appliance.classroom.skills import Skill, Skills
from appliance.classroom.work.attempts import histories
from appliance.classroom.work.proofreading import CommonSlip, Notes, Tally, commonest_slips, read_notes_on, tally
from appliance.reports.scope import Selection
from appliance.store.database import Store

WEEKS = 13  # in a term
_FEWEST_TRIES, _COMPARED = 4, 3
_FEWEST_WORDS = 20  # in fewer, one slip would swing the share of spelling


class Trend(Enum):
    RISING = "rising"
    STEADY = "steady"
    FALLING = "falling"


@dataclass(frozen=True)
class StudentTerm:
    tries: Sequence[tuple[int, Skills]]  # each with its time, the earliest first
    slips: Tally

    @classmethod
    def read(cls, store: Store, work: Iterable[Sequence[Attempt]], since: date = date.min) -> "StudentTerm":
        """From the student's attempts at each lesson."""
        firsts = [one for one in map(_first_try, filter(None, work)) if _monday(one.time) >= since]
        firsts.sort(key=lambda attempt: (attempt.time, attempt.id))
        notes = read_notes_on(store, firsts)
        return cls([(one.time, _skills(one, notes.get(one.id))) for one in firsts], tally(firsts, notes))

    def without_examples(self) -> "StudentTerm":
        """They are the student's own words, and may be names."""
        return StudentTerm(self.tries, Counter((slip, "") for slip, _ in self.slips.elements()))

    def shares(self, skill: Skill) -> list[float]:
        return [skills[skill] for _, skills in self.tries if skill in skills]

    def lately(self, skill: Skill) -> float | None:
        return fmean(shares[-_COMPARED:]) if (shares := self.shares(skill)) else None

    def is_weak(self, skill: Skill) -> bool:
        """On the evidence of more than one try, of which one is the latest."""
        shares = self.shares(skill)[-_COMPARED:]
        return sum(share < skill.secure for share in shares) > 1 and max(fmean(shares), shares[-1]) < skill.secure

    def recent_trend(self, skill: Skill) -> Trend | None:
        """The latest tries against those just before them. None if there are too few to tell."""
        return _trend(skill, self.shares(skill)[-2 * _COMPARED :])

    def whole_trend(self, skill: Skill) -> Trend | None:
        """The second half of the term against the first."""
        return _trend(skill, self.shares(skill))

    @property
    def stalled(self) -> list[Skill]:
        """The skills that are weak, and are not getting better."""
        return [one for one in Skill if self.is_weak(one) and self.recent_trend(one) in (Trend.STEADY, Trend.FALLING)]


@dataclass(frozen=True)
class ClassTerm:
    students: Mapping[int, StudentTerm]
    weeks: Sequence[date]  # the Mondays of the latest weeks that have work
    means: Mapping[Skill, Sequence[float | None]]  # for each of those weeks

    @classmethod
    def of(cls, students: Mapping[int, StudentTerm]) -> "ClassTerm":
        by_week = defaultdict[date, list[Skills]](list)
        for student in students.values():
            for time, skills in student.tries:
                by_week[_monday(time)].append(skills)
        weeks = sorted(by_week)[-WEEKS:]

        def mean(week: date, skill: Skill) -> float | None:
            shares = [skills[skill] for skills in by_week[week] if skill in skills]
            return fmean(shares) if shares else None

        return cls(students, weeks, {skill: [mean(week, skill) for week in weeks] for skill in Skill})

    @property
    def period(self) -> tuple[float, float]:
        return Selection(first_day=self.weeks[0] if self.weeks else None).seconds

    @property
    def slips(self) -> list[CommonSlip]:
        return commonest_slips([student.slips for student in self.students.values()])


def this_term(store: Store, class_id: int) -> ClassTerm:
    """Of the class's own lessons. Weeks without work do not count, so neither holidays nor a wrong clock hide any."""
    work = "student_id IN (SELECT student_id FROM enrolments WHERE class_id = ?1 AND active) AND number = 1"
    work += " AND lesson_id IN (SELECT lesson_id FROM assignments WHERE class_id = ?1)"
    times = store.rows(f"SELECT time FROM attempts WHERE {work}", class_id)
    start = min(sorted({_monday(row[0]) for row in times})[-WEEKS:], default=date.min)
    lately = """student_id = ?1 AND lesson_id IN (
        SELECT lesson_id FROM attempts JOIN assignments USING (lesson_id)
        WHERE student_id = ?1 AND class_id = ?2 AND time >= ?3)"""
    since, _ = Selection(first_day=start if times else None).seconds
    students = {
        student_id: StudentTerm.read(store, histories(store, lately, student_id, class_id, since), start)
        for student_id in members(store, class_id)
    }
    return ClassTerm.of(students)


def chart_floor(skill: Skill) -> float:
    """Even poor spelling has most words right."""
    return 0.8 if skill is Skill.SPELLING else 0.0


def _first_try(attempts: Sequence[Attempt]) -> Attempt:
    """The first that shows a skill, or else the very first, which still shows spelling."""
    skills_of = kind_named(attempts[0].kind).skills
    return next(filter(skills_of, attempts), attempts[0])


def _skills(attempt: Attempt, notes: Notes | None) -> Skills:
    skills = kind_named(attempt.kind).skills(attempt)
    if notes is None or (words := len(attempt.text.split())) < _FEWEST_WORDS:
        return skills
    return skills | {Skill.SPELLING: max(1 - sum(note.kind == "spelling" for note in notes) / words, 0)}


def _trend(skill: Skill, shares: Sequence[float]) -> Trend | None:
    if len(shares) < _FEWEST_TRIES:
        return None
    half = len(shares) // 2
    change = fmean(shares[-half:]) - fmean(shares[:half])
    return Trend.RISING if change >= skill.change else Trend.FALLING if change <= -skill.change else Trend.STEADY


def _monday(time: int) -> date:
    day = date.fromtimestamp(time)
    return day - timedelta(day.weekday())
