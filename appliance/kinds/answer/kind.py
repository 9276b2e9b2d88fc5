"""The short answer's limits, result and wording. The same level always has the same result."""

from appliance.classroom.analyst import Analyst
from appliance.classroom.kind import Kind
from appliance.classroom.records import Analysis, Attempt
from appliance.errors import PrecisError
from appliance.kinds.answer.settings import AnswerDetail, AnswerSettings
from appliance.levels.question import MAX_QUESTION, idea_lines, level_lines, parse_ideas, parse_levels
from appliance.store.database import Store
from appliance.text.document import Document


class AnswerKind(Kind[AnswerSettings]):
    title, rank = "A science question, for short answers", 3
    settings, detail = AnswerSettings, AnswerDetail
    may_wait = True
    nouns = "science answer", "science answers"
    unmarked_words = "no level yet"

    def check(self, settings: AnswerSettings, document: Document) -> None:
        if len(document.text) > MAX_QUESTION:
            raise PrecisError(f"The question has {len(document.text):,} characters. Shorten it to {MAX_QUESTION:,}.")
        parse_levels(level_lines(settings.levels).split("\n"))  # those of a file meet the limits of typed ones
        parse_ideas(idea_lines(settings.ideas).split("\n"))
        if settings.pass_level not in settings.scale:
            scale = ", ".join(map(str, settings.scale))
            raise PrecisError(f"The level to pass must be one of {scale}, not {settings.pass_level}.")

    def check_grade(self, settings: AnswerSettings, grade: float) -> None:
        if grade not in settings.scale:
            raise PrecisError(f"This question has no level {grade:g}. Choose one of its levels.")

    def analyst(self, store: Store) -> Analyst:
        from appliance.kinds.answer.analyst import AnswerAnalyst

        return AnswerAnalyst(store)

    def passes(self, attempt: Attempt, score: float) -> bool:
        return score >= self.settings_now(attempt).pass_level

    def percent(self, attempt: Attempt) -> int | None:
        top = max([1, *self.settings_now(attempt).scale])
        return None if attempt.score is None else round(100 * attempt.score / top)

    def doubt(self, analysis: Analysis) -> bool:
        return bool(analysis.detail and analysis.detail.unsure)

    def score_words(self, score: float) -> str:
        return f"level {score:g}"


KIND = AnswerKind()
