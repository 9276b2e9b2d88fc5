"""The interface of a kind of assignment. Nothing outside a kind's own package asks which kind it has."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, ClassVar, Generic, TypeVar, cast

from appliance.classroom.analyst import Analyst
from appliance.classroom.records import Analysis, Attempt, Detail, Outcome, Settings
from appliance.classroom.skills import Skills
from appliance.errors import PrecisError
from appliance.store.codec import decode
from appliance.store.database import Store
from appliance.text.document import Document

PASS_PERCENT = 50
OwnSettings = TypeVar("OwnSettings", bound=Settings)
_OUTCOME_WORDS = {
    Outcome.PASSED: "passed",
    Outcome.REVISE: "revise",
    Outcome.REJECTED: "rejected",
    Outcome.FAILED: "not scored",
    None: "waiting",
}
_PACKAGE = "appliance.kinds"
_KINDS: dict[str, "Kind[Any]"] = {}


class Kind(ABC, Generic[OwnSettings]):
    """Seats use this too, so a kind imports its models only inside `analyst`."""

    title: ClassVar[str]  # as a teacher is offered it
    rank: ClassVar[int] = 100  # its place in that offer

    # The records that are stored as JSON for it.
    settings: type[OwnSettings]
    detail: ClassVar[Any] = Detail  # of an analysis
    mark_detail: ClassVar[Any] = Any  # beside a teacher's grade
    notes: ClassVar[Any] = dict  # what a student keeps beside their attempts

    most_characters: ClassVar[int] = 30_000  # of a draft
    box_judges: ClassVar[bool] = True  # if not, only a teacher does, and no number of attempts is too many
    may_wait: ClassVar[bool] = False  # whether the box leaves some attempts for a teacher to mark
    is_reading: ClassVar[bool] = False  # whether the lesson's text is one to read, and not a question
    makes_checks: ClassVar[bool] = False  # whether its lessons can be quick checks on a reading
    uses_pack: ClassVar[bool] = False  # whether an installed pack prepares its lessons and scores its attempts
    hides_ideas: ClassVar[bool] = False  # whether the ideas that are missed are kept from those who have not passed
    allowed_slips: ClassVar[tuple[str, ...]] = ()  # the proofreader's, which are no fault in this kind of writing
    unmarked_words: ClassVar[str] = "not marked yet"
    nouns: ClassVar[tuple[str, str]] = "piece", "pieces"  # in a report for home
    score_format: ClassVar[str] = "General"  # in a spreadsheet
    text_advice: ClassVar[str] = ""  # for a teacher who edits the lesson's text

    @property
    def name(self) -> str:
        return self.settings.kind

    def settings_now(self, attempt: Attempt) -> OwnSettings:
        return cast(OwnSettings, attempt.settings_now)

    # Settings and limits

    def check(self, settings: OwnSettings, document: Document) -> None:
        """Raise a PrecisError if no lesson can be made of these. Every change to a lesson comes through here."""

    def check_grade(self, settings: OwnSettings, grade: float) -> None:
        """Raise a PrecisError if that is no grade under these settings."""

    def may_paste(self, settings: OwnSettings) -> bool:
        return False

    # Analysis and result

    @abstractmethod
    def analyst(self, store: Store) -> Analyst: ...

    @abstractmethod
    def passes(self, attempt: Attempt, score: float) -> bool:
        """Whether that score, the box's or a teacher's, passes today."""

    def box_outcome(self, attempt: Attempt, analysis: Analysis) -> Outcome:
        if analysis.score is None:
            return analysis.outcome
        return Outcome.PASSED if self.passes(attempt, analysis.score) else Outcome.REVISE

    @abstractmethod
    def percent(self, attempt: Attempt) -> int | None:
        """Its `outcome` and `score` are already worked out. The caller keeps the answer from 0 to 100."""

    def mends(self, earlier: Attempt, later: Attempt) -> bool:
        """Whether the later puts right a fault that the box found, and so is new work, however few words changed."""
        return False

    def leaves_nothing_to_try(self, attempt: Attempt) -> bool:
        """Whether no later attempt could do better, so that the student goes on even without a pass."""
        return False

    def doubt(self, analysis: Analysis) -> bool:
        """Whether the box wants a teacher's mark on it."""
        return False

    # Wording

    def outcome_words(self, outcome: Outcome | None) -> str:
        return _OUTCOME_WORDS.get(outcome, self.unmarked_words)

    def feedback_beside_grade(self, attempt: Attempt) -> Sequence[str]:
        """What of the box's feedback still holds, now that a teacher's grade decides it."""
        return attempt.feedback

    def score_words(self, score: float) -> str:
        return f"{score:g}"

    def score_range(self, scores: Sequence[float]) -> tuple[float, float]:
        """The ends of a chart of those scores."""
        return min([*scores, 0]), max([*scores, 1])

    def score_bands(self, scores: Sequence[float]) -> list[tuple[str, int]]:
        """How many fall in each band, the lowest first."""
        return [(self.score_words(score), count) for score, count in sorted(Counter(scores).items())]

    def missed(self, attempt: Attempt) -> Sequence[str]:
        """The ideas that it lacks, for a teacher."""
        return attempt.missing

    def misread(self, attempts: Sequence[Attempt]) -> Sequence[str]:
        """The lesson's sentences that one student's attempts have got wrong, each once."""
        return ()

    def measures(self, attempt: Attempt) -> dict[str, object]:
        """Further fields for its line in attempts.jsonl."""
        return {}

    def rubric_words(self, attempt: Attempt) -> str:
        """How a teacher's grade is made up."""
        return ""

    def skills(self, attempt: Attempt) -> Skills:
        """What its analysis shows, for the view of a term. Spelling comes from the proofreader, for every kind."""
        return {}

    def report_html(self, store: Store, attempts: Sequence[Attempt]) -> str | None:
        """Safe HTML that stands in for the last attempt's text and feedback in a student's report."""
        return None


def register(kind: Kind[Any]) -> None:
    """Add a kind that has no package among those that ship."""
    _KINDS[kind.name] = kind


def kind_named(name: str) -> Kind[Any]:
    """One that ships is the `KIND` of the module `kind` in its package, and is imported on first use."""
    if name not in _KINDS:
        if name not in _packages():
            raise PrecisError(f"Lessons of the kind “{name}” need a newer release of Précis. Install that release.")
        register(importlib.import_module(f"{_PACKAGE}.{name}.kind").KIND)
    return _KINDS[name]


def all_kinds() -> list[Kind[Any]]:
    return sorted(map(kind_named, {*_packages(), *_KINDS}), key=lambda kind: (kind.rank, kind.name))


@lru_cache(maxsize=256)
def read_settings(kind: str, stored: str) -> Settings:
    return cast(Settings, decode(stored, kind_named(kind).settings))


@cache
def _packages() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(importlib.import_module(_PACKAGE).__path__) if found.ispkg]
