"""What entered and left the key words between two drafts, and which paragraphs changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from appliance.essay.result import Essay, Term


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
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        old, new = before[start:end], after[new_start:new_end]
        if old and new and len(old) != len(new):
            yield " ".join(old), " ".join(new)
        else:
            yield from zip_longest(old, new, fillvalue="")
