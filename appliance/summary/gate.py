"""The gate: scores count only as far as the text is a genuine summary of this lesson.

Marks exist for honest summaries alone, so the scores by themselves would reward any long, fluent text.
"""

import numpy as np

from appliance.inference.pack import Prediction

LOWEST, HIGHEST = -2.0, 4.5  # just outside the human marks
FLOOR = -1.2  # what a spoiled summary can score: a clear fail, and not ruin for the rare honest one taken for it
# A slope and not a cliff, so that the rounding of one processor or another never moves a score far.
DISTRUSTED, TRUSTED = 0.15, 0.5


def apply_gate(prediction: Prediction) -> Prediction:
    trust = np.interp(min(prediction.on_topic, prediction.coherent), (DISTRUSTED, TRUSTED), (0, 1))
    scores = np.clip((prediction.content, prediction.wording), LOWEST, HIGHEST)
    content, wording = np.minimum(scores, FLOOR + trust * (scores - FLOOR)).round(3).tolist()
    return prediction._replace(content=content, wording=wording)
