"""A lesson as the scorer needs it: analysed once, then held for every summary of it."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder, unit
from appliance.inference.session import Array
from appliance.summary.assessment import KeyPhrase, MainIdea
from appliance.summary.evidence import Evidence, Quotation
from appliance.summary.ideas.ranking import rank_sentences
from appliance.summary.scoring.divergence import WordDistribution
from appliance.summary.scoring.topic import Topic
from appliance.text.copying import WordRuns
from appliance.text.document import Document
from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.sentences import Span, split_long
from appliance.text.spelling import Speller

SHORTEST_PARAGRAPH = 25  # words: nobody need summarise a caption
LONGEST_SENTENCE = 120  # words; a longer one is a text without stops, and is read in parts
MOST_SENTENCES = 7_000  # about what the longest lesson has in prose; past it, the shortest get no vector
_NARRATION = frozenset(("i", "he", "him", "his", "she", "her", "said", "was", "had"))
STORY_SHARE = 0.045  # of such words, which tells the training tales from the textbooks


class Lesson:
    """`key_phrases`, `vectors` and `ideas` are all that the networks add, so a store can build this again from them."""

    def __init__(
        self, document: Document, key_phrases: Iterable[KeyPhrase], vectors: bytes, ideas: Iterable[MainIdea]
    ) -> None:
        self.document = document
        self.key_phrases = tuple(key_phrases)
        self.vectors = vectors
        self.ideas = tuple(ideas)
        self.has_teachers_ideas = False
        sentences = np.load(io.BytesIO(vectors), allow_pickle=False)
        self.sentence_paragraphs = sentences["paragraph"]
        self.sentence_vectors = sentences["vector"].astype(np.float32)
        self._spans = sentences[["start", "end"]].tolist()
        self.heading_vectors = self.sentence_vectors[self.sentence_paragraphs == 0]
        self.centre = unit(self.sentence_vectors.mean(axis=0))
        words = find_words(document.text)
        self.lemmas = Counter(word.lemma for word in words)
        self.topic = Topic(self.sentence_vectors, words)
        self.runs = WordRuns(words)
        self.speller = Speller.of_lesson(words)
        self.full_paragraphs = [
            number for number, text in document.prose.items() if len(text.split()) >= SHORTEST_PARAGRAPH
        ]
        self.is_story = sum(word.form in _NARRATION for word in words) > STORY_SHARE * len(words)
        self.distribution = WordDistribution(words)
        self._terms: dict[int, set[str]] = {}

    @cached_property
    def evidence(self) -> Evidence:
        paragraphs = self.document.paragraphs
        numbers = self.sentence_paragraphs.tolist()
        sentences = [
            Quotation(paragraphs[number - 1][start:end], number)
            for number, (start, end) in zip(numbers, self._spans, strict=True)
            if number
        ]
        return Evidence(sentences, self.sentence_vectors[numbers.count(0) :])

    @cached_property
    def importance(self) -> Array:
        """For each sentence of the evidence."""
        return rank_sentences(self.evidence, self.heading_vectors, is_story=self.is_story)

    def terms_of(self, paragraph: int) -> set[str]:
        if paragraph not in self._terms:
            words = find_words(self.document.paragraphs[paragraph - 1])
            self._terms[paragraph] = {word.lemma for word in words if not word.is_stop}
        return self._terms[paragraph]


@dataclass(frozen=True)
class LessonSentence:
    text: str
    paragraph: int  # from 1; 0 in a heading
    span: Span  # in its paragraph
    encoded: EncodedSentence


def read_sentences(document: Document, encoder: Encoder) -> Iterator[LessonSentence]:
    """Every sentence through the encoder, a few at a time, so that memory stays flat."""
    blocks = [*((0, heading) for heading in document.headings), *document.prose.items()]
    placed = [
        (passage.text[slice(*span)], number, span)
        for number, block in blocks
        for passage in [Passage.of(block)]
        for sentence in passage.sentences
        for span in split_long(passage.text, sentence, LONGEST_SENTENCE)
    ]
    longest = nlargest(MOST_SENTENCES, range(len(placed)), key=lambda index: len(placed[index][0]))
    placed = [placed[index] for index in sorted(longest)]
    for place, encoded in zip(placed, encoder.encode([text for text, *_ in placed]), strict=True):
        yield LessonSentence(*place, encoded)


def embed_lesson(document: Document, encoder: Encoder) -> Lesson:
    """A lesson without key phrases or main ideas, which is all that the networks' inputs need."""
    return Lesson(document, (), pack_vectors(read_sentences(document, encoder)), ())


def pack_vectors(sentences: Iterable[LessonSentence]) -> bytes:
    """Each sentence's place and vector, as a NumPy file."""
    rows = [(one.paragraph, *one.span, one.encoded.vector.astype(np.float16)) for one in sentences]
    columns = [("paragraph", "<i4"), ("start", "<i4"), ("end", "<i4"), ("vector", "<f2", rows[0][-1].shape)]
    file = io.BytesIO()
    np.save(file, np.array(rows, dtype=columns))
    return file.getvalue()
