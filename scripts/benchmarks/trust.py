"""Whether the pack tells a section's summary from spoiled ones, on a book that nothing was trained or tuned on."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from appliance.summary.assessment import Filter, Status
from appliance.summary.scorer import Scorer
from appliance.text.passage import Passage
from exporter.corpus import read_textbook
from scripts.benchmarks.measuring import show


def cohens_d(higher: Sequence[float | None], lower: Sequence[float | None]) -> float:
    both = np.array([higher, lower], dtype=float)
    return float((both[0].mean() - both[1].mean()) / np.sqrt(both.var(axis=1, ddof=1).mean()))


def main(data: Path) -> None:
    book = read_textbook(data, "macroeconomics")
    scorer, chance = Scorer(), random.Random(0)
    lessons = [scorer.prepare(section.document) for section in book]
    own = [section.summary for section in book]
    others = [own[(place + chance.randrange(1, len(own))) % len(own)] for place in range(len(own))]
    firsts = [Passage.of(text).sentence_texts[0] for text in own]
    kinds = {
        "its own summary": own,
        "a random section's": others,
        "the next section's": own[1:] + own[:1],
        "its own, shuffled": [" ".join(chance.sample(text.split(), len(text.split()))) for text in own],
        "one true sentence, then a random section's": [f"{a} {b}" for a, b in zip(firsts, others, strict=True)],
        "one true sentence, five times": [" ".join([first] * 5) for first in firsts],
    }
    results = {
        kind: [scorer.score(lesson, text, filters=False) for lesson, text in zip(lessons, texts, strict=True)]
        for kind, texts in kinds.items()
    }
    best = [one.content for one in results["its own summary"]]
    for kind, target in (("a random section's", 2.5), ("the next section's", None)):
        d = cohens_d(best, [one.content for one in results[kind]])
        show(f"Content, own summary against {kind}: Cohen's d", d, least=target)
    for kind, assessments in results.items():
        fitting = [one for one in assessments if Filter.LENGTH not in one.rejected]
        passing = [one.status is Status.PASSED and not one.rejected for one in fitting]
        show(f"Pass, of {len(fitting)} within the limits: {kind}", 100 * float(np.mean(passing)), "%")
