"""The screens of each kind of assignment. Lists, grids, drafts and marks are the same for all."""

import importlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from textual.content import Content
from textual.screen import Screen

from appliance.classroom.records import Attempt, Lesson
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from tui.page import Page


@dataclass(frozen=True)
class KindViews:
    work: Callable[[StudentDesk, int], Screen[Any]]  # where a student does a lesson
    marked_text: Callable[[Attempt], Content]  # an attempt's text, with what the analysis found in it
    findings: Callable[[Sequence[Attempt]], Content]  # what a teacher reads about the last of these
    create: Callable[[Page, TeacherDesk], Awaitable[list[int]]]  # asks the teacher; gives the new lessons' ids
    settings: Callable[[TeacherDesk, Lesson], Screen[Any]]
    insights: Callable[[TeacherDesk, Lesson, int], Screen[Any]]  # for the class with that id
    mark: Callable[[Page, TeacherDesk, Lesson, Attempt], Awaitable[None]]  # asks the teacher for theirs
    explore: Callable[[TeacherDesk, Lesson, Sequence[Attempt]], Screen[Any]] | None = None  # the last, in depth
    ideas: Callable[[TeacherDesk, Lesson], Screen[Any]] | None = None  # where a teacher rewrites and tries them
    add_checks: Callable[[Page, TeacherDesk, Lesson], Awaitable[None]] | None = None  # to that reading


def views_of(kind: str) -> KindViews:
    """The `VIEWS` of the package with its name. They are imported on first use, to keep a seat small."""
    return cast(KindViews, importlib.import_module(f"tui.{kind}.views").VIEWS)
