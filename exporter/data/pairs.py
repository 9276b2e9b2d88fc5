"""What the relevance check learns from: genuine summaries with their lessons, with the wrong ones, and spoiled."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from appliance.text.document import Block, Document
from appliance.text.passage import Passage
from exporter.data.corpus import Section
from exporter.data.spoiling import GARBLERS, excerpt, pad

MOST_CHAPTERS = 20  # of one book
NEARBY = 5  # sections on either side, which have much the same subject
LITERATURE_WEIGHT = 6.0  # a fair retelling of a story is as far from it as another section's is from a textbook's


@dataclass(frozen=True)
class Pair:
    lesson: Document
    text: str
    sources: frozenset[str] = frozenset()  # the marked sources that went into it, so that a fold can leave them out
    on_topic: bool = True
    coherent: bool = True
    weight: float = 1.0


def relevance_pairs(
    students: Sequence[Pair], books: Sequence[Sequence[Section]], count: int, seed: int
) -> Iterator[Pair]:
    """Pairs to go with the genuine ones of `students`. Each way of spoiling those gives `count` pairs."""
    chance = random.Random(seed)
    written: list[Pair] = []
    for book in books:
        for pair in chain(_neighbours(book, chance), _long_lessons(book, chance), _short_lessons(book, chance)):
            if pair.on_topic:
                written.append(pair)
            yield replace(pair, weight=LITERATURE_WEIGHT) if pair.on_topic and book[0].is_literature else pair

    # A summary of one part of a long lesson is still about that lesson.
    sections = [section.document for book in books for section in book]
    longer = {
        lesson: [_joined([lesson, chance.choice(sections)]) for _ in range(5)]
        for lesson in dict.fromkeys(pair.lesson for pair in students)
    }
    for pair in chance.choices(students, k=count // 2):
        yield Pair(chance.choice(longer[pair.lesson]), pair.text, pair.sources)

    def any_pair() -> Pair:
        return chance.choice(students if chance.random() < 0.5 else written)

    for _ in range(count):
        pair = any_pair()
        while not set((other := any_pair()).lesson.blocks).isdisjoint(pair.lesson.blocks):
            pass
        sources = pair.sources | other.sources
        yield Pair(other.lesson, pair.text, sources, on_topic=False)
        yield Pair(pair.lesson, pad(pair.text, other.text, chance), sources, on_topic=False)
        for spoil in GARBLERS:
            pair = any_pair()
            yield Pair(pair.lesson, spoil(pair.text, chance), pair.sources, coherent=False)


def _neighbours(book: Sequence[Section], chance: random.Random) -> Iterator[Pair]:
    """Each summary, whole or in part, with its own section and with those around it."""
    for place, section in enumerate(book):
        nearby = [*book[max(place - NEARBY, 0) : place], *book[place + 1 : place + NEARBY + 1]]
        next_door = [book[at] for at in (place - 1, place + 1) if 0 <= at < len(book)]
        excerpts = (excerpt(chance.choice(section.summaries), chance) for _ in range(4))
        for text in (*section.summaries, *excerpts):
            yield Pair(section.document, text)
            for other in (chance.choice(next_door), chance.choice(nearby)):
                yield Pair(other.document, text, on_topic=False)
            if chance.random() < 0.6:
                padding = chance.choice(chance.choice(nearby).summaries)
                yield Pair(section.document, pad(text, padding, chance), on_topic=False)


def _long_lessons(book: Sequence[Section], chance: random.Random) -> Iterator[Pair]:
    """Several sections as one lesson, which has nearly every word of its subject."""
    chapters = [book[at : at + size] for size in (2, 3) for at in range(0, len(book), size)]
    for parts in (*chapters[:MOST_CHAPTERS], book[:12]):
        lesson = _joined([section.document for section in parts])
        others = [section for section in book if section not in parts]
        for _ in range(10):
            yield Pair(lesson, own := _of_several(parts, chance))
            if others:
                yield Pair(lesson, wrong := _of_several(others, chance), on_topic=False)
                yield Pair(lesson, pad(own, wrong, chance), on_topic=False)


def _short_lessons(book: Sequence[Section], chance: random.Random) -> Iterator[Pair]:
    for section in book:
        for sentences in (chance.randint(6, 18), chance.randint(18, 32)) if section.attempts else ():
            lesson = _abridged(section, sentences)
            yield from (Pair(lesson, text) for text in section.summaries[:4])
            wrong = [text for other in book if other is not section for text in other.summaries]
            yield from (Pair(lesson, text, on_topic=False) for text in chance.sample(wrong, 8))


def _abridged(section: Section, count: int) -> Document:
    """The sentences that its summaries draw on most."""
    used = Counter(word.lemma for text in section.summaries for word in Passage.of(text).content_words)
    sentences = [text for paragraph in section.document.paragraphs for text in Passage.of(paragraph).sentence_texts]

    def drawn_on(text: str) -> float:
        terms = Passage.of(text).content_words
        return sum(min(used[word.lemma], 2) for word in terms) / (len(terms) + 3)

    kept = set(sorted(sentences, key=drawn_on)[-count:])
    return Document(section.document.name, tuple(Block(text) for text in sentences if text in kept))


def _of_several(sections: Sequence[Section], chance: random.Random) -> str:
    """A summary of one of them, or one that touches on up to three. Half are in the author's voice."""
    voice = chance.choice((0, chance.randrange(len(sections[0].summaries))))
    chosen = chance.sample(sections, min(len(sections), chance.choice((1, 3, 3))))
    if len(chosen) == 1:
        return chosen[0].summaries[voice]
    return " ".join(excerpt(section.summaries[voice], chance, most=3) for section in chosen)


def _joined(documents: Sequence[Document]) -> Document:
    return Document(documents[0].name, tuple(block for document in documents for block in document.blocks))
