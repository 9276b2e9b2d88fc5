"""What is stored of an answer's analysis."""

from msgspec import Struct

from appliance.classroom.records import Attempt, Detail, Phrase
from appliance.levels.findings import CheckedIdea


class Pointer(Struct, frozen=True, gc=False):
    """How a student is pointed to an idea that they have not said."""

    words: str  # empty if any words would give it away
    paragraph: int = 0  # of the reading, for a quick check


class Mistake(Struct, frozen=True, gc=False):
    idea: str  # the one that it contradicts; empty for a whole answer that says no idea
    text: str
    fingerprint: str


class Guess(Struct, frozen=True, gc=False):
    """Anyone can find the right option by trying each in turn."""

    wrong_before: int
    options: int

    @property
    def can_pass(self) -> bool:
        return self.wrong_before == 1 and self.options > 2


class AnswerDetail(Detail, frozen=True):
    found: tuple[Phrase, ...] = ()  # only from release 0.1, which had none of the fields after `unsure`
    unsure: bool = False  # the box gives levels at this question, but would not for this answer
    ideas: tuple[CheckedIdea, ...] = ()
    pointers: tuple[Pointer, ...] = ()  # one for each idea
    mistakes: tuple[Mistake, ...] = ()
    rubric: str = ""  # the digest of the ideas, the levels and the rule that it was judged by
    guess: Guess | None = None  # if the question has options, and wrong answers came before this one


def detail_of(attempt: Attempt) -> AnswerDetail | None:
    return attempt.analysis.detail if attempt.analysis else None


def level_of(attempt: Attempt) -> int | None:
    """The teacher's, or else the box's, if it claims one."""
    return None if attempt.score is None else int(attempt.score)
