"""Where the words of the cloud and of the drawn graph go."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from appliance.essay.result import Essay, Term

WIDTH = 720
MOST_LABELS = 30
# Estimates, as shares of the type's size. The SVG fits each word to its estimate, so no font can make two collide.
_LETTER_WIDTHS = dict.fromkeys("fijlrtI", 0.29) | dict.fromkeys("mw", 0.8)

Places = dict[str, tuple[float, float]]  # of the drawn graph's lemmas, from -1 to 1


@dataclass(frozen=True)
class Label:
    term: Term
    size: float
    x: float = 0
    y: float = 0

    @cached_property
    def width(self) -> float:
        return self.size * sum(
            _LETTER_WIDTHS.get(letter, 0.7 if letter.isupper() else 0.55) for letter in self.term.word
        )

    def clearance(self, other: "Label", gap: float) -> tuple[float, float]:
        """How far apart their middles must be, across or down."""
        return (self.width + other.width) / 2 + gap + 4, (self.size + other.size) / 2 + gap


def cloud(essay: Essay) -> list[Label]:
    return _spread(_labels(essay.key_lemmas, 15, 50), gap=4)


def graph(essay: Essay, places: Places) -> list[Label]:
    terms = essay.terms
    labels = _labels([terms[lemma] for lemma in places], 12, 21)
    height = 90 + 5 * len(labels)
    aims = [
        replace(label, x=0.42 * WIDTH * x, y=height * y) for label, (x, y) in zip(labels, places.values(), strict=True)
    ]
    return _spread(aims, gap=18)


def view_box(labels: Sequence[Label]) -> str:
    reach = max([WIDTH / 2, *(abs(label.x) + label.width / 2 + 12 for label in labels)])
    top = min((label.y - label.size for label in labels), default=0)
    bottom = max((label.y + label.size for label in labels), default=0)
    return f"{-reach:.0f} {top:.0f} {2 * reach:.0f} {bottom - top:.0f}"


def _labels(terms: Sequence[Term], smallest: float, largest: float) -> list[Label]:
    terms = terms[:MOST_LABELS]
    roots = [math.sqrt(term.centrality) for term in terms]
    lowest = min(roots, default=0)
    scale = (largest - smallest) / ((max(roots, default=0) - lowest) or 1)
    return [Label(term, smallest + scale * (root - lowest)) for term, root in zip(terms, roots, strict=True)]


def _spread(labels: Sequence[Label], gap: float) -> list[Label]:
    """Move each label along a spiral from its place, until it is clear of those before it."""
    placed: list[Label] = []
    for aim in labels:
        x, y, turn = aim.x, aim.y, 0.0
        taken = [(other.x, other.y, *aim.clearance(other, gap)) for other in placed]
        while any(abs(x - at_x) < across and abs(y - at_y) < down for at_x, at_y, across, down in taken):
            turn += 0.3
            x, y = aim.x + 3.5 * turn * math.cos(turn), aim.y + 1.4 * turn * math.sin(turn)
        placed.append(Label(aim.term, aim.size, x, y))
    return placed
