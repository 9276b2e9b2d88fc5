"""The relevance check: scores count only as far as the text is a genuine summary of this lesson.

Marks exist for honest summaries alone, so the scores by themselves would reward any long, fluent text.
"""

from collections.abc import Sequence

import numpy as np

from appliance.inference.pack import Prediction
from appliance.summary.assessment import Role, SentenceNote
from appliance.summary.scoring.comparison import Comparison

LOWEST, HIGHEST = -2.0, 4.5  # just outside the human marks
# The Content and Wording of a spoiled summary: a clear fail, and not ruin for the rare honest one taken for it.
FLOORS = np.array([-1.2, -0.55])
# A slope and not a cliff, so that the rounding of one processor or another never moves a score far.
DISTRUSTED, TRUSTED = 0.15, 0.5


def apply_relevance_check(prediction: Prediction) -> Prediction:
    """Writing on the wrong topic can still be well worded."""
    chances = min(prediction.on_topic, prediction.coherent), prediction.coherent
    trust = np.interp(chances, (DISTRUSTED, TRUSTED), (0, 1))
    scores = np.clip((prediction.content, prediction.wording), LOWEST, HIGHEST)
    content, wording = np.minimum(scores, FLOORS + trust * (scores - FLOORS)).round(3).tolist()
    return prediction._replace(content=content, wording=wording)


def most_content(comparison: Comparison, notes: Sequence[SentenceNote]) -> float:
    """Talk around the title is on topic and fluent, and still says nothing.

    Substance is the share of the text that carries an idea, and of the lesson's main terms that it uses. One passing
    development summary in 300 has under 0.25, where this crosses the usual pass mark.
    """
    lengths = [note.end - note.start for note in notes]
    ideas = sum(length for length, note in zip(lengths, notes, strict=True) if note.role is Role.IDEA) / sum(lengths)
    substance = ideas + comparison.lesson.topic.main_terms_among({word.lemma for word in comparison.read.words})
    return -0.6 + 8 * max(substance - 0.2, 0)
