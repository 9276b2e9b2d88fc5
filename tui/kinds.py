"""The screens of each kind of assignment. Lists, grids, drafts and marks are the same for all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from textual.content import Content
from textual.screen import Screen

from appliance.classroom.attempts import Attempt
from appliance.classroom.kinds import SUMMARY
from appliance.classroom.library import Lesson
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk


@dataclass(frozen=True)
class KindViews:
    work: Callable[[StudentDesk, int], Screen[Any]]  # where a student does a lesson
    marked_text: Callable[[Attempt], Content]  # an attempt's text, with what the analysis found in it
    findings: Callable[[Sequence[Attempt]], Content]  # what a teacher reads about the last of these
    settings: Callable[[TeacherDesk, Lesson], Screen[Any]]
    insights: Callable[[TeacherDesk, Lesson, int], Screen[Any]]  # for the class with that id


def _summary() -> KindViews:
    from tui.student.feedback import findings, marked_text
    from tui.student.summary import SummaryScreen
    from tui.teacher.insights import InsightsScreen
    from tui.teacher.summary_settings import settings_form

    return KindViews(SummaryScreen, marked_text, findings, settings_form, InsightsScreen)


_KINDS = {SUMMARY: _summary}  # called on first use, so that a seat loads only the screens that it shows


def views_of(lesson: Lesson) -> KindViews:
    return _KINDS[lesson.kind]()
