"""Which ideas of the question or the lesson an essay takes up."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path

import snowballstemmer  # type: ignore[import-untyped]

from appliance.essay.graph import content_words, keyword_graph, lemmas_of
from appliance.essay.keywords import occurrences, to_term
from appliance.essay.ranking import rank
from appliance.essay.result import Idea, Ranking
from appliance.text.document import Document
from appliance.text.sentences import find_sentences

_MOST_IDEAS = 15
# What a question asks the student to do, as against what it is about.
_INSTRUCTIONS = frozenset(Path(__file__).with_name("instruction_words.txt").read_text(encoding="utf-8").split())


def question_ideas(question: str, used: Collection[str]) -> tuple[Idea, ...]:
    return _ideas(_topics(tuple(line for line in question.splitlines() if line.strip()), "", _INSTRUCTIONS), used)


def lesson_ideas(lesson: Document, used: Collection[str]) -> tuple[Idea, ...]:
    return _ideas(_topics(lesson.paragraphs, "".join(lesson.headings[:1]), frozenset()), used)


def _ideas(topics: dict[str, tuple[str, int]], used: Collection[str]) -> tuple[Idea, ...]:
    return tuple(Idea(*first_use, covered=_is_used(lemma, used)) for lemma, first_use in topics.items())


@lru_cache(maxsize=16)  # a whole class writes on one lesson
def _topics(paragraphs: tuple[str, ...], title: str, ignored: frozenset[str]) -> dict[str, tuple[str, int]]:
    """The most central lemmas, each with its usual spelling and its first paragraph."""
    whole, offset = "\n".join(paragraphs), 0
    first_paragraphs: dict[str, int] = {}
    sentences = []
    for number, text in enumerate(paragraphs, 1):
        for start, end in find_sentences(text):
            words = content_words(whole, offset + start, offset + end)
            sentences.append([word for word in words if word.lemma not in ignored])
            for word in sentences[-1]:
                first_paragraphs.setdefault(word.lemma, number)
        offset += len(text) + 1
    scores = rank(keyword_graph(lemmas_of(sentences)), Ranking.FOCUS, {word.lemma for word in content_words(title)})
    uses = occurrences(sentences)
    terms = (to_term(whole, uses[lemma], scores[lemma]) for lemma in islice(scores, _MOST_IDEAS))
    return {term.lemma: (term.word, first_paragraphs[term.lemma]) for term in terms}


def _is_used(lemma: str, used: Iterable[str]) -> bool:
    """By stem, so that `pollute` takes up `pollution`, and `particle` does not take up `art`."""
    stem = snowballstemmer.stemmer("english").stemWord
    wanted = stem(lemma)
    return any(other[:3] == lemma[:3] and stem(other) == wanted for other in used)
