"""The essay's limits, result and wording. The box never grades one; a teacher's grade is a percentage."""

from collections.abc import Sequence

from appliance.classroom.analyst import Analyst
from appliance.classroom.kind import PASS_PERCENT, Kind
from appliance.classroom.records import Attempt
from appliance.errors import PrecisError
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import EssayDetail, EssaySettings, rubric_mark
from appliance.kinds.essay.rubric import Rubric, RubricMark
from appliance.store.database import Store
from appliance.text.document import Document


class EssayKind(Kind[EssaySettings]):
    title, rank = "An essay question", 2
    settings, detail, notes = EssaySettings, EssayDetail, Notes
    mark_detail = RubricMark
    nouns = "essay", "essays"
    most_characters = 100_000  # about 16,000 words
    box_judges = False
    unmarked_words = "handed in"
    text_advice = "The question stands above the first heading, and any lesson below."

    def check_grade(self, settings: EssaySettings, grade: float) -> None:
        if not 0 <= grade <= 100:
            raise PrecisError(f"An essay's mark is a percentage, from 0 to 100, not {grade:g}.")

    def check(self, settings: EssaySettings, document: Document) -> None:
        Rubric.parse(settings.rubric.lines, ", ".join(settings.rubric.levels))  # one from a file has the same limits

    def may_paste(self, settings: EssaySettings) -> bool:
        return settings.may_paste

    def analyst(self, store: Store) -> Analyst:
        from appliance.kinds.essay.analyst import EssayAnalyst

        return EssayAnalyst()

    def passes(self, attempt: Attempt, score: float) -> bool:
        return score >= PASS_PERCENT

    def percent(self, attempt: Attempt) -> int | None:
        return None if attempt.score is None else round(attempt.score)

    def score_words(self, score: float) -> str:
        return f"{score:.0f}%"

    def score_range(self, scores: Sequence[float]) -> tuple[float, float]:
        return 0, 100

    def rubric_words(self, attempt: Attempt) -> str:
        given = rubric_mark(attempt)
        return " ".join(f"{name}: {level}." for name, level in given.in_words) if given else ""

    def report_html(self, store: Store, attempts: Sequence[Attempt]) -> str:
        from appliance.kinds.essay.report import essay_html

        return essay_html(store, attempts)


KIND = EssayKind()
