"""All that is known of one summary, and what it comes to: a pass or not, a percentage, and verdicts in words."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

from appliance.inference.pack import Prediction
from appliance.summary.assessment import CheckedIdea, Filter, Rules, SentenceNote, Verdict
from appliance.summary.feedback.phrasebook import say
from appliance.summary.ideas.judgement import Judgement
from appliance.summary.scoring.comparison import Comparison
from appliance.summary.scoring.features import QUOTATION
from appliance.summary.scoring.relevance import TRUSTED
from appliance.text.copying import COPIED_RUN, copied_spans
from appliance.text.words import count_words

WORDING_BANDS = (-0.5, 0.96)  # the 20th and 80th percentiles of human marks within 50 to 200 words
COPIED_BANDS = (0.15, 0.5)  # shares of the words
LONG_COPY_WORDS = 10
ROOM_WORDS = 25  # enough for one more idea
# Human marks for Content follow length. So towards a pass, the main ideas lift a short summary by up to this much, and
# at most to a typical student's 0.
CREDIT_FOR_IDEAS = 0.8
IDEAS_IN_PERCENT, QUERY_COST = 0.5, 0.15  # shares of the quality behind the percentage; Content is the rest
PASS_PERCENT, EXCELLENT_PERCENT = 50, 90


@dataclass(frozen=True)
class Review:
    comparison: Comparison
    prediction: Prediction  # with the relevance check applied to its scores
    earned: float  # Content, without the sentences that add nothing
    judgement: Judgement
    notes: Sequence[SentenceNote]
    rules: Rules

    @cached_property
    def highest_pass_mark(self) -> float | None:
        judgement = self.judgement
        if judgement.disagrees_seriously or not judgement.has_main_points:
            return None
        credit = CREDIT_FOR_IDEAS * judgement.substance * (1 - self.copied_share) * self.is_genuine
        return round(max(self.earned, min(self.earned + credit, 0)), 3)

    @property
    def passes(self) -> bool:
        return self.highest_pass_mark is not None and self.highest_pass_mark >= self.rules.pass_mark

    @property
    def percent(self) -> int:
        """Any pass is worth more than any summary that is sent back."""
        return self.percent_as_pass if self.passes else round((PASS_PERCENT - 1) * self._quality)

    @property
    def percent_as_pass(self) -> int:
        return round(PASS_PERCENT + (100 - PASS_PERCENT) * self._quality)

    @cached_property
    def _quality(self) -> float:
        quality = IDEAS_IN_PERCENT * self.judgement.substance + (1 - IDEAS_IN_PERCENT) * NormalDist().cdf(self.earned)
        return max(quality - QUERY_COST * len(self.judgement.disagreements), 0)

    @property
    def is_genuine(self) -> bool:
        return min(self.prediction.on_topic, self.prediction.coherent) >= TRUSTED

    @property
    def has_room(self) -> bool:
        return self.rules.most_words - self.comparison.word_count >= ROOM_WORDS

    @cached_property
    def copied(self) -> tuple[tuple[int, int], ...]:
        return copied_spans(self.comparison.summary.words, self.comparison.copied_lengths)

    @property
    def copied_share(self) -> float:
        return float((self.comparison.copied_lengths >= COPIED_RUN).mean())

    @cached_property
    def longest_copy(self) -> tuple[int, str]:
        """The longest copied stretch outside quotation marks, with its count of words."""
        unquoted = QUOTATION.sub(lambda match: "\0" * len(match[0]), self.comparison.summary.text)
        stretches = (part.strip() for start, end in self.copied for part in unquoted[start:end].split("\0"))
        words, text = max(((count_words(stretch), stretch) for stretch in stretches), default=(0, ""))
        return (words, text) if words >= COPIED_RUN else (0, "")

    @property
    def is_in_own_words(self) -> bool:
        return self.copied_share < COPIED_BANDS[0] and self.longest_copy[0] < LONG_COPY_WORDS

    def place_of(self, idea: CheckedIdea) -> str:
        """Where in its paragraph: `near the start`."""
        return say(f"place.{self.comparison.lesson.evidence.third_with(idea.idea, idea.paragraph)}")

    def verdicts(self, failed: Sequence[Filter], *, scored: bool) -> tuple[Verdict, ...]:
        stars = {}
        if scored:
            stars["content"] = 1 + bisect_right((PASS_PERCENT, EXCELLENT_PERCENT), self.percent)
            stars["wording"] = 1 + bisect_right(WORDING_BANDS, self.prediction.wording)
        if Filter.LANGUAGE not in failed:
            stars["borrowing"] = 1 if Filter.BORROWED in failed else 3 - bisect_right(COPIED_BANDS, self.copied_share)
            stars["topic"] = 1 if Filter.OFF_TOPIC in failed else 2 + (self.prediction.on_topic >= TRUSTED)
        words = {name: say(f"{name}.{count}") for name, count in stars.items()}
        if scored and self.judgement.disagrees_seriously:
            words["content"] = say("content.disagrees")
        return tuple(Verdict(say(f"aspect.{name}"), words[name], count) for name, count in stars.items())
