"""From the judge's findings to what a summary has right and wrong.

To tell a child wrongly that they are wrong is the worse fault, so the limits on doubt were set by false alarms, on the
development lessons and on real students' good summaries.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from appliance.inference.encoder import Encoder
from appliance.inference.judge import Judges
from appliance.summary.assessment import CheckedIdea, Disagreement, MainIdea
from appliance.summary.ideas.checking import CheckedClaim, check_claims, find_claims, look_closer
from appliance.summary.ideas.search import FoundIdea, IdeaSearch
from appliance.summary.scoring.comparison import Comparison

MISSING, SAID, SURELY_SAID = 0.25, 0.5, 0.7  # chances that a summary says an idea
QUERIED = 0.75  # log odds from which a sentence is pointed out; two that are only doubted send a summary back
SURELY_WRONG = 2.0
MOST_QUERIED = 3
SHORTEST_QUERIED = 3  # words
# Chances of a main point. Under the first, a sentence earns nothing. Under the last, on average, it is all details.
TRIVIAL, SURELY_MAIN, DETAILS = 0.2, 0.7, 0.3
FULL_WORDS = 80  # of main points, with which a summary is complete
LEAST_SUBSTANCE = 0.25


@dataclass(frozen=True)
class Judgement:
    main_ideas: Sequence[MainIdea]
    found: Sequence[FoundIdea]  # for each
    claims: Sequence[CheckedClaim]
    doubted: Sequence[CheckedClaim]  # the surest first
    teachers: bool  # whether a teacher chose the ideas
    full_words: float

    @cached_property
    def ideas(self) -> tuple[CheckedIdea, ...]:
        """An idea in a sentence that is surely wrong is not shown as said, though one such fails no summary."""
        wrong = {one.claim.span for one in self.doubted if one.finding.doubt >= SURELY_WRONG}
        return tuple(
            CheckedIdea(one.idea, one.paragraph, chance >= SAID and nearest not in wrong)
            for one, (chance, nearest) in zip(self.main_ideas, self.found, strict=True)
        )

    @property
    def surely_said(self) -> list[CheckedIdea]:
        """The surest first."""
        ranked = sorted(zip(self.ideas, self.found, strict=True), key=lambda pair: -pair[1].chance)
        return [idea for idea, (chance, _) in ranked if idea.said and chance >= SURELY_SAID]

    @property
    def surely_missing(self) -> list[CheckedIdea]:
        """When the judge is unsure, it says nothing. Another main point of its paragraph may stand for a box's idea."""
        missing = [idea for idea, (chance, _) in zip(self.ideas, self.found, strict=True) if chance < MISSING]
        if self.teachers:
            return missing
        retold = {one.sources.nearest.paragraph for one in self.claims if one.is_supported and one.main > 0.5}
        untold = [idea for idea in missing if idea.paragraph not in retold]
        return untold if untold or self.has_main_points else missing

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
        with_idea = {one.nearest for one in self.found if one.chance >= SAID}
        weighty = {one.claim.sentence for one in self.claims if one.main >= TRIVIAL or one.claim.span in with_idea}
        return {one.claim.sentence for one in self.claims} - weighty

    @property
    def only_names(self) -> bool:
        return fmean(one.finding.empty for one in self.claims) > 0.5

    @property
    def only_details(self) -> bool:
        return fmean(one.main for one in self.claims) < DETAILS and not self.has_half_the_ideas

    @property
    def meant_sentences(self) -> list[str]:
        """What of the lesson the summary has in other words."""
        supported = (one.sources.nearest.text for one in self.claims if one.is_supported)
        return [*supported, *(one.idea for one in self.ideas if one.said)]

    @cached_property
    def substance(self) -> float:
        """From 0 to 1. The box's ideas are one fair choice among several, so other main points count beside them."""
        said = fmean(np.interp([one.chance for one in self.found], (MISSING, SURELY_SAID), (0, 1)))
        if self.teachers:
            return said
        weights = np.interp([one.main for one in self.claims], (TRIVIAL, SURELY_MAIN), (0, 1))
        queried = {(one.start, one.end) for one in self.disagreements}
        words = weights @ [len(one.claim.words) * (one.claim.span not in queried) for one in self.claims]
        return (said + min(float(words) / self.full_words, 1)) / 2

    @property
    def has_main_points(self) -> bool:
        if self.teachers:
            return self.has_half_the_ideas
        return self.substance >= LEAST_SUBSTANCE and not self.only_details

    @property
    def has_half_the_ideas(self) -> bool:
        return 2 * sum(one.chance >= SAID for one in self.found) >= len(self.found)


def judge_summary(
    comparison: Comparison, encoder: Encoder, judge: Judges, most_words: int, accepted: Collection[str]
) -> Judgement:
    lesson, unchecked = comparison.lesson, list(find_claims(comparison, encoder))
    first_look = check_claims(unchecked, lesson, judge.sentences)
    search = IdeaSearch(lesson, unchecked, encoder, judge.ideas)
    second_look = look_closer(screened := list(first_look), lesson, judge.sentences)
    found, claims = search.finish(screened), list(second_look)
    settled = {" ".join(sentence.split()) for sentence in accepted}
    doubted = [
        one
        for one in claims
        if one.is_doubted
        and len(one.claim.words) >= SHORTEST_QUERIED
        and " ".join(comparison.summary.text[slice(*one.claim.span)].split()) not in settled
    ]
    doubted.sort(key=lambda one: -one.finding.doubt)
    return Judgement(lesson.ideas, found, claims, doubted, lesson.has_teachers_ideas, min(FULL_WORDS, most_words / 2))
