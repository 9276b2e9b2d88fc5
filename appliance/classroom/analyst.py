"""The half of a kind that runs in the worker, where the models are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from appliance.classroom.records import Analysis, Attempt, Lesson, Reason, Version
from appliance.text.document import Document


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


@runtime_checkable
class ReadsAhead(Protocol):
    """An analyst may also be this, if reading a part of a text now makes analysing the whole quicker."""

    def read_ahead(self, version: Version, preparation: Preparation, draft: str) -> None: ...


@dataclass(frozen=True)
class Learnt:
    """A lesson's row in the table `learnt`. If learning fails, its detail is {"fault": a message for the teacher}."""

    detail: object
    model: bytes = b""
    rescore: Sequence[int] = ()  # attempts to analyse again, now that this is known


@runtime_checkable
class Learner(Protocol):
    """An analyst may also be this. The worker calls it, while nothing waits, for each lesson with new marks."""

    def learn(self, lesson: Lesson, pause: Callable[[], object]) -> Learnt:
        """Call `pause` between short steps: it scores whatever has been handed in meanwhile."""
