"""The gate: scores count only as far as the text is a genuine summary of this lesson.

Marks exist for honest summaries alone, so the scores by themselves would reward any long, fluent text.
"""

import numpy as np

from appliance.inference.pack import Prediction

FLOOR, CEILING = -2.0, 4.5  # just outside the lowest and the highest human mark
# A slope and not a cliff, so that the rounding of one processor or another never moves a score far.
DISTRUSTED, TRUSTED = 0.15, 0.35


def apply_gate(prediction: Prediction) -> Prediction:
    trust = np.interp(min(prediction.on_topic, prediction.coherent), (DISTRUSTED, TRUSTED), (0, 1))
    scores = np.clip((prediction.content, prediction.wording), FLOOR, CEILING)
    content, wording = (FLOOR + trust * (scores - FLOOR)).round(3).tolist()
    return prediction._replace(content=content, wording=wording)
