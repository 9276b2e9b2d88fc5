"""A text split once into the words and sentences that every measure reads."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from appliance.text.lemmas import Word, find_words
from appliance.text.lines import blank_markers, join_wrapped
from appliance.text.sentences import Span, find_sentences
from appliance.text.terminal import printable

_SPACES = str.maketrans("\n\t\N{NO-BREAK SPACE}", "   ")
_STOPPED = re.compile(r"[.!?…]\W*$")


@dataclass(frozen=True)
class Passage:
    text: str
    words: list[Word]
    sentences: list[Span]

    @classmethod
    def of(cls, text: str) -> "Passage":
        # Characters are replaced one for one, so spans fit `text`.
        typed = printable(text)
        plain = blank_markers(typed).translate(_SPACES)
        sentences = [
            Span(first + start, first + end)
            for first, last in join_wrapped(typed)
            for start, end in find_sentences(plain[first:last])
        ]
        return cls(plain, find_words(plain), sentences)

    def as_prose(self) -> "Passage":
        """The same words and sentences, each ending in a stop and one space, however they were laid out."""
        text, words, sentences = "", [], []
        for (start, end), some in zip(self.sentences, self.by_sentence, strict=True):
            sentence = self.text[start:end]
            if not _STOPPED.search(sentence[-4:]):
                sentence = sentence.rstrip(",;: ") + "."
            shift = len(text) - start
            words += [word._replace(start=word.start + shift, end=word.end + shift) for word in some]
            sentences.append(Span(len(text), len(text) + len(sentence)))
            text += sentence + " "
        return Passage(text.rstrip(), words, sentences)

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
