"""The kinds of assignment, as the worker sees them. Seats import this, so no model is imported until it is needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from appliance.classroom.lessons.library import Lesson, Version
from appliance.classroom.work.attempts import Analysis, Attempt
from appliance.classroom.work.flags import Reason
from appliance.store.database import Store
from appliance.text.document import Document

SUMMARY, ESSAY, ANSWER = "summary", "essay", "answer"


@dataclass(frozen=True)
class Preparation:
    """What an analyst works out from a lesson's text, once for each pack."""

    detail: dict[str, Any]
    vectors: bytes = b""


class Analyst(Protocol):
    pack_id: str

    def prepare(self, document: Document) -> Preparation: ...

    def analyse(self, version: Version, preparation: Preparation, attempt: Attempt) -> tuple[Analysis, Reason | None]:
        """The analysis, and a reason for the teacher to look if there is one."""


@dataclass(frozen=True)
class Learnt:
    """A lesson's row in the table `learnt`. If learning fails, its detail is {"fault": a message for the teacher}."""

    detail: dict[str, Any]
    model: bytes = b""
    rescore: Sequence[int] = ()  # attempts to analyse again, now that this is known


@runtime_checkable
class Learner(Protocol):
    """An analyst may also be this. The worker calls it, while nothing waits, for each lesson with new marks."""

    def learn(self, lesson: Lesson, pause: Callable[[], object]) -> Learnt:
        """Call `pause` between short steps: it scores whatever has been handed in meanwhile."""


def _summary_analyst(store: Store) -> Analyst:
    from appliance.kinds.summary.analyst import SummaryAnalyst

    return SummaryAnalyst(store)


def _essay_analyst(store: Store) -> Analyst:
    from appliance.kinds.essay.analyst import EssayAnalyst

    return EssayAnalyst()


def _answer_analyst(store: Store) -> Analyst:
    from appliance.kinds.answer.analyst import AnswerAnalyst

    return AnswerAnalyst(store)


ANALYSTS: dict[str, Callable[[Store], Analyst]] = {
    SUMMARY: _summary_analyst,
    ESSAY: _essay_analyst,
    ANSWER: _answer_analyst,
}
