"""How well two markers agree. Plain Python, so that a seat can show it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

LEAST_MARKS = 30
LEAST_QWK = 0.7  # the customary bar for automated marking
POOR = 0.4  # a QWK and an accuracy under which levels would mislead


@dataclass(frozen=True)
class Agreement:
    levels: list[int]
    confusion: list[list[int]]  # a row for each of the teacher's levels, a column for each of the model's

    @classmethod
    def between(cls, teacher: Iterable[int], model: Iterable[int]) -> "Agreement":
        pairs = Counter(zip(map(int, teacher), map(int, model), strict=True))
        levels = sorted({level for pair in pairs for level in pair})
        return cls(levels, [[pairs[row, column] for column in levels] for row in levels])

    @property
    def count(self) -> int:
        return sum(map(sum, self.confusion))

    @property
    def is_good_enough(self) -> bool:
        """For a model to give levels where there are no ideas, and so no rule."""
        return self.count >= LEAST_MARKS and round(self.qwk, 2) >= LEAST_QWK

    @property
    def is_poor(self) -> bool:
        """The accuracy too, as QWK is 0 whenever a teacher's marks are all the same."""
        return self.count >= LEAST_MARKS and max(self.qwk, self.accuracy) < POOR

    def beats(self, other: "Agreement") -> bool:
        """With few marks, only a wide lead is more than luck."""
        return self.qwk > other.qwk + max(1 - self.count / LEAST_MARKS, 0)

    @property
    def accuracy(self) -> float:
        return sum(row[index] for index, row in enumerate(self.confusion)) / self.count

    @property
    def kappa(self) -> float:
        return self._kappa(lambda gap: gap != 0)

    @property
    def qwk(self) -> float:
        return self._kappa(lambda gap: gap**2)

    @property
    def macro_f1(self) -> float:
        totals = map(sum, zip(*self._totals(), strict=True))
        return sum(2 * self.confusion[index][index] / total for index, total in enumerate(totals)) / len(self.levels)

    @property
    def figures(self) -> dict[str, float]:
        return {name: round(getattr(self, name), 4) for name in ("kappa", "qwk", "accuracy", "macro_f1")}

    @property
    def in_words(self) -> str:
        return (
            f"QWK {self.qwk:.2f}, kappa {self.kappa:.2f}, same level {self.accuracy:.0%}, macro F1 {self.macro_f1:.2f}"
        )

    @property
    def advice(self) -> str:
        if self.is_good_enough:
            return "That is good enough to rely on."
        return f"A model can be relied on from {LEAST_MARKS} marks and a QWK of {LEAST_QWK:.2f}. Mark more answers."

    def _totals(self) -> tuple[list[int], list[int]]:
        return [sum(row) for row in self.confusion], [sum(column) for column in zip(*self.confusion, strict=True)]

    def _kappa(self, cost: Callable[[int], int]) -> float:
        rows, columns = self._totals()
        cells = [(i, j, cost(one - other)) for i, one in enumerate(self.levels) for j, other in enumerate(self.levels)]
        by_chance = sum(rows[i] * columns[j] * weight for i, j, weight in cells) / self.count
        return 1 - sum(self.confusion[i][j] * weight for i, j, weight in cells) / by_chance if by_chance else 0.0
