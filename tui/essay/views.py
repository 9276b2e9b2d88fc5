"""The essay's place among the kinds of assignment."""

from collections.abc import Sequence

from textual.content import Content

from appliance.classroom.records import Attempt, Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.essay.marking import marked_blocks
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import Draft, why_unread
from tui.essay.brief import add_question, brief_form
from tui.essay.explorer import Explorer
from tui.essay.insights import InsightsScreen, students_essay
from tui.essay.marking import mark
from tui.essay.rubric import latest_rubric
from tui.essay.view import Study, heading, starred
from tui.essay.writing import EssayScreen
from tui.kinds import KindViews
from tui.look import counted, lines, plain


def marked_text(attempt: Attempt) -> Content:
    if (draft := Draft.of(attempt)) is None:
        return plain(attempt.text)
    return Content("\n\n").join(Content(" ").join(map(starred, block)) for block in marked_blocks(draft.essay))


def findings(attempts: Sequence[Attempt]) -> Content:
    if (draft := Draft.of(attempts[-1])) is None:
        return plain(why_unread(attempts[-1]))
    return lines(
        f"{counted(draft.essay.word_count, 'word')}. The box gives no grade.",
        *latest_rubric(attempts[-1:]),
        plain("V shows every view, with the student's answers and themes.", "$quiet"),
        heading("*Key words*"),
        ", ".join(term.word for term in draft.essay.key_lemmas) or "None yet.",
        heading("The student is asked"),
        *(f"- {question}" for question in Study(draft, attempts[:-1], Notes()).questions),
    )


def explore(desk: TeacherDesk, lesson: Lesson, attempts: Sequence[Attempt]) -> Explorer:
    return students_essay(desk, lesson, attempts[-1].student_id, attempts[-1].id)


VIEWS = KindViews(EssayScreen, marked_text, findings, add_question, brief_form, InsightsScreen, mark, explore)
