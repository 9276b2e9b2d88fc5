"""A text as sentences of words and marks, for the rules to walk along."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from appliance.proofreading.note import Note
from appliance.text.sentences import find_sentences
from appliance.text.words import INVISIBLE, WORD

# An address or a file's name is one token, which no rule takes for a word.
_ADDRESS = r"(?:https?://|www\.)\S*\w|[\w.+-]{1,64}@[\w.-]*\w|[\w.-]{1,64}\.(?:com|org|net|edu|gov|pdf|docx?|txt)\b\S*"
_TOKEN = re.compile(rf"{_ADDRESS}|(?:[^\W\d]\.){{2,}}|{WORD.pattern}(?:-{WORD.pattern})*|\.{{2,}}|\S")
_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")
_PLAIN = str.maketrans("’", "'", INVISIBLE)


class Token(NamedTuple):
    typed: str
    form: str  # in lower case
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        return self.form[:1].isalnum()

    def note(self, slip: str, *forms: str) -> Note:
        """The suggestions keep this word's capital."""
        cased = (form[0].upper() + form[1:] if self.typed[0].isupper() else form for form in forms if form)
        return Note(self.start, self.end, slip, tuple(cased))


Sentence = Sequence[Token]
Paragraph = Sequence[Sentence]


def find_tokens(text: str, start: int, end: int) -> list[Token]:
    matches = _TOKEN.finditer(text, start, end)
    return [Token(match[0], form, *match.span()) for match in matches if (form := match[0].lower().translate(_PLAIN))]


def find_paragraphs(text: str) -> Iterator[Paragraph]:
    for match in _PARAGRAPH.finditer(text):
        spans = find_sentences(match[0].replace("\n", " "))
        if spans:
            yield [find_tokens(text, match.start() + start, match.start() + end) for start, end in spans]


def form_at(sentence: Sentence, position: int) -> str:
    """Empty beyond either end."""
    return sentence[position].form if 0 <= position < len(sentence) else ""
