"""The kinds of assignment, as the worker sees them. Seats import this, so no model is imported until it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from appliance.classroom.attempts import Analysis, Attempt
from appliance.classroom.flags import Reason
from appliance.classroom.library import Version
from appliance.classroom.store import Store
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


def _summary_analyst(store: Store) -> Analyst:
    from appliance.classroom.summary_analyst import SummaryAnalyst

    return SummaryAnalyst()


def _essay_analyst(store: Store) -> Analyst:
    from appliance.classroom.essay_analyst import EssayAnalyst

    return EssayAnalyst()


def _answer_analyst(store: Store) -> Analyst:
    from appliance.classroom.answer_analyst import AnswerAnalyst

    return AnswerAnalyst(store)


ANALYSTS: dict[str, Callable[[Store], Analyst]] = {
    SUMMARY: _summary_analyst,
    ESSAY: _essay_analyst,
    ANSWER: _answer_analyst,
}
