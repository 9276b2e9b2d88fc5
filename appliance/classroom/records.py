"""A lesson, and a student's attempt at one, as every part of the classroom sees them."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, ClassVar

from msgspec import Struct, field

from appliance.text.document import Document


class Settings(Struct, frozen=True, kw_only=True):
    """Each kind has a subclass, which is stored as JSON. A new field that has a default needs no migration."""

    kind: ClassVar[str]
    attachments: dict[str, str] = field(default_factory=dict)  # the digests of files, by their roles


class Lesson(Struct, frozen=True):
    id: int
    uid: str
    box: str
    kind: str
    title: str
    book: str  # empty for a lesson that stands alone
    section: int
    tries: int  # counted attempts, after which a student goes on without passing
    archived: bool
    version_id: int
    word_count: int
    part_of: str = ""  # for a quick check, the uid of its reading
    label: str = ""  # the title, with whatever tells it from its namesakes in the same list


class Version(Struct, frozen=True):
    id: int
    text_id: int
    document: Document
    settings: Settings


class Outcome(str, Enum):
    """What an attempt means for the student's progress, whatever the kind of assignment."""

    PASSED = "passed"
    REVISE = "revise"
    REJECTED = "rejected"
    FAILED = "failed"  # the box could not analyse it, which is no fault of the student's
    UNMARKED = "unmarked"  # the box has read it, and leaves the verdict to a teacher


class Reason(str, Enum):
    """Why a teacher should look. The most pressing comes first."""

    DAMAGE = "damage"  # of the store
    PACK = "pack"  # a restored box lacks the model pack that it had
    LANGUAGE = "language"
    GUESSING = "guessing"  # at a PIN or a password
    HELP = "help"
    RECHECK = "recheck"  # the student stands by what the box queried, or has mended a word of what was sent back
    CONFLICT = "conflict"  # between merged copies
    UNSCORED = "unscored"
    STUCK = "stuck"
    UNSURE = "unsure"  # the model gave no level


class Phrase(Struct, frozen=True, gc=False):
    phrase: str


class Detail(Struct, frozen=True):
    """What reports read of any analysis. A kind's own record is a subclass, or a dataclass with these two fields."""

    feedback: tuple[str, ...] = ()
    missing: tuple[Phrase, ...] = ()


# An export reads 100,000 of the next records, and the cycle collector would take a second over them.
class Analysis(Struct, frozen=True, gc=False):
    pack: str
    outcome: Outcome  # by the lesson's settings as they were
    score: float | None = None
    detail: Any = None  # of the kind's `detail` type; None if it failed


class Act(str, Enum):
    """One thing that a teacher can do to an attempt."""

    PASS = "pass"
    SEND_BACK = "send-back"
    GRADE = "grade"
    CLEAR = "clear"  # takes back the three above
    RELEASE = "release"
    ACCEPT = "accept"  # a stretch of it that the box queried
    UNACCEPT = "unaccept"  # takes that back


Order = tuple[int, int, str]  # number, time and uid, which sort alike in every store


class Mark(Struct, frozen=True, gc=False):
    """What the teachers' acts on one attempt add up to."""

    teacher: str = ""
    outcome: Outcome | None = None  # an outright pass or send-back, which outranks the grade's
    grade: float | None = None  # on the scale of the analysis's score, which it outranks
    detail: Any = None  # how the grade is made up, of the kind's `mark_detail` type
    released: bool = False  # to be scored although a filter rejects it
    order: Order = (0, 0, "")  # of the latest act that judged it
    accepted: tuple[tuple[int, int], ...] = ()  # spans of its text that are right, whatever the box finds

    @property
    def judges(self) -> bool:
        return self.outcome is not None or self.grade is not None


class Comment(Struct, gc=False, array_like=True):
    order: Order
    teacher: str
    text: str


class Attempt(Struct, gc=False):
    id: int
    student_id: int
    lesson_id: int
    version_id: int
    number: int  # its place among the student's attempts at the lesson, from 1
    time: int
    text: str
    waiting: bool  # for the worker, which may be scoring it again
    settings: Settings  # the lesson's, as they were for this attempt
    settings_now: Settings
    analysis: Analysis | None
    mark: Mark  # its own
    comments: Sequence[Comment]  # the teachers' messages about it
    feedback: Sequence[str]
    # `results.judge` works out the rest.
    ruling: Mark | None = None  # the teacher's mark that decides it: its own, or that of one that barely differs
    box_outcome: Outcome | None = None  # by the settings now; None until the box has read it
    outcome: Outcome | None = None
    score: float | None = None
    percent: int | None = None

    @property
    def kind(self) -> str:
        return self.settings.kind

    @property
    def box_score(self) -> float | None:
        return self.analysis.score if self.analysis else None

    @property
    def missing(self) -> list[str]:
        return [idea.phrase for idea in self.analysis.detail.missing] if self.analysis and self.analysis.detail else []

    @property
    def comment(self) -> str:
        return "\n".join([comment.text for comment in self.comments])
