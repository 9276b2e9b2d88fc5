"""The summary's limits, result and wording."""

from collections.abc import Sequence
from typing import cast

from appliance.classroom.analyst import Analyst
from appliance.classroom.kind import PASS_PERCENT, Kind
from appliance.classroom.records import Analysis, Attempt, Outcome
from appliance.classroom.skills import Skill, Skills
from appliance.errors import PrecisError
from appliance.kinds.summary.bands import HIGHEST_BAND, LOWEST_BAND, band_name, spread
from appliance.kinds.summary.changes import mended_queries
from appliance.kinds.summary.settings import SummarySettings, assessment_of, pass_mark_of
from appliance.store.database import Store
from appliance.summary.assessment import MAX_SUMMARY_CHARACTERS, Assessment, Filter
from appliance.summary.ideas.typed import checked_ideas
from appliance.text.document import Document

MAX_WORD_LIMIT = 1_000
MAX_KEY_PHRASES = 30
PASS_MARKS = (-2.0, 2.0)
GRADES = (-2.0, 4.0)
_PERCENT_PER_POINT = 25


class SummaryKind(Kind[SummarySettings]):
    title, rank = "A text or a book to summarise", 1
    settings, detail = SummarySettings, Assessment
    most_characters = MAX_SUMMARY_CHARACTERS
    is_reading = uses_pack = hides_ideas = True
    nouns = "summary", "summaries"
    score_format = "+0.00;-0.00;0.00"

    def check(self, settings: SummarySettings, document: Document) -> None:
        least, most, pass_mark = settings.rules.least_words, settings.rules.most_words, settings.rules.pass_mark
        if not 1 <= least < most <= MAX_WORD_LIMIT:
            raise PrecisError(
                f"{least} to {most} words will not do. Keep both from 1 to {MAX_WORD_LIMIT:,}, the smaller first."
            )
        if not PASS_MARKS[0] <= pass_mark <= PASS_MARKS[1]:
            raise PrecisError(f"The pass mark is a score from {PASS_MARKS[0]:g} to {PASS_MARKS[1]:g}, not {pass_mark}.")
        if (phrases := len(settings.key_phrases or ())) > MAX_KEY_PHRASES:
            raise PrecisError(f"That is {phrases} key phrases. Keep the best {MAX_KEY_PHRASES}.")
        checked_ideas(settings.ideas)

    def check_grade(self, settings: SummarySettings, grade: float) -> None:
        if not GRADES[0] <= grade <= GRADES[1]:
            raise PrecisError(f"Content is a score from {GRADES[0]:g} to {GRADES[1]:g}, not {grade:g}.")

    def analyst(self, store: Store) -> Analyst:
        from appliance.kinds.summary.analyst import SummaryAnalyst

        return SummaryAnalyst(store)

    def passes(self, attempt: Attempt, score: float) -> bool:
        return score >= pass_mark_of(attempt)

    def box_outcome(self, attempt: Attempt, analysis: Analysis) -> Outcome:
        """A lowered pass mark passes only a summary in which the judge found the main points, and no serious fault."""
        if analysis.outcome is Outcome.REVISE and (highest := analysis.detail.highest_pass_mark) is not None:
            then = cast(SummarySettings, attempt.settings).rules.pass_mark
            if (now := pass_mark_of(attempt)) < then and now <= highest:
                return Outcome.PASSED
        return analysis.outcome

    def percent(self, attempt: Attempt) -> int | None:
        if attempt.score is None:
            return None
        found, is_graded = assessment_of(attempt), attempt.ruling and attempt.ruling.grade is not None
        if found and found.percent is not None and not is_graded:
            return found.percent_as_pass if attempt.box_outcome is Outcome.PASSED else found.percent
        percent = round(PASS_PERCENT + _PERCENT_PER_POINT * (attempt.score - pass_mark_of(attempt)))
        return max(percent, PASS_PERCENT) if attempt.outcome is Outcome.PASSED else min(percent, PASS_PERCENT - 1)

    def mends(self, earlier: Attempt, later: Attempt) -> bool:
        return bool(mended_queries(earlier, later))

    def score_words(self, score: float) -> str:
        return f"{score:+.2f}"

    def score_range(self, scores: Sequence[float]) -> tuple[float, float]:
        return LOWEST_BAND, HIGHEST_BAND

    def score_bands(self, scores: Sequence[float]) -> list[tuple[str, int]]:
        return [(band_name(edge), count) for edge, count in spread(scores).items()]

    def skills(self, attempt: Attempt) -> Skills:
        """Copied work shows only that it was copied, and work that another filter rejected shows nothing."""
        found = assessment_of(attempt)
        if found is None or (found.content is None and Filter.BORROWED not in found.rejected):
            return {}
        skills = {Skill.OWN_WORDS: 1 - sum(end - start for start, end in found.copied) / len(attempt.text)}
        if found.ideas and found.content is not None:
            skills[Skill.IDEAS] = sum(idea.said for idea in found.ideas) / len(found.ideas)
            if skills[Skill.IDEAS] or found.disagreements:  # one that says nothing is not thereby accurate
                skills[Skill.ACCURACY] = float(not found.disagreements)
        return skills

    def missed(self, attempt: Attempt) -> Sequence[str]:
        """Before there was a judge, key phrases stood in for them."""
        if attempt.box_score is None or not (found := assessment_of(attempt)):
            return ()
        return [one.idea for one in found.ideas if not one.said] if found.ideas else attempt.missing

    def misread(self, attempts: Sequence[Attempt]) -> Sequence[str]:
        found = filter(None, map(assessment_of, attempts))
        return list(dict.fromkeys(query.evidence for one in found for query in one.disagreements))

    def measures(self, attempt: Attempt) -> dict[str, object]:
        names = ("wording", "similarity", "containment", "js_divergence", "rejected", "ideas", "disagreements")
        pack, _, judge = attempt.analysis.pack.partition("+") if attempt.analysis else (None, "", "")
        measured = {name: getattr(found, name) for name in names} if (found := assessment_of(attempt)) else {}
        return {"pack": pack, "judge": judge or None, **measured}


KIND = SummaryKind()
