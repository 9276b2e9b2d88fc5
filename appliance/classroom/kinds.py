"""The kinds of assignment, as the worker sees them. Seats import this, so no model is imported until it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from appliance.classroom.attempts import Analysis, Attempt
from appliance.classroom.flags import Reason
from appliance.classroom.library import Version
from appliance.text.document import Document

SUMMARY = "summary"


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


def _summary_analyst() -> Analyst:
    from appliance.classroom.summary_analyst import SummaryAnalyst

    return SummaryAnalyst()


ANALYSTS: dict[str, Callable[[], Analyst]] = {SUMMARY: _summary_analyst}
