"""The short answer's place among the kinds of assignment."""

from tui.answer.checks import add_checks
from tui.answer.feedback import findings, marked_text
from tui.answer.insights import QuestionScreen
from tui.answer.marking import mark_one
from tui.answer.question import create, settings_form
from tui.answer.quick_check import answer_screen
from tui.kinds import KindViews

VIEWS = KindViews(
    answer_screen, marked_text, findings, create, settings_form, QuestionScreen, mark_one, add_checks=add_checks
)
