"""The summary's place among the kinds of assignment."""

from appliance.classroom.teacher_desk import TeacherDesk
from tui.kinds import KindViews
from tui.page import Page
from tui.summary.findings import findings, marked_text
from tui.summary.ideas import IdeasScreen
from tui.summary.insights import InsightsScreen
from tui.summary.marking import mark
from tui.summary.settings import settings_form
from tui.summary.writing import SummaryScreen


async def _create(page: Page, desk: TeacherDesk) -> list[int]:
    from tui.summary.book import add_from_file  # a student's seat does without the readers and the dictionary

    return await add_from_file(page, desk)


VIEWS = KindViews(SummaryScreen, marked_text, findings, _create, settings_form, InsightsScreen, mark, ideas=IdeasScreen)
