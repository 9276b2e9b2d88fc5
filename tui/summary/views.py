"""The summary's place among the kinds of assignment."""

from tui.kinds import KindViews
from tui.summary.book import add_from_file
from tui.summary.feedback import findings, marked_text
from tui.summary.insights import InsightsScreen
from tui.summary.marking import mark
from tui.summary.settings import settings_form
from tui.summary.writing import SummaryScreen

VIEWS = KindViews(SummaryScreen, marked_text, findings, add_from_file, settings_form, InsightsScreen, mark)
