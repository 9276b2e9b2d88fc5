"""The classroom's summaries as samples to compare. They were measured when they were handed in."""

from collections.abc import Iterator, Sequence

from appliance.classroom.kind import kind_named
from appliance.classroom.lessons.library import Library
from appliance.classroom.records import Attempt, Lesson
from appliance.compare.samples import KnownSources, Measures, Sample
from appliance.kinds.summary.settings import assessment_of
from appliance.reports.entries import within, work_of
from appliance.reports.scope import Group, Selection, find_groups
from appliance.store.database import Store
from appliance.text.document import Document

BY_CLASS, BY_DRAFT = "class", "draft"
_DRAFTS = ("Draft 1", "Draft 2", "Draft 3")


def lesson_sources(store: Store) -> KnownSources:
    lessons = reversed(_readings(store))  # of two with one title, the earlier wins, and an archived one loses
    return {lesson.title.casefold(): _source(store, lesson) for lesson in lessons}


def class_samples(store: Store, by: str, selection: Selection) -> list[Sample]:
    """A student counts once for each writer and lesson. Rejected attempts have no scores, and are left out."""
    groups, samples = find_groups(store, selection), []
    sources = {one.id: _source(store, one) for one in _readings(store) if one.id in (selection.lesson_ids or [one.id])}
    for student_id in sorted(set[int]().union(*(group.student_ids for group in groups))):
        theirs = [group for group in groups if student_id in group.student_ids]
        for lesson_id, attempts in work_of(store, student_id).items():
            scored = [one for one in within(attempts, selection) if lesson_id in sources and one.box_score is not None]
            for writer, attempt in _writers(by, theirs, scored) if scored else ():
                if found := assessment_of(attempt):
                    source, subject = sources[lesson_id]
                    content = (found.content or 0) - found.offset  # on the scale that imported summaries get
                    samples.append(
                        Sample(writer, subject, source, "", Measures(found.js_divergence, content, found.wording))
                    )
    return samples


def _writers(by: str, groups: Sequence[Group], scored: Sequence[Attempt]) -> Iterator[tuple[str, Attempt]]:
    labels = [group.label for group in groups if any(lesson.id == scored[0].lesson_id for lesson in group.lessons)]
    if by == BY_CLASS:
        yield from ((label, scored[-1]) for label in labels)
    elif labels:
        yield from zip(_DRAFTS, scored, strict=False)
        if len(scored) > len(_DRAFTS):
            yield "Last of 4 or more", scored[-1]


def _readings(store: Store) -> list[Lesson]:
    return [lesson for lesson in Library(store).lessons() if kind_named(lesson.kind).is_reading]


def _source(store: Store, lesson: Lesson) -> tuple[Document, str]:
    return Library(store).version(lesson.version_id).document, lesson.book or lesson.title
