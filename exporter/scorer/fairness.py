"""How far Content moves when a summary says the same in another way."""

import random
from collections.abc import Sequence

from appliance.summary.assessment import Rules
from appliance.summary.lesson import Lesson
from appliance.summary.scorer import Scorer
from appliance.text.words import count_words
from exporter.data.rewriting import REWRITINGS

COMPARED = 100


def content_moves(scorer: Scorer, lesson: Lesson, texts: Sequence[str]) -> dict[str, list[float]]:
    """For each way of rewriting, on the first summaries within the word limits that it changes."""

    def content(text: str) -> float:
        return scorer.score(lesson, text, filters=False).content or 0.0

    chance = random.Random(0)
    before = [text for text in texts if Rules.least_words <= count_words(text) <= Rules.most_words][:COMPARED]
    scores = {text: content(text) for text in before}
    return {
        way: [content(after) - scores[text] for text in before if (after := rewrite(text, chance)) != text]
        for way, rewrite in REWRITINGS.items()
    }
