"""Which writers differ: Welch's t-test of every pair, Holm's correction, and a compact letter display."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from string import ascii_lowercase
from typing import NamedTuple

from scipy.special import stdtr

ALPHA = 0.05
Pair = tuple[int, int]


class Spread(NamedTuple):
    n: int
    mean: float
    sd: float | None  # None for a single value


def welch(first: Spread, second: Spread) -> float | None:
    """The two-sided p-value; None if either has too few values to test. It assumes neither equal sizes nor spreads."""
    if first.sd is None or second.sd is None:
        return None
    one, other = first.sd**2 / first.n, second.sd**2 / second.n
    if one + other == 0:
        return float(math.isclose(first.mean, second.mean))
    share = one / (one + other)
    freedom = 1 / (share**2 / (first.n - 1) + (1 - share) ** 2 / (second.n - 1))
    return float(2 * stdtr(freedom, -abs(first.mean - second.mean) / math.sqrt(one + other)))


def holm(p_values: Mapping[Pair, float]) -> set[Pair]:
    """The pairs that differ. The chance that any of them is a false alarm is at most ALPHA."""
    differing = set()
    for rank, pair in enumerate(sorted(p_values, key=p_values.__getitem__)):
        if p_values[pair] * (len(p_values) - rank) > ALPHA:
            break
        differing.add(pair)
    return differing


def significance_letters(spreads: Sequence[Spread]) -> list[str]:
    tests = {(a, b): welch(spreads[a], spreads[b]) for a, b in combinations(range(len(spreads)), 2)}
    return letters(len(spreads), holm({pair: p for pair, p in tests.items() if p is not None}))


def letters(count: int, differing: set[Pair]) -> list[str]:
    """Two share a letter exactly if they do not differ. The first has `a`."""
    alike = [{b for b in range(count) if (min(a, b), max(a, b)) not in differing} for a in range(count)]
    joined: list[set[int]] = [set() for _ in range(count)]
    groups = []
    for first in range(count):
        while unjoined := alike[first] - joined[first]:
            group = alike[first] & alike[min(unjoined)]
            for member in sorted(group):
                if member in group:
                    group &= alike[member]
            groups.append(sorted(group))
            for member in group:
                joined[member] |= group
    groups.sort()
    return ["".join(_letter(at) for at, group in enumerate(groups) if member in group) for member in range(count)]


def _letter(number: int) -> str:
    lap, place = divmod(number, len(ascii_lowercase))
    return ascii_lowercase[place] + (str(lap + 1) if lap else "")
