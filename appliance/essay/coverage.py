"""Which parts of the question and which ideas of the lesson an essay takes up, in any words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import snowballstemmer  # type: ignore[import-untyped]

from appliance.essay.graph import content_words, lemmas_of
from appliance.essay.meaning import Vectors, embed
from appliance.essay.question_parts import STEPS, Part, find_parts, is_topic
from appliance.essay.result import Idea
from appliance.essay.textrank import textrank
from appliance.text.document import Document
from appliance.text.lemmas import Word
from appliance.text.sentences import find_sentences
from appliance.text.spelling import Speller, american

_SAME_WORD = 0.55  # cosines: "wildlife" has 0.66 with "birds", and 0.40 with "trees"
_SAME_CLAUSE = 0.6
_SAME_IDEA, _SAME_SUBJECT = 0.22, 0.37  # each passes about 95% of the ideas said in the training summaries
_MOST_IDEAS, _MOST_WORDS, _MOST_SENTENCES, _LONGEST_SENTENCE = 5, 150, 30, 400
_LEANS_BACK = re.compile(r"(this|these|that|those|it|its|they|their|he|she|but|so|then|however|for example)\b", re.I)
_embed_once = lru_cache(maxsize=32)(embed)  # a whole class has one question and one lesson
_stem = lru_cache(maxsize=20_000)(lambda lemma: snowballstemmer.stemmer("english").stemWord(american(lemma)))


class Coverage:
    """The encoder reads only what plain matching leaves open, and a bounded share of a long essay."""

    def __init__(self, sentences: Sequence[str], words: Sequence[Sequence[Word]]) -> None:
        self._sentences, self._words = sentences, words
        self._uses = Counter(word.lemma for sentence in words for word in sentence)

    def of_question(self, question: str) -> tuple[Idea, ...]:
        parts = find_parts(question)
        asked = {word.lemma: word for part in parts for word in part.topics}
        speller = Speller([word.form for word in asked.values()])
        meant = {speller.correct(word.form, {}) for sentence in self._words for word in sentence}
        initials = {lemma[:2] for lemma in asked}
        stems = {_stem(lemma) for lemma in self._uses if lemma[:2] in initials}
        used = {lemma for lemma, word in asked.items() if _stem(lemma) in stems or word.form in meant}
        used |= {lemma for lemma in asked.keys() & STEPS.keys() if any(map(STEPS[lemma].search, self._sentences))}
        # A word of the question cannot stand for another: "phones" says nothing of "computers".
        forms = {word.lemma: word.form for sentence in self._words for word in sentence}
        others = [forms[lemma] for lemma, _ in self._uses.most_common(_MOST_WORDS) if lemma not in asked]
        if others and not all(_is_met(part, used) for part in parts):
            unused = sorted(asked.keys() - used)
            cosines = embed([asked[lemma].form for lemma in unused]) @ embed(others).T
            used |= {lemma for lemma, row in zip(unused, cosines, strict=True) if row.max() >= _SAME_WORD}
        return tuple(
            Idea(
                part.name, part.paragraph, _is_met(part, used) or self._says(part), "" if part.is_item else part.clause
            )
            for part in parts
        )

    def of_lesson(self, lesson: Document) -> tuple[Idea, ...]:
        ideas = _main_ideas(lesson)
        if not ideas or not self._sentences:
            return ideas
        vectors = _embed_once(tuple(idea.text for idea in ideas))
        found = []
        for idea, vector in zip(ideas, vectors, strict=True):
            # Every sentence on the lesson's subject is near all its ideas, so nearness to the others counts against.
            others = vectors.sum(axis=0) - vector
            contrast = vector - 0.5 * others / max(float(np.linalg.norm(others)), 1.0)
            said = self._nearest(idea.text)
            is_said = ((said @ contrast >= _SAME_IDEA) & (said @ vector >= _SAME_SUBJECT)).any()
            found.append(Idea(idea.word, idea.paragraph, bool(is_said), idea.text))
        return tuple(found)

    def _says(self, part: Part) -> bool:
        if part.is_item or not self._sentences:
            return False
        return bool((self._nearest(part.clause) @ _embed_once((part.clause,))[0]).max() >= _SAME_CLAUSE)

    def _nearest(self, statement: str) -> Vectors:
        """The vectors of all the sentences or, of a long essay, of those that share the rarest words with it."""
        if len(self._sentences) <= _MOST_SENTENCES:
            return self._vectors
        wanted = {word.lemma for word in content_words(statement)}
        shared = [sum(1 / self._uses[word.lemma] for word in words if word.lemma in wanted) for words in self._words]
        chosen = np.argsort(shared, kind="stable")[-_MOST_SENTENCES // _MOST_IDEAS :]
        return embed([self._sentences[position][:_LONGEST_SENTENCE] for position in chosen])

    @cached_property
    def _vectors(self) -> Vectors:
        """A sentence that runs on is read in pieces, so that each of its ideas shows."""
        starts = ((text, start) for text in self._sentences for start in range(0, len(text), _LONGEST_SENTENCE // 2))
        pieces = [text[start : start + _LONGEST_SENTENCE] for text, start in starts]
        return embed(pieces[: 2 * _MOST_SENTENCES])


def _is_met(part: Part, used: set[str]) -> bool:
    lemmas = {word.lemma for word in part.topics}
    return 2 * len(lemmas & used) >= min(len(lemmas), 4)


@lru_cache(maxsize=16)  # a whole class writes on one lesson
def _main_ideas(lesson: Document) -> tuple[Idea, ...]:
    """Its most central sentences that can stand alone, one from a paragraph, each named by a word of its own."""
    sentences = [(text[start:end], at) for at, text in lesson.prose.items() for start, end in find_sentences(text)]
    found = [(text, at, words) for text, at in sentences if (words := list(filter(is_topic, content_words(text))))]
    if not found:
        return ()
    scores = textrank(lemmas_of(words for _, _, words in found))
    uses = Counter(word.lemma for _, _, words in found for word in words)

    def merit(position: int) -> tuple[bool, float]:
        text = found[position][0]
        stands_alone = 30 < len(text) < 220 and not text.endswith("?") and not _LEANS_BACK.match(text)
        return stands_alone, round(float(scores[position]), 9)

    ideas: dict[int, Idea] = {}
    for text, paragraph, words in (found[at] for at in sorted(range(len(found)), key=merit, reverse=True)):
        if paragraph not in ideas and len(ideas) < _MOST_IDEAS:
            taken = {idea.word.lower() for idea in ideas.values()}
            word = max(words, key=lambda word: (word.form not in taken, uses[word.lemma]))
            ideas[paragraph] = Idea(text[word.start : word.end], paragraph, False, text)
    return tuple(ideas[paragraph] for paragraph in sorted(ideas))
