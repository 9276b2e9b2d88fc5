"""What stops a summary from being scored, and what the student can do about it."""

from dataclasses import dataclass

from appliance.summary.assessment import Filter, Rules
from appliance.summary.feedback.phrasebook import say
from appliance.summary.scoring.comparison import Comparison
from appliance.summary.scoring.language import reads_as_english
from appliance.summary.scoring.relevance import DISTRUSTED
from appliance.text.copying import patchwork
from appliance.text.offensive import find_offensive

# iTELL's 0.6 rejects 4.3% of the good development summaries, which quote their evidence. These reject 2%.
MOST_CONTAINMENT = 0.75
MOST_PATCHWORK = 0.86


@dataclass(frozen=True)
class Rejection:
    filter: Filter
    advice: str


def check_filters(comparison: Comparison, on_topic: float, rules: Rules) -> list[Rejection]:
    language = _check_language(comparison)
    rejections = [
        _check_length(comparison.word_count, rules),
        language,
        _check_offensive(comparison),
        _check_borrowing(comparison),
        None if language else _check_topic(on_topic),  # the topic of another language is unknown
    ]
    return [rejection for rejection in rejections if rejection]


def _check_length(count: int, rules: Rules) -> Rejection | None:
    if count < rules.least_words:
        return Rejection(Filter.LENGTH, say("rejected.short", least=rules.least_words, count=count))
    if count > rules.most_words:
        return Rejection(Filter.LENGTH, say("rejected.long", most=rules.most_words, count=count))
    return None


def _check_language(comparison: Comparison) -> Rejection | None:
    if reads_as_english(comparison.summary.words, comparison.lesson.lemmas):
        return None
    return Rejection(Filter.LANGUAGE, say("rejected.language"))


def _check_offensive(comparison: Comparison) -> Rejection | None:
    if word := find_offensive(comparison.summary.text, comparison.lesson.lemmas):
        return Rejection(Filter.OFFENSIVE, say("rejected.offensive", word=word[0] + "*" * (len(word) - 1)))
    return None


def _check_borrowing(comparison: Comparison) -> Rejection | None:
    if comparison.containment < MOST_CONTAINMENT and patchwork(comparison.patched) < MOST_PATCHWORK:
        return None
    return Rejection(Filter.BORROWED, say("rejected.borrowed"))


def _check_topic(on_topic: float) -> Rejection | None:
    return None if on_topic >= DISTRUSTED else Rejection(Filter.OFF_TOPIC, say("rejected.off-topic"))
