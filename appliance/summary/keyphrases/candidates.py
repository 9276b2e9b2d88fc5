"""Candidates for a lesson's key phrases: its noun phrases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from appliance.inference.pack import Pack
from appliance.summary.lesson import LessonSentence
from appliance.text.lemmas import Word, find_words

MOST_WORDS = 4
_NAMING = re.compile(r"\b(?:called|termed|known as|referred to as|defined as) (?:an? |the )?[\"“]?$", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:^|, )(?:an? |the )?$", re.IGNORECASE)
_DEFINING = re.compile(r"(?: \([^()]{1,30}\))?,? (?:(?:which )?(?:is|are) (?:an?|the|defined)|refers? to|means) ")
_GLOSS = re.compile(r", (?:or|which|an?|the|in which)\b|—| \(")


class WordClass(IntEnum):
    OTHER = 0
    MODIFIER = 1
    NOUN = 2


@dataclass(frozen=True)
class Mention:
    text: str
    lemmas: tuple[str, ...]
    paragraph: int  # 0 in a heading
    is_whole: bool  # and not the tail of a longer phrase
    is_defined: bool
    is_glossed: bool  # an aside follows it
    opens_sentence: bool
    ends_clause: bool
    termness: float  # the log odds that a term is being introduced here


def find_mentions(sentence: LessonSentence, pack: Pack) -> Iterator[Mention]:
    """Each noun phrase and each of its tails: `molten volcanic rock`, `volcanic rock`, `rock`."""
    words = find_words(sentence.text)
    classes, odds = pack.tag(sentence.encoded.states_at([word.start for word in words]))
    termness = dict(zip(words, odds, strict=True))
    for phrase in _noun_phrases(sentence.text, words, classes):
        start, end = phrase[0].start, phrase[-1].end
        nearby = max(start - 30, 0)
        is_defined = bool(
            _NAMING.search(sentence.text, nearby, start)
            or (_SUBJECT.search(sentence.text, nearby, start) and _DEFINING.match(sentence.text, end))
        )
        for first in range(max(len(phrase) - MOST_WORDS, 0), len(phrase)):
            tail = phrase[first:]
            text = sentence.text[tail[0].start : end].removesuffix("'s").removesuffix("’s")
            if len(text) > 2 and not (first and sentence.text[tail[0].start - 1] == "-"):
                yield Mention(
                    text=" ".join(text.split()),
                    lemmas=tuple(word.lemma for word in tail),
                    paragraph=sentence.paragraph,
                    is_whole=not first,
                    is_defined=is_defined and not first,
                    is_glossed=bool(_GLOSS.match(sentence.text, end)),
                    opens_sentence=tail[0] is words[0],
                    ends_clause=sentence.text[end : end + 1] in ".,",
                    termness=sum(termness[word] for word in tail) / len(tail),
                )


def _noun_phrases(text: str, words: Sequence[Word], classes: Sequence[int]) -> Iterator[list[Word]]:
    """Unbroken runs of modifiers and nouns, up to their last noun."""
    run: list[Word] = []
    kept = 0
    for word, word_class in zip(words, classes, strict=True):
        gap = text[run[-1].end : word.start] if run else " "
        hyphenated = gap == "-" or text.startswith("-", word.end)
        belongs = hyphenated or (word_class != WordClass.OTHER and not word.is_stop and not word.form[0].isdigit())
        if not belongs or not (gap.isspace() or gap == "-"):
            if kept:
                yield run[:kept]
            run, kept = [], 0
        if belongs:
            run.append(word)
            if word_class == WordClass.NOUN and not word.is_stop and not text.startswith("-", word.end):
                kept = len(run)
    if kept:
        yield run[:kept]
