"""A queried sentence beside the lesson's own: the student stands by it, and the teacher decides."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from appliance.classroom.records import Attempt
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.queries import Query, dispute, queries_of, uphold
from tui.dialogs import Dialog
from tui.look import lines
from tui.page import Page
from tui.summary.findings import beside_the_lesson
from tui.widgets.fields import Push


class _Decide(Dialog[bool]):
    """Answers whether the sentence is right."""

    def __init__(self, query: Query, writer: str, question: str, wrong: str, right: str) -> None:
        super().__init__("Check this sentence", lines(beside_the_lesson(query, writer), "", question))
        self._buttons = Push(wrong, "answer(False)"), Push(right, "answer(True)")

    def body(self) -> ComposeResult:
        yield Horizontal(*self._buttons, id="buttons")


async def stand_by(page: Page, desk: StudentDesk, attempt: Attempt, queries: Sequence[Query]) -> None:
    question = "Read both. Précis can be wrong. Does your sentence agree with the lesson?"
    right = []
    for query in queries:
        answer = await page.ask(_Decide(query, "You", question, "No, I will change it", "Yes, tell my teacher"))
        if answer is None:
            break
        right += [query] * answer
    if right:
        dispute(desk, attempt, right)
        page.seat.tell("Your teacher will read it and decide. You can keep working.")


async def decide(page: Page, desk: TeacherDesk, attempt: Attempt) -> None:
    question = "If it is right, the summary is scored again without this query. Either way, the student is told."
    for query in queries_of(attempt):
        answer = await page.ask(_Decide(query, "They", question, "It needs changing", "It is right"))
        if answer is None:
            break
        if answer:
            desk.review.accept(attempt.id, query.span)
        else:
            uphold(desk.review, attempt, query)
