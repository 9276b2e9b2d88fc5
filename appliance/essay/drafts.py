"""What entered and left the key words between two drafts, and which paragraphs changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, product, zip_longest

from appliance.essay.result import Essay, Term
from appliance.text.words import WORD

_LEAST_SHARED = 0.2
_MOST_COMPARISONS = 3_600  # sixty paragraphs in a row, all changed, against as many


@dataclass(frozen=True)
class DraftChange:
    entered: tuple[Term, ...]
    left: tuple[Term, ...]  # with spans in the earlier draft
    kept: tuple[Term, ...]
    words_added: int  # negative if the essay shrank


def compare_drafts(earlier: Essay, later: Essay) -> DraftChange:
    before, after = ({term.lemma for term in draft.key_lemmas} for draft in (earlier, later))
    return DraftChange(
        entered=tuple(term for term in later.key_lemmas if term.lemma not in before),
        left=tuple(term for term in earlier.key_lemmas if term.lemma not in after),
        kept=tuple(term for term in later.key_lemmas if term.lemma in before),
        words_added=later.word_count - earlier.word_count,
    )


def paired_paragraphs(before: Sequence[str], after: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each paragraph with what it became; one side is empty if it is new or cut. Those split or joined go as one."""
    for edit, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        old, new = before[start:end], after[new_start:new_end]
        if edit == "replace" and len(old) * len(new) <= _MOST_COMPARISONS:
            yield from _aligned(old, new)
        else:
            yield from zip_longest(old, new, fillvalue="")


def _aligned(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The pairing, in order, that keeps the most words. Words are taken two at a time too, which `the` cannot fake."""
    old_words, new_words = ([_words_and_pairs(paragraph) for paragraph in draft] for draft in (old, new))
    best = {(len(old), len(new)): (0.0, 0, 0)}  # from each place: the worth of the rest, and the next step
    for here, there in product(range(len(old), -1, -1), range(len(new), -1, -1)):
        steps = [
            (_worth(old_words[here : here + taken], new_words[there : there + given]) + rest[0], taken, given)
            for taken, given in _steps(len(old) - here, len(new) - there)
            if (rest := best.get((here + taken, there + given)))
        ]
        if steps:
            best[here, there] = max(steps)
    here = there = 0
    while (here, there) != (len(old), len(new)):
        _, taken, given = best[here, there]
        yield " ".join(old[here : here + taken]), " ".join(new[there : there + given])
        here, there = here + taken, there + given


def _steps(old_left: int, new_left: int) -> set[tuple[int, int]]:
    """How many paragraphs of each draft can go together. The last may be split into, or joined from, all the rest."""
    usual = {(1, 0), (0, 1), (1, 1), (1, 2), (2, 1), (1, 3), (3, 1)}
    return usual | {(old_left, new_left)} if min(old_left, new_left) == 1 else usual


def _worth(old: Sequence[set[str]], new: Sequence[set[str]]) -> float:
    """The words kept. Negative if too few are for these to be one passage in two drafts."""
    if not old or not new:
        return 0.0
    before, after = set[str]().union(*old), set[str]().union(*new)
    if len(before & after) < _LEAST_SHARED * min(len(before), len(after)):
        return -1.0
    pieces, whole = (old, after) if len(old) > 1 else (new, before)
    is_joined = len(pieces) == 1 or all(len(piece & whole) >= 2 * _LEAST_SHARED * len(piece) for piece in pieces)
    return len(before & after) if is_joined else -1.0


def _words_and_pairs(paragraph: str) -> set[str]:
    words = WORD.findall(paragraph.lower())
    return {*words, *map(" ".join, pairwise(words))}
