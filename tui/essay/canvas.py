"""A grid of characters on which words are placed and lines are drawn."""

from collections.abc import Iterator
from itertools import product

from textual.content import Content

from tui.look import plain

Spot = tuple[int, int]
_TALLNESS = 4  # a row counts as this many columns: cells are tall, and words are wide


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.spots: dict[str, Spot] = {}  # the middle of each word that can be chosen
        self._cells: dict[Spot, Content] = {}
        self._taken: set[Spot] = set()

    def write(self, x: int, y: int, text: Content, lemma: str = "") -> None:
        """No line is drawn over it."""
        cells = [(x + step, y) for step in range(text.cell_length)]
        if cells and x >= 0 and cells[-1][0] < self.width and 0 <= y < self.height:
            self._taken.update(cells)
            self._cells |= dict.fromkeys(cells, Content()) | {(x, y): text}
            if lemma:
                self.spots[lemma] = cells[len(cells) // 2]

    def settle(self, aim: Spot, text: Content, lemma: str, gap: int = 0) -> None:
        """Write it in the free place nearest the aim, if there is one."""
        length = text.cell_length
        starts = product(range(self.width - length + 1), range(self.height))
        for x, y in sorted(starts, key=lambda start: distance((start[0] + length // 2, start[1]), aim)):
            if self._taken.isdisjoint((column, y) for column in range(x - gap, x + length + gap)):
                self.write(x, y, text, lemma)
                return

    def join(self, first: Spot, second: Spot, style: str, *, dotted: bool = False) -> None:
        first, second = sorted((first, second))  # slants read well only from left to right
        (x, y), across, down = first, second[0] - first[0], second[1] - first[1]
        steps = max(abs(across), abs(down), 1)
        path = [(x + round(across * step / steps), y + round(down * step / steps)) for step in range(steps + 1)]
        slant = "\\" if across * down > 0 else "/"
        for before, spot in zip([first, *path], path, strict=False):
            if spot not in self._taken:
                stroke = "─" if spot[1] == before[1] else "│" if spot[0] == before[0] else slant
                self._cells[spot] = plain("·" if dotted else stroke, style)

    def rows(self) -> Iterator[Content]:
        blank = Content(" ")
        for y in range(self.height):
            yield Content("").join(self._cells.get((x, y), blank) for x in range(self.width))

    def towards(self, lemma: str, across: int, down: int) -> str:
        """The nearest word in that direction, or this one if there is none."""
        here = x, y = self.spots[lemma]

        def effort(other: str) -> int:
            right, below = self.spots[other][0] - x, self.spots[other][1] - y
            aside = right * down + _TALLNESS * below * across
            return distance(here, self.spots[other]) + 2 * aside**2

        ahead = (other for other, spot in self.spots.items() if (spot[0] - x) * across + (spot[1] - y) * down > 0)
        return min(ahead, key=effort, default=lemma)


def distance(first: Spot, second: Spot) -> int:
    """Squared, as it is only compared."""
    return (first[0] - second[0]) ** 2 + (_TALLNESS * (first[1] - second[1])) ** 2
