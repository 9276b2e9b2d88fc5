"""A lesson's main ideas, as a teacher rewrites them and tries summaries against them."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from appliance.classroom.lessons.library import Library
from appliance.classroom.records import Lesson
from appliance.classroom.work.trials import try_out
from appliance.kinds.summary.settings import Prepared, SummarySettings
from appliance.store.database import Store
from appliance.summary.assessment import Assessment, MainIdea


def proposed_ideas(library: Library, lesson: Lesson) -> tuple[MainIdea, ...] | None:
    """The box's own. None while the worker has yet to read the lesson."""
    prepared = Prepared.of(library, library.version(lesson.version_id))
    return prepared.ideas if prepared else None


def set_ideas(library: Library, lesson: Lesson, ideas: Sequence[str]) -> None:
    """For later attempts. With none, the box's own come back."""
    settings = SummarySettings.of(library.version(lesson.version_id))
    library.edit(lesson.id, settings=replace(settings, ideas=tuple(ideas)), seen=lesson)


def try_ideas(store: Store, lesson_id: int, ideas: Sequence[str], summary: str) -> Assessment:
    """It is scored even if a filter would reject it. With no summary, this still finds each idea's paragraph."""
    version = Library(store).current(lesson_id)
    settings = replace(SummarySettings.of(version), ideas=tuple(ideas))
    analysis = try_out(store, version.document, settings, summary, lesson_id=lesson_id, released=True)
    return cast(Assessment, analysis.detail)
