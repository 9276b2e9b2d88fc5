"""Which answers a teacher should mark first."""

from collections.abc import Sequence

import numpy as np

from appliance.levels.design import INTERCEPT, NOISE, Design
from appliance.levels.features import Features

CHOSEN = 60  # the order is worked out again long before these are marked


def most_informative(marked: Sequence[Features], unmarked: Sequence[Features]) -> list[int]:
    """Places in `unmarked`. Each in turn is the answer whose mark would most reduce the doubt about all the others.

    Unlike taking the least certain first, this keeps the marked answers typical, and so the levels' shares right.
    """
    if not unmarked:
        return []
    kernel, known = Design([*marked, *unmarked]).kernel().astype(float) + INTERCEPT, len(marked)
    across = kernel[:known, known:]
    doubt = kernel[known:, known:] - across.T @ np.linalg.solve(kernel[:known, :known] + NOISE * np.eye(known), across)
    order: list[int] = []
    for _ in range(min(CHOSEN, len(unmarked))):
        gains = (doubt**2).sum(axis=0) / (doubt.diagonal() + NOISE)
        gains[order] = -1
        order.append(best := int(gains.argmax()))
        doubt -= np.outer(doubt[best], doubt[best]) / (doubt[best, best] + NOISE)
    return order
