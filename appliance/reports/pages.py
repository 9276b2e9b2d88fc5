"""Reports as HTML pages that load nothing and print well."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from appliance.classroom.grades import Bands, grade_of
from appliance.classroom.kind import kind_named
from appliance.classroom.records import Attempt, Lesson
from appliance.reports.entries import Entry, mark_in_words
from appliance.reports.fragments import attempts_html, progress_chart
from appliance.reports.gradebook import MOST_MISSED, PASSED, Sheet, Totals, overviews
from appliance.reports.home import HomeReport
from appliance.reports.people import Person
from appliance.reports.term import ClassTerm, chart_floor
from appliance.text.templates import templates_in
from appliance.text.terminal import printable

_TEMPLATES = templates_in(Path(__file__).with_name("templates"))
_TEMPLATES.globals.update(
    as_mark=mark_in_words,
    progress=progress_chart,
    attempts_html=attempts_html,
    totals_of=Totals.of,
    grade_of=grade_of,
    chart_floor=chart_floor,
)


def student_page(
    person: Person,
    entries: Sequence[tuple[Lesson, Entry]],
    work: Mapping[int, Sequence[Attempt]],
    in_full: Mapping[int, str | None],
    bands: Bands,
    about: str,
) -> str:
    """`in_full` has a kind's own account of the latest attempt, by lesson."""
    # The student may be handed this page.
    shown = (entry for lesson, entry in entries if entry.result == PASSED or not kind_named(lesson.kind).hides_ideas)
    missed = Counter(idea for entry in shown for idea in entry.missing).most_common(MOST_MISSED)
    values = {"person": person, "entries": entries, "work": work, "in_full": in_full, "missed": missed}
    return _render("student", person.name, about, bands=bands, **values)


def class_page(sheet: Sheet, term: ClassTerm, links: Mapping[int, str], about: str) -> str:
    """`links` lead to the students' pages, by their ids."""
    return _render("class", sheet.label, about, sheet=sheet, term=term, overviews=list(overviews(sheet)), links=links)


def home_pages(label: str, reports: Sequence[HomeReport]) -> str:
    return _render("home", label, "", reports=reports)


def index_page(classes: Sequence[tuple[Sheet, str]], files: Mapping[str, str], unchecked: int, about: str) -> str:
    return _render("index", "Results", about, classes=classes, files=files, unchecked=unchecked)


def _render(template: str, title: str, about: str, **values: Any) -> str:
    return printable(_TEMPLATES.get_template(f"{template}.html").render(title=title, about=about, **values))
