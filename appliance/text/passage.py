"""A text split once into the words and sentences that every measure reads."""

from bisect import bisect_left
from dataclasses import dataclass

from appliance.text.lemmas import Word, find_words
from appliance.text.sentences import Span, find_sentences
from appliance.text.terminal import printable

_SPACES = str.maketrans("\n\t\N{NO-BREAK SPACE}", "   ")


@dataclass(frozen=True)
class Passage:
    text: str
    words: list[Word]
    sentences: list[Span]

    @classmethod
    def of(cls, text: str) -> "Passage":
        # A line break inside a passage is only wrapping. Characters are replaced one for one, so spans fit `text`.
        plain = printable(text).translate(_SPACES)
        return cls(plain, find_words(plain), find_sentences(plain))

    @property
    def sentence_texts(self) -> list[str]:
        return [self.text[start:end] for start, end in self.sentences]

    @property
    def by_sentence(self) -> list[list[Word]]:
        starts = [word.start for word in self.words]
        return [self.words[bisect_left(starts, start) : bisect_left(starts, end)] for start, end in self.sentences]

    @property
    def content_words(self) -> list[Word]:
        return [word for word in self.words if not word.is_stop]
