"""The classroom's summaries as samples to compare. They were measured when they were handed in."""

from collections.abc import Iterator, Sequence

from appliance.classroom.kind import SUMMARY
from appliance.classroom.lessons.library import Lesson, Library
from appliance.compare.samples import KnownSources, Measures, Sample
from appliance.reports.scope import Group, Selection, find_groups
from appliance.reports.work import Work, WorkReader
from appliance.store.database import Store
from appliance.text.document import Document

BY_CLASS, BY_DRAFT = "class", "draft"
_DRAFTS = ("Draft 1", "Draft 2", "Draft 3")


def lesson_sources(store: Store) -> KnownSources:
    lessons = reversed(Library(store).lessons())  # of two with one title, the earlier wins, and an archived one loses
    return {lesson.title.casefold(): _source(store, lesson) for lesson in lessons if lesson.kind == SUMMARY}


def class_samples(store: Store, by: str, selection: Selection) -> list[Sample]:
    """A student counts once for each writer and lesson. Rejected attempts have no scores, and are left out."""
    reader, groups, samples = WorkReader(store, selection), find_groups(store, selection), []
    sources = {key: _source(store, lesson) for key, lesson in reader.lessons.items() if lesson.kind == SUMMARY}
    for student_id in sorted(set[int]().union(*(group.student_ids for group in groups))):
        theirs = [group for group in groups if student_id in group.student_ids]
        for lesson_id, attempts in reader.of(student_id).items():
            scored = [work for work in attempts if lesson_id in sources and work.model_mark is not None]
            for writer, work in _writers(by, theirs, scored) if scored else ():
                source, subject = sources[lesson_id]
                content = (work.model_mark or 0) - work.detail.offset  # on the scale that imported summaries get
                measures = Measures(work.detail.js_divergence, content, work.detail.wording)
                samples.append(Sample(writer, subject, source, "", measures))
    return samples


def _writers(by: str, groups: Sequence[Group], scored: Sequence[Work]) -> Iterator[tuple[str, Work]]:
    labels = [group.label for group in groups if any(lesson.id == scored[0].lesson.id for lesson in group.lessons)]
    if by == BY_CLASS:
        yield from ((label, scored[-1]) for label in labels)
    elif labels:
        yield from zip(_DRAFTS, scored, strict=False)
        if len(scored) > len(_DRAFTS):
            yield "Last of 4 or more", scored[-1]


def _source(store: Store, lesson: Lesson) -> tuple[Document, str]:
    return Library(store).version(lesson.version_id).document, lesson.book or lesson.title
