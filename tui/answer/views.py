"""The short answer's place among the kinds of assignment."""

from tui.answer.feedback import findings, marked_text
from tui.answer.insights import QuestionScreen
from tui.answer.marking import mark_one
from tui.answer.question import create, settings_form
from tui.answer.writing import AnswerScreen
from tui.kinds import KindViews

VIEWS = KindViews(AnswerScreen, marked_text, findings, create, settings_form, QuestionScreen, mark_one)
