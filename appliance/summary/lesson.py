"""A lesson as the scorer needs it: analysed once, then held for every summary of it."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder, unit
from appliance.inference.session import Array
from appliance.summary.assessment import KeyPhrase
from appliance.summary.scoring.divergence import WordDistribution
from appliance.summary.scoring.topic import Topic
from appliance.text.copying import WordRuns
from appliance.text.document import Document
from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.spelling import Speller

SHORTEST_PARAGRAPH = 25  # words: nobody need summarise a caption


class Lesson:
    """`key_phrases` and `vectors` are all that the network adds, so a store can keep them and build this again."""

    def __init__(self, document: Document, key_phrases: Iterable[KeyPhrase], vectors: bytes) -> None:
        self.document = document
        self.key_phrases = tuple(key_phrases)
        self.vectors = vectors
        sentences = np.load(io.BytesIO(vectors), allow_pickle=False)
        self.sentence_paragraphs = sentences["paragraph"]
        self.sentence_vectors = sentences["vector"].astype(np.float32)
        self.centre = unit(self.sentence_vectors.mean(axis=0))
        words = find_words(document.text)
        self.lemmas = Counter(word.lemma for word in words)
        self.topic = Topic(self.sentence_vectors, words)
        self.runs = WordRuns(words)
        self.speller = Speller.of_lesson(words)
        self.full_paragraphs = [
            number for number, text in enumerate(document.paragraphs, 1) if len(text.split()) >= SHORTEST_PARAGRAPH
        ]
        self.distribution = WordDistribution(words)
        self._terms: dict[int, set[str]] = {}

    def terms_of(self, paragraph: int) -> set[str]:
        if paragraph not in self._terms:
            words = find_words(self.document.paragraphs[paragraph - 1])
            self._terms[paragraph] = {word.lemma for word in words if not word.is_stop}
        return self._terms[paragraph]


@dataclass(frozen=True)
class LessonSentence:
    text: str
    paragraph: int  # from 1; 0 in a heading
    encoded: EncodedSentence


def read_sentences(document: Document, encoder: Encoder) -> Iterator[LessonSentence]:
    """Every sentence through the encoder, a few at a time, so that memory stays flat."""
    blocks = [*((0, heading) for heading in document.headings), *enumerate(document.paragraphs, 1)]
    placed = [(text, number) for number, block in blocks for text in Passage.of(block).sentence_texts]
    for (text, number), encoded in zip(placed, encoder.encode([text for text, _ in placed]), strict=True):
        yield LessonSentence(text, number, encoded)


def embed_lesson(document: Document, encoder: Encoder) -> Lesson:
    """A lesson without key phrases, which is all that the scorer's inputs need."""
    placed = [(sentence.paragraph, sentence.encoded.vector) for sentence in read_sentences(document, encoder)]
    return Lesson(document, (), pack_vectors(placed))


def pack_vectors(placed: list[tuple[int, Array]]) -> bytes:
    """Each sentence's paragraph and vector, as a NumPy file."""
    file = io.BytesIO()
    np.save(file, np.array(placed, dtype=[("paragraph", "<i4"), ("vector", "<f2", placed[0][1].shape)]))
    return file.getvalue()
