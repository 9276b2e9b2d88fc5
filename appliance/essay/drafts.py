"""What entered and left the key words between two drafts."""

from dataclasses import dataclass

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
