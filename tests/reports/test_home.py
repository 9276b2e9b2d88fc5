import re
import time
from datetime import date

import pytest
from bs4 import BeautifulSoup

from appliance.classroom.grades import set_bands
from appliance.classroom.records import Outcome
from appliance.classroom.skills import Skill
from appliance.classroom.work.home_comments import home_comment, set_home_comment
from appliance.errors import PrecisError
from appliance.kinds.essay.rubric import Rubric
from appliance.reports.scope import Selection
from appliance.reports.term import Trend, this_term
from appliance.store.database import Store
from appliance.transfer.backup import back_up
from appliance.transfer.export import export
from appliance.transfer.merge import merge
from tests.classroom.school import SUMMARIES, VOLCANOES
from tests.kinds.essays import WHOLE, set_essay
from tests.reports.files import attempts, rows, sheets
from tests.reports.terms import teach_a_term

UNCHECKED = "not checked by a teacher"


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")


def test_the_term_shows_who_improves_and_who_has_stopped(school, stick):
    teach_a_term(school)
    term = this_term(school.store, school.class_id())
    ada, ben, cy = (term.students[student_id] for student_id in school.ids.values())
    assert (term.weeks[0], len(term.weeks)) == (date(2026, 9, 7), 6)
    assert term.means[Skill.OWN_WORDS][0] < 0.2 < term.means[Skill.OWN_WORDS][-1]
    assert ada.recent_trend(Skill.OWN_WORDS) is Trend.RISING
    assert (ada.stalled, ben.stalled, cy.stalled) == ([], [Skill.OWN_WORDS, Skill.SPELLING], [])
    assert (term.slips[0].name, term.slips[0].students, term.slips[0].times) == ("A misspelt word", 1, 42)
    for pseudonyms in (False, True):
        folder = export(school.store, stick, pseudonyms=pseudonyms).folder
        report = page(next(folder.glob("*/class-report.html")))
        assert [len(chart.select("circle")) for chart in report.select(".charts svg")][-2:] == [6, 6]
        assert report.select_one(".stalled").text.strip().endswith(": own words, spelling")
        assert ("beleive → believe" in report.text) is not pseudonyms
        assert any(folder.glob("*/for-home.html")) is not pseudonyms


def test_each_family_gets_a_page_in_plain_words(school, stick):
    lessons, review = teach_a_term(school), school.teacher.review
    review.override(review.attempts(school.ids["Ada One"], lessons[-1])[0].id, Outcome.PASSED)
    set_home_comment(school.store, school.ids["Ada One"], "Ms Oduya", "A <b>good</b> term.")
    ada, ben, cy = page(export(school.store, stick).folder / "7A/for-home.html").select("article")
    assert "Handed in 6 summaries, which is all that was set. Passed 3 so far." in ada.text
    assert "explains more in their own words" in ada.text
    assert ada.select_one(".comment").text == "A <b>good</b> term."
    assert [line.text for line in ada.select(".teacher .line")] == ["Week 6"]
    assert len(ada.select(".box .line")) == 5
    assert "No teacher has checked" in ada.select_one(".box").text
    assert all(advice in ben.text for advice in ("Using their own words", "Spelling.", "no clear change"))
    assert "No writing has been handed in" in cy.text
    assert not re.search(r"\d\.\d|model|magma|Ada", ben.text)


def test_a_comment_belongs_to_its_term_and_travels_in_a_merge(school, stick, tmp_path):
    school.enrol("Ada One")
    student_id = school.ids["Ada One"]
    for text in ("First thoughts.", "Well done."):
        set_home_comment(school.store, student_id, "Teacher", text)
    next_term = Selection(first_day=date.fromtimestamp(time.time() + 48 * 3600))
    assert home_comment(school.store, student_id, next_term.seconds).text == ""
    merge(district := Store(tmp_path / "district"), back_up(school.store, stick, readable=True))
    assert home_comment(district, 1).text == "Well done."
    with pytest.raises(PrecisError, match="Shorten"):
        set_home_comment(school.store, student_id, "Teacher", "Good.\n" * 200)


def test_last_years_comment_does_not_go_home_again(school, stick):
    teach_a_term(school)
    old = {"teacher": "Mr Reyes", "time": int(time.time()) - 400 * 24 * 3600, "text": "A fine year in 6A."}
    school.store.append("home_comments", {"student_id": school.ids["Ada One"]}, **old)
    assert "A fine year" not in page(export(school.store, stick).folder / "7A/for-home.html").text


def test_a_report_straight_after_a_merge_has_the_spelling(school, stick, tmp_path):
    teach_a_term(school)
    merge(district := Store(tmp_path / "district"), back_up(school.store, stick, readable=True))
    assert "beleive → believe" in page(next(export(district, stick).folder.glob("*/class-report.html"))).text


def test_every_file_has_the_schools_grades_and_names_those_that_are_unchecked(school, stick):
    ada = school.enrol("Ada One")
    school.hand_in(ada, school.assign(VOLCANOES), SUMMARIES["strong"])
    essay, mark = school.hand_in(ada, set_essay(school), WHOLE), Rubric().mark([4, 3, 3, 2])
    school.teacher.review.grade(essay.id, mark.percent, mark)
    set_bands(school.store, "Merit 76\nCredit 50\nFail 0")
    folder = export(school.store, stick).folder
    rubric = "Answer: Excellent. Support: Good. Order: Good. Language: Developing."
    for table in (rows(folder / "gradebook.csv"), attempts(folder)):
        by_kind = {row["kind"]: (row["grade"], row["checked"], row["rubric"]) for row in table}
        assert by_kind == {"summary": ("Merit", UNCHECKED, ""), "essay": ("Credit", "checked by a teacher", rubric)}
    [moodle] = rows(folder / "7A/moodle.csv")
    assert (moodle["Street trees"], moodle["Street trees (feedback)"]) == (
        "75",
        f"Passed, marked by the teacher. {rubric}",
    )
    assert UNCHECKED in moodle["Volcanoes (feedback)"]
    assert {"model, unchecked", "Merit", "Credit", 75} <= set(sheets(folder)["7A"][2])
    for name in ("index.html", "7A/class-report.html", "7A/Ada-One.html"):
        assert UNCHECKED in page(folder / name).text
