"""The short answer's limits, result and wording."""

from collections.abc import Sequence

from msgspec.structs import replace

from appliance.classroom.analyst import Analyst
from appliance.classroom.kind import PASS_PERCENT, Kind
from appliance.classroom.records import Analysis, Attempt, Outcome
from appliance.classroom.skills import Skill, Skills
from appliance.errors import PrecisError
from appliance.kinds.answer.detail import AnswerDetail, detail_of, level_of
from appliance.kinds.answer.feedback import guess_words, missed, passes, sentences
from appliance.kinds.answer.settings import AnswerSettings
from appliance.levels.findings import IdeaState, count
from appliance.levels.question import MAX_QUESTION, Question, idea_lines, level_lines, parse_ideas, parse_levels
from appliance.levels.rule import check_needs
from appliance.store.database import Store
from appliance.text.document import Document
from appliance.text.words import WORD

FEW_WORDS = 6


class AnswerKind(Kind[AnswerSettings]):
    title, rank = "A science question, for short answers", 3
    settings, detail = AnswerSettings, AnswerDetail
    nouns = "short answer", "short answers"
    may_wait = makes_checks = hides_ideas = True
    allowed_slips = "capital-start", "last-stop"  # a word, a chain or an equation is an answer
    unmarked_words = "no level yet"

    def check(self, settings: AnswerSettings, document: Document) -> None:
        if len(document.text) > MAX_QUESTION:
            raise PrecisError(f"The question has {len(document.text):,} characters. Shorten it to {MAX_QUESTION:,}.")
        parse_levels(level_lines(settings.levels).split("\n"))  # those of a file meet the limits of typed ones
        parse_ideas(idea_lines(settings.ideas).split("\n"))
        check_needs(Question("", settings.levels, settings.ideas, settings.needs))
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

    def box_outcome(self, attempt: Attempt, analysis: Analysis) -> Outcome:
        if analysis.score is None:
            return analysis.outcome
        return Outcome.PASSED if passes(self.settings_now(attempt), analysis.detail, analysis.score) else Outcome.REVISE

    def percent(self, attempt: Attempt) -> int | None:
        top, worth = max([1, *self.settings_now(attempt).scale]), 100
        if (detail := detail_of(attempt)) and detail.guess and not attempt.ruling:
            worth = PASS_PERCENT if detail.guess.can_pass else 0
        return None if attempt.score is None else round(worth * attempt.score / top)

    def leaves_nothing_to_try(self, attempt: Attempt) -> bool:
        detail = detail_of(attempt)
        return bool(detail and guess_words(self.settings_now(attempt), detail, level_of(attempt)))

    def mends(self, earlier: Attempt, later: Attempt) -> bool:
        """In an answer of a few words, any other word makes it another answer."""
        before, after = (WORD.findall(attempt.text.casefold()) for attempt in (earlier, later))
        if len(after) <= FEW_WORDS and sorted(before) != sorted(after):
            return True
        return _ideas_in(later, IdeaState.SAID) > _ideas_in(earlier, IdeaState.SAID)

    def missed(self, attempt: Attempt) -> Sequence[str]:
        detail = detail_of(attempt)
        return missed(self.settings_now(attempt), detail, level_of(attempt)) if detail else ()

    def misread(self, attempts: Sequence[Attempt]) -> Sequence[str]:
        wrong = {hint for attempt in attempts for hint in _ideas_in(attempt, IdeaState.CONTRADICTED)}
        return [idea.examples[0] for idea in self.settings_now(attempts[-1]).ideas if idea.name in wrong]

    def doubt(self, analysis: Analysis) -> bool:
        return bool(analysis.detail and analysis.detail.unsure)

    def feedback_beside_grade(self, attempt: Attempt) -> Sequence[str]:
        detail = detail_of(attempt)
        return sentences(self.settings_now(attempt), replace(detail, guess=None), level_of(attempt)) if detail else ()

    def skills(self, attempt: Attempt) -> Skills:
        if not (detail := detail_of(attempt)) or not detail.ideas:
            return {}
        wanted = max(self.settings_now(attempt).rule.needs[-1], 1)
        return {
            Skill.IDEAS: min(count(detail.ideas, IdeaState.SAID) / wanted, 1),
            Skill.ACCURACY: float(not count(detail.ideas, IdeaState.CONTRADICTED)),
        }

    def score_words(self, score: float) -> str:
        return f"level {score:g}"


def _ideas_in(attempt: Attempt, state: IdeaState) -> set[str]:
    return {idea.hint for idea in detail.ideas if idea.state is state} if (detail := detail_of(attempt)) else set()


KIND = AnswerKind()
