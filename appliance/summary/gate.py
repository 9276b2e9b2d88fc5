"""The gate: scores count only as far as the text is a genuine summary of this lesson.

Marks exist for honest summaries alone, so the scores by themselves would reward any long, fluent text.
"""

import numpy as np

from appliance.inference.pack import Prediction
from appliance.summary.comparison import Comparison

LOWEST, HIGHEST = -2.0, 4.5  # just outside the human marks
# The Content and Wording of a spoiled summary: a clear fail, and not ruin for the rare honest one taken for it.
FLOORS = np.array([-1.2, -0.55])
# A slope and not a cliff, so that the rounding of one processor or another never moves a score far.
DISTRUSTED, TRUSTED = 0.15, 0.5


def apply_gate(prediction: Prediction, comparison: Comparison) -> Prediction:
    on_topic = min(prediction.on_topic, _most_on_topic(comparison))
    trust = np.interp(min(on_topic, prediction.coherent), (DISTRUSTED, TRUSTED), (0, 1))
    scores = np.clip((prediction.content, prediction.wording), LOWEST, HIGHEST)
    content, wording = np.minimum(scores, FLOORS + trust * (scores - FLOORS)).round(3).tolist()
    return prediction._replace(content=content, wording=wording, on_topic=on_topic)


def _most_on_topic(comparison: Comparison) -> float:
    """The learnt gate leans on rare words, which some subjects lack, so the meaning must be near enough too.

    The mean of more sentences lies nearer its lesson. About one fair development summary in 100 is under this curve.
    It never goes low enough to reject.
    """
    usual = 0.69 - 0.6 / len(comparison.sentences)
    return float(np.interp(comparison.affinity, (usual - 0.08, usual, usual + 0.01), (DISTRUSTED, TRUSTED, 1)))
