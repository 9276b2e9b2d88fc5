"""A sentence that the box has queried. The student can stand by it, and then a teacher decides."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from appliance.classroom.records import Attempt
from appliance.classroom.review import Review
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.work.messages import Message
from appliance.kinds.summary.settings import assessment_of
from appliance.summary.assessment import Assessment

_LONGEST_QUOTE = 280  # characters, so that three queries fit in one message


class Query(NamedTuple):
    span: tuple[int, int]
    sentence: str
    paragraph: int
    evidence: str

    @property
    def claim(self) -> str:
        """What the student tells the teacher."""
        return (
            f"I checked {_quoted(self.sentence)} and I think it is right. "
            f"Paragraph {self.paragraph} says: {_quoted(self.evidence)}"
        )


def queries_of(attempt: Attempt) -> list[Query]:
    return queries_in(attempt.text, found) if (found := assessment_of(attempt)) else []


def queries_in(text: str, found: Assessment) -> list[Query]:
    """The surest first."""
    return [
        Query((one.start, one.end), text[one.start : one.end], one.paragraph, one.evidence)
        for one in found.disagreements
    ]


def accepted_in(attempts: Sequence[Attempt]) -> list[str]:
    """The sentences that a teacher has ruled to be right, at any of one student's tries."""
    return [*dict.fromkeys(one.text[start:end] for one in attempts for start, end in one.mark.accepted)]


def undisputed(attempt: Attempt, thread: Sequence[Message]) -> list[Query]:
    """Those that the student has not told a teacher about, at this try or at another."""
    return [query for query in queries_of(attempt) if not any(query.claim in message.text for message in thread)]


def dispute(desk: StudentDesk, attempt: Attempt, queries: Sequence[Query]) -> None:
    desk.ask_for_recheck(attempt, "\n".join(query.claim for query in queries))


def uphold(review: Review, attempt: Attempt, query: Query) -> None:
    """The teacher agrees with the box, and tells the student so."""
    said = f"I have read {_quoted(query.sentence)} It does need changing. Read paragraph {query.paragraph} again."
    review.comment(attempt.id, said)


def _quoted(text: str) -> str:
    return f"“{shorten(text, _LONGEST_QUOTE, placeholder='…')}”"
