"""Random school days on two boxes. For a long run: PRECIS_RUNS=150 pytest tests/classroom/test_stateful.py"""

import os
import shutil
import tempfile
from contextlib import closing, suppress
from functools import cache
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.classes import Classes
from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Outcome
from appliance.classroom.review import Review
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.work.attempts import find_attempt
from appliance.classroom.work.progress import refresh_stale
from appliance.classroom.work.results import State, result_of
from appliance.errors import PrecisError
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.kinds.summary.settings import add_summaries
from appliance.reports.scope import Selection
from appliance.store.database import Store
from appliance.summary.assessment import Rules
from appliance.transfer.backup import back_up
from appliance.transfer.export import export
from appliance.transfer.merge import merge
from tests.classroom.school import VOLCANOES
from tests.reports.files import attempts, rows
from tests.transfer.boxes import add_question, analyse, contents, merged, restore

CLASSES = ("7A", "7B")
TEXTS = [" ".join(f"{topic}{n}" for n in range(12)) + end for topic in ("lava", "ash", "gas") for end in ("", " too")]
boxes, picks, levels = st.sampled_from([0, 0, 0, 1]), st.integers(0, 11), st.integers(0, 2)


@cache
def first_day():
    """The bytes of a store with three students, and a lesson of each kind. 7B lacks the summary."""
    with tempfile.TemporaryDirectory() as home, closing(Store(Path(home))) as store:
        library = Library(store)
        for name, class_name in (("Ada", "7A"), ("Ben", "7A"), ("Cal", "7B")):
            Roster(store).add(name, [class_name])
        library.assign(add_summaries(library, [VOLCANOES]), [1])
        library.assign([add_question(store), add_essay(library, "Ash", Brief("Why live there?"))], [1, 2])
        store.run("UPDATE students SET secret_hash = 'pin'")
        return store.path.read_bytes()


def pick(choices, at):
    return choices[at % len(choices)] if choices else None


class SchoolDays(RuleBasedStateMachine):
    """The two boxes start as copies, and each may restore or merge any backup of either."""

    def __init__(self):
        super().__init__()
        self.folder, self.numbers = Path(tempfile.mkdtemp()), count()
        self.backups = []  # each with what was written in it
        self.stores, self.written = [None, None], [set(), set()]
        for box in (0, 1):
            (self.folder / str(box)).mkdir()
            (self.folder / str(box) / "classroom.db").write_bytes(first_day())
            self.open(box)

    def open(self, box):
        self.stores[box] = Store(self.folder / str(box))
        self.stores[box].run("PRAGMA synchronous = OFF")

    def teardown(self):
        """Few random days merge a mark, so every day ends with a stick that goes to the other box."""
        try:
            self.copies_merge_alike_in_any_order()
            self.back_up(0)
            self.merge(1, -1)
            self.no_mark_or_comment_vanishes()
            self.screens_agree()
            self.export_everything(1)
        finally:
            for store in self.stores:
                store.close()
            shutil.rmtree(self.folder)

    def copies_merge_alike_in_any_order(self):
        paths = [path for path, _ in self.backups[-2:]] + [back_up(one, self.folder / "stick") for one in self.stores]
        one, other = (merged(self.folder / f"district{step}", paths[::step]) for step in (1, -1))
        with closing(one), closing(other):
            assert contents(one) == contents(other)
            acts = {row[0] for table in ("marks", "messages") for row in one.rows(f"SELECT teacher FROM {table}")}
            here = {student.name for student in Roster(one).students()}
            assert acts >= {entry[2] for written in self.written for entry in written if entry[0] in here}
            assert not one.row("SELECT 1 FROM students GROUP BY username_key HAVING count(*) > 1")

    def review(self, box):
        return Review(self.stores[box], "Teacher")

    def desk(self, box, student):
        return StudentDesk(self.stores[box], student.id, student.name, "pin")

    def students(self, box):
        return Roster(self.stores[box]).students()

    def attempt(self, box, at):
        row = pick(self.stores[box].rows("SELECT id FROM attempts ORDER BY id DESC"), at)
        return row and find_attempt(self.stores[box], row[0])

    def threads(self, box):
        """Every mark and message as a teacher sees it, with its student's name."""
        return {
            (student.name, lesson.title, message.teacher, message.text, message.act, message.grade)
            for student in self.students(box)
            for lesson in Library(self.stores[box]).lessons()
            for message in self.review(box).thread(student.id, lesson.id)
        }

    def act(self, box, attempt, method, *arguments):
        """Each act is signed with a name of its own, by which it can be found again."""
        name = f"Teacher {next(self.numbers)}"
        getattr(Review(self.stores[box], name), method)(attempt.id, *arguments)
        new = {entry for entry in self.threads(box) if entry[2] == name}
        assert len(new) == (arguments != (None,) or attempt.mark.judges)
        self.written[box] |= new

    @initialize(work=st.lists(st.tuples(picks, picks, st.sampled_from(TEXTS), levels), min_size=3, max_size=6))
    def first_lesson(self, work):
        for who, what, text, level in work:
            self.hand_in(0, who, what, text, level)

    @rule(
        box=boxes,
        who=picks,
        what=picks,
        text=st.sampled_from(TEXTS),
        level=levels | st.sampled_from(Outcome) | st.none(),
    )
    def hand_in(self, box, who, what, text, level):
        student = pick([one for one in self.students(box) if not one.archived], who)
        desk = student and self.desk(box, student)
        if not desk or not (before := pick(desk.assignments(), what)):
            return
        lesson, earlier = before.lesson, desk.attempts(before.lesson.id)
        if sum(one.waiting for one in earlier) > 2 or (earlier and earlier[-1].text == text):
            return
        attempt = desk.submit(lesson.id, text)
        if isinstance(level, Outcome) or lesson.kind == "essay":
            analyse(self.stores[box], attempt, level.value if level in ("rejected", "failed") else "unmarked", None)
        elif level is not None:
            asked = desk.version(lesson.id).settings
            score, line = (level, asked.pass_level) if lesson.kind == "answer" else (level - 1, asked.rules.pass_mark)
            analyse(self.stores[box], attempt, "passed" if score >= line else "revise", score)
        after, new = desk.assignment(lesson.id).progress, desk.attempts(lesson.id)[-1]
        worth = (after.state is State.PASSED, after.percent or 0)
        assert worth >= (before.progress.state is State.PASSED, before.progress.percent or 0)
        assert worth >= (new.outcome is Outcome.PASSED, new.percent or 0)

    @rule(box=boxes, at=picks, outcome=st.sampled_from([Outcome.PASSED, Outcome.REVISE, None]))
    def judge(self, box, at, outcome):
        if attempt := self.attempt(box, at):
            self.act(box, attempt, "override", outcome)
            marked = find_attempt(self.stores[box], attempt.id)
            assert (marked.mark.outcome, marked.mark.grade) == (outcome, attempt.mark.grade if outcome else None)
            if outcome is Outcome.PASSED:
                assert self.review(box).progress(attempt.student_id)[attempt.lesson_id].state is State.PASSED

    @rule(box=boxes, at=picks, level=levels)
    def grade(self, box, at, level):
        if (attempt := self.attempt(box, at)) and attempt.kind != "essay":
            self.act(box, attempt, "grade", level)
            assert find_attempt(self.stores[box], attempt.id).score == level

    @rule(box=boxes, at=picks)
    def comment(self, box, at):
        if attempt := self.attempt(box, at):
            self.act(box, attempt, "comment", "See me.")
            assert find_attempt(self.stores[box], attempt.id).mark == attempt.mark

    @rule(box=boxes, level=levels, tries=st.integers(1, 3))
    def edit(self, box, level, tries):
        library = Library(self.stores[box])
        library.edit(1, tries=tries, settings=replace(library.current(1).settings, rules=Rules(pass_mark=level - 1.0)))
        library.edit(2, tries=tries, settings=replace(library.current(2).settings, pass_level=level))

    @rule(box=boxes, who=picks, classes=st.sets(st.sampled_from(CLASSES)))
    def move(self, box, who, classes):
        if student := pick(self.students(box), who):
            Roster(self.stores[box]).edit(student.id, student.name, sorted(classes), student.username, may_paste=False)

    @rule(box=st.integers(0, 1), username=st.sampled_from(["dee", "eve"]), who=st.none() | picks)
    def give_a_username(self, box, username, who):
        """To a new student, or to one who is here. The other copy may give the same one."""
        roster, student = Roster(self.stores[box]), who is not None and pick(self.students(box), who)
        with suppress(PrecisError):  # it is taken
            if student:
                roster.edit(student.id, student.name, student.classes, username, may_paste=not student.may_paste)
            else:
                roster.add(f"Newcomer {next(self.numbers)}", ["7A"], username)
        self.stores[box].run("UPDATE students SET secret_hash = 'pin'")

    @rule(box=boxes, at=picks, is_lesson=st.booleans())
    def archive(self, box, at, is_lesson):
        library = Library(self.stores[box])
        if one := pick(library.lessons() if is_lesson else self.students(box), at):
            (library if is_lesson else Roster(self.stores[box])).set_archived(one.id, not one.archived)

    @rule(box=boxes, lesson=st.integers(1, 3), give=st.sets(st.integers(1, 2)))
    def assign(self, box, lesson, give):
        Library(self.stores[box]).assign([lesson], give, [1, 2])

    @rule(box=boxes, who=picks)
    def erase(self, box, who):
        if len(students := self.students(box)) > 2:
            Roster(self.stores[box]).erase(pick(students, who).id)

    @rule(box=boxes)
    def worker_refreshes_results(self, box):
        refresh_stale(self.stores[box])

    @rule(box=boxes)
    def back_up(self, box):
        self.backups.append((back_up(self.stores[box], self.folder / "stick"), set(self.written[box])))

    @precondition(lambda self: self.backups)
    @rule(box=st.integers(0, 1), at=picks)
    def restore(self, box, at):
        path, written = pick(self.backups, at)
        self.stores[box].close()
        self.backups.append((restore(path, self.folder / str(box)), self.written[box]))
        self.written[box] = set(written)
        self.open(box)

    @precondition(lambda self: self.backups)
    @rule(box=st.integers(0, 1), at=picks)
    def merge(self, box, at):
        path, written = pick(self.backups, at)
        merge(self.stores[box], path)
        self.written[box] |= written

    @invariant()
    def no_mark_or_comment_vanishes(self):
        for box in (0, 1):
            here = {student.name for student in self.students(box)}
            assert self.threads(box) == {entry for entry in self.written[box] if entry[0] in here}

    @invariant()
    def screens_agree(self):
        for box, store in enumerate(self.stores):
            tries = {lesson.id: lesson.tries for lesson in Library(store).lessons()}
            for student in self.students(box):
                on_grid = self.review(box).progress(student.id)
                assert on_grid == {
                    lesson: result_of(history, tries[lesson])
                    for lesson in tries
                    if (history := self.review(box).attempts(student.id, lesson))
                }
                for own in [] if student.archived else self.desk(box, student).assignments():
                    assert own.progress == on_grid.get(own.lesson.id) or not own.progress.attempts

    @rule(box=boxes)
    def export_everything(self, box):
        store = self.stores[box]
        self.check_exports(box, [export(store, self.folder / "stick").folder], self.students(box))

    @rule(box=boxes)
    def export_each_class(self, box):
        """An archived student has no class, and is only in the export of everything."""
        store, folders = self.stores[box], []
        for group in Classes(store).all():
            with suppress(PrecisError):  # it is empty
                folders.append(export(store, self.folder / "stick", Selection([group.id])).folder)
        self.check_exports(box, folders, [student for student in self.students(box) if not student.archived])

    def check_exports(self, box, folders, students):
        lines = [line for folder in folders for line in attempts(folder)]
        exported = {(one["student"], one["lesson"], one["attempt"], one["text"], one["comment"]) for one in lines}
        gradebook = [row for folder in folders for row in rows(folder / "gradebook.csv")]
        moodle = [row for folder in folders for path in folder.glob("*/moodle.csv") for row in rows(path)]
        for student in students:
            for lesson_id, result in self.review(box).progress(student.id).items():
                title, percent = Library(self.stores[box]).lesson(lesson_id).title, result.percent
                for one in self.review(box).attempts(student.id, lesson_id):
                    assert (student.name, title, one.number, one.text, one.comment) in exported
                assert {
                    (row["result"] == "passed", row["percent"], int(row["counted_attempt"]))
                    for row in gradebook
                    if (row["student"], row["lesson"]) == (student.name, title)
                } == {(result.state is State.PASSED, "" if percent is None else str(percent), result.best)}
                grades = {row[title] for row in moodle if row["name"] == student.name and title in row}
                assert grades <= {"-"} if percent is None else grades == {str(percent)}


TestSchoolDays = SchoolDays.TestCase
TestSchoolDays.settings = settings(
    max_examples=int(os.environ.get("PRECIS_RUNS", 6)), stateful_step_count=30, suppress_health_check=list(HealthCheck)
)
