"""Whether the pack tells a section's summary from spoiled ones, on a book that nothing was trained or tuned on."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from appliance.summary.assessment import Assessment, Filter, Role, Status
from appliance.summary.scorer import Scorer
from exporter.data.corpus import Section, read_textbook
from scripts.benchmarks.cheats import trained_kinds, untrained_kinds
from scripts.benchmarks.measuring import show

OWN, NEXT = "its own summary", "the next section's"


def main(data: Path) -> None:
    measure(Scorer(), read_textbook(data, "macroeconomics"))


def measure(scorer: Scorer, book: Sequence[Section]) -> None:
    chance = random.Random(0)
    results: dict[str, list[Assessment]] = defaultdict(list)
    for place, section in enumerate(book):
        lesson = scorer.prepare(section.document)
        untrained = {f"(untrained) {kind}": text for kind, text in untrained_kinds(book, place, chance).items()}
        for kind, text in ({OWN: section.summary} | trained_kinds(book, place, chance) | untrained).items():
            results[kind].append(scorer.score(lesson, text, filters=False))
    for kind, target in (("a random section's", 3.1), (NEXT, 1.5)):
        show(f"Content, own summary against {kind}: Cohen's d", cohens_d(results[OWN], results[kind]), least=target)
    for kind, assessments in results.items():
        fitting = [one for one in assessments if Filter.LENGTH not in one.rejected]
        passing = 100 * float(np.mean([one.status is Status.PASSED and not one.rejected for one in fitting]))
        target = {OWN: {"least": 90}, NEXT: {}}.get(kind, {} if "untrained" in kind else {"most": 3})
        show(f"Pass, of {len(fitting)}: {kind}", passing, "%", **target)
    for kind in (OWN, "a random section's"):
        carrying = [note.role is Role.IDEA for one in results[kind] for note in one.sentences]
        show(f"Sentences said to carry an idea: {kind}", 100 * float(np.mean(carrying)), "%")


def cohens_d(higher: Sequence[Assessment], lower: Sequence[Assessment]) -> float:
    both = np.array([[one.content for one in group] for group in (higher, lower)], dtype=float)
    return float((both[0].mean() - both[1].mean()) / np.sqrt(both.var(axis=1, ddof=1).mean()))
