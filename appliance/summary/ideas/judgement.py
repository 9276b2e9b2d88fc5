"""From the judge's findings to what a summary has right and wrong.

To tell a child wrongly that they are wrong is the worse fault, so the limits on doubt were set by false alarms, on the
development lessons and on real students' good summaries.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from appliance.inference.encoder import Encoder
from appliance.inference.judge import Finding, Judge
from appliance.summary.assessment import CheckedIdea, Disagreement, MainIdea
from appliance.summary.ideas.checking import CheckedClaim, check_claims, check_ideas
from appliance.summary.scoring.comparison import Comparison

SAID, MISSING = 0.5, 0.3
QUERIED, DOUBTED = 2.0, 1.0  # log odds: one sentence is pointed out; two such sentences send a summary back
MOST_QUERIED = 3
SHORTEST_QUERIED = 3  # words
TRIVIAL = 0.2  # the chance of a main point under which a sentence earns nothing towards a pass
LEAST_SUBSTANCE = 0.3


@dataclass(frozen=True)
class Judgement:
    main_ideas: Sequence[MainIdea]
    found: Sequence[Finding]  # for each main idea
    claims: Sequence[CheckedClaim]
    doubted: Sequence[CheckedClaim]  # the surest first
    teachers: bool  # whether a teacher chose the ideas

    @cached_property
    def ideas(self) -> tuple[CheckedIdea, ...]:
        pairs = zip(self.main_ideas, self.found, strict=True)
        return tuple(CheckedIdea(one.idea, one.paragraph, finding.says >= SAID) for one, finding in pairs)

    @property
    def surely_missing(self) -> list[CheckedIdea]:
        """When the judge is unsure, it says nothing."""
        return [idea for idea, finding in zip(self.ideas, self.found, strict=True) if finding.says < MISSING]

    @property
    def disagrees_seriously(self) -> bool:
        return len(self.doubted) > 1

    @property
    def disagreements(self) -> tuple[Disagreement, ...]:
        queried = (one for one in self.doubted if self.disagrees_seriously or one.finding.doubt >= QUERIED)
        return tuple(
            Disagreement(*one.claim.span, one.sources.nearest.paragraph, one.sources.nearest.text) for one in queried
        )[:MOST_QUERIED]

    @property
    def trivial_sentences(self) -> set[int]:
        weighty = {one.claim.sentence for one in self.claims if one.finding.main >= TRIVIAL}
        return {one.claim.sentence for one in self.claims} - weighty

    @property
    def only_names(self) -> bool:
        return fmean(one.finding.empty for one in self.claims) > 0.5

    @property
    def only_details(self) -> bool:
        return not self.has_main_points and fmean(one.finding.main for one in self.claims) < TRIVIAL

    @property
    def meant_sentences(self) -> list[str]:
        """What of the lesson the summary has in other words."""
        supported = (one.sources.nearest.text for one in self.claims if one.finding.says >= SAID)
        return [*supported, *(one.idea for one in self.ideas if one.said)]

    @property
    def substance(self) -> float:
        """From 0 to 1, how much of the lesson's main matter it has."""
        return sum(one.says for one in self.found) / len(self.found)

    @property
    def has_main_points(self) -> bool:
        if self.teachers:
            return 2 * sum(idea.said for idea in self.ideas) >= len(self.ideas)
        return self.substance >= LEAST_SUBSTANCE


def judge_summary(comparison: Comparison, encoder: Encoder, judge: Judge, accepted: Collection[str]) -> Judgement:
    lesson = comparison.lesson
    found, claims = check_ideas(comparison, encoder, judge), check_claims(comparison, encoder, judge)
    settled = {" ".join(sentence.split()) for sentence in accepted}
    doubted = [
        one
        for one in claims
        if one.finding.doubt >= DOUBTED
        and len(one.claim.words) >= SHORTEST_QUERIED
        and " ".join(comparison.summary.text[slice(*one.claim.span)].split()) not in settled
    ]
    doubted.sort(key=lambda one: -one.finding.doubt)
    return Judgement(lesson.ideas, found, claims, doubted, lesson.has_teachers_ideas)
