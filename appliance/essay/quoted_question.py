"""Telling the question, copied out, from a thesis that echoes it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from appliance.essay.question_parts import is_task
from appliance.text.lemmas import find_words
from appliance.text.sentences import find_sentences

_NEARLY = 0.85  # of a text's pairs of words
_STANCE = frozenset({"yes", "no", "not", "never", "i", "my", "me", "we", "agree", "disagree", "because", "true"})
_IN_QUOTES = re.compile(r"[\"“‘'].*[\"”’']\W?")


class Asked:
    def __init__(self, question: str) -> None:
        self._forms = _forms(question)
        self._pairs = set(pairwise(self._forms))
        sentences = (line[start:end] for line in question.splitlines() for start, end in find_sentences(line))
        self._task_openings = {tuple(_forms(text)[:2]) for text in sentences if is_task(text)}

    def is_quoted(self, block: str, is_top: bool) -> bool:
        """A line above the essay may be the bare statement to discuss, if it is that word for word."""
        if not self._echoes(block):
            return False
        sentences = [block[start:end] for start, end in find_sentences(block)]
        forms = _forms(block)
        is_verbatim = " ".join(forms) in " ".join(self._forms) and forms[0] == self._forms[0]
        return (is_top and is_verbatim) or len(self.quoted_among(sentences)) == len(sentences)

    def is_answered_in(self, block: str) -> bool:
        """Whether the student went straight on from the question, in the same paragraph."""
        sentences = [block[start:end] for start, end in find_sentences(block)]
        return bool(self.quoted_among(sentences)) and len(set(_forms(sentences[-1])) - set(self._forms)) > 2

    def quoted_among(self, sentences: Sequence[str]) -> set[int]:
        """A statement is the student's own claim, unless it is in quotation marks or beside the question's task."""
        if not self._pairs:
            return set()
        tasks = {at for at, text in enumerate(sentences) if self._is_task(text)}
        echoes = (at for at, text in enumerate(sentences) if self._echoes(text))
        return tasks | {at for at in echoes if at + 1 in tasks or _IN_QUOTES.fullmatch(sentences[at])}

    def _is_task(self, sentence: str) -> bool:
        forms = _forms(sentence) if is_task(sentence) else []
        if 0 < len(forms) <= 3:  # "Discuss."
            return tuple(forms[:2]) in self._task_openings and set(forms) <= set(self._forms)
        return bool(forms) and self._echoes(sentence)

    def _echoes(self, text: str) -> bool:
        forms = _forms(text) if self._pairs else []
        pairs = set(pairwise(forms))
        takes_a_side = any(form in _STANCE or form.endswith("n't") for form in set(forms).difference(self._forms))
        return len(pairs) >= 3 and len(pairs & self._pairs) >= _NEARLY * len(pairs) and not takes_a_side


def _forms(text: str) -> list[str]:
    return [word.form for word in find_words(text)]
