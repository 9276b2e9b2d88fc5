"""What the gate learns from: genuine summaries, and the same ones spoiled."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from appliance.text.document import Document
from appliance.text.passage import Passage
from appliance.text.words import count_words
from exporter.corpus import Corpus

EXCERPTS = 8  # of each author's summary: there are few of them, and they are the only ones of long lessons


@dataclass(frozen=True)
class Pair:
    lesson: Document
    text: str
    sources: frozenset[str]  # the marked sources that went into it, so that a fold can leave them out
    on_topic: bool = True
    coherent: bool = True


def gate_pairs(corpus: Corpus, students: Sequence[Pair], count: int, seed: int) -> Iterator[Pair]:
    """Pairs to go with the genuine ones of `students`. Each way of spoiling gives `count` pairs."""
    chance = random.Random(seed)
    sections = [section.document for section in corpus.sections]
    authors = [
        Pair(section.document, text, frozenset())
        for section in corpus.sections
        for text in (section.summary, *(_excerpt(section.summary, chance) for _ in range(EXCERPTS)))
    ]
    yield from authors

    # A summary of one part of a long lesson is still about that lesson.
    longer = {
        lesson.name: [Document(lesson.name, lesson.blocks + chance.choice(sections).blocks) for _ in range(5)]
        for lesson in corpus.sources.values()
    }
    for pair in chance.choices(students, k=count // 2):
        yield replace(pair, lesson=chance.choice(longer[pair.lesson.name]))

    def any_pair() -> Pair:
        return chance.choice(students if chance.random() < 0.6 else authors)

    def unrelated(pair: Pair) -> Pair:
        while (other := any_pair()).lesson is pair.lesson:
            pass
        return other

    for _ in range(count):
        pair = any_pair()
        other = unrelated(pair)
        sources = pair.sources | other.sources
        yield Pair(other.lesson, pair.text, sources, on_topic=False)
        yield Pair(pair.lesson, _pad(pair.text, other.text, chance), sources, on_topic=False)
        pair = chance.choice(authors)
        yield replace(pair, lesson=_other_section(sections, pair.lesson, chance, next_door=1 / 3), on_topic=False)
        for spoil in _GARBLERS:
            pair = any_pair()
            yield replace(pair, text=spoil(pair.text, chance), coherent=False)
    # The hardest kind gets more.
    for pair in chance.choices(authors, k=count):
        yield replace(pair, lesson=_other_section(sections, pair.lesson, chance, next_door=1), on_topic=False)


def _other_section(sections: Sequence[Document], own: Document, chance: random.Random, next_door: float) -> Document:
    """From the same book, and that share of the time from next door."""
    place = next(place for place, section in enumerate(sections) if section is own)
    step = chance.choice((-1, 1)) if chance.random() < next_door else chance.randrange(1, len(sections))
    return sections[(place + step) % len(sections)]


def _excerpt(text: str, chance: random.Random) -> str:
    sentences = Passage.of(text).sentence_texts
    length = min(chance.randint(2, 6), len(sentences))
    start = chance.randint(0, len(sentences) - length)
    return " ".join(sentences[start : start + length])


def _pad(text: str, padding: str, chance: random.Random) -> str:
    """One true sentence, and at least twice as much that is not."""
    true = min(chance.choices(Passage.of(text).sentence_texts, k=2), key=len)
    if count_words(padding) < 2 * count_words(true):
        return padding
    return f"{true} {padding}" if chance.random() < 0.7 else f"{padding} {true}"


def _shuffle(text: str, chance: random.Random) -> str:
    """Over the whole text, or within each sentence."""
    parts = [text] if chance.random() < 0.6 else Passage.of(text).sentence_texts
    shuffled = [" ".join(chance.sample(part.split(), len(part.split()))) for part in parts]
    if chance.random() < 0.5:
        return " ".join(shuffled)
    return " ".join(part.replace(".", "").capitalize() + "." for part in shuffled)


def _list_words(text: str, chance: random.Random) -> str:
    words = [word.form for word in Passage.of(text).content_words] or text.split()
    return chance.choice((" ", " ", ", ", ", ", ". ", " and ")).join(
        dict.fromkeys(words) if chance.random() < 0.5 else words
    )


def _repeat(text: str, chance: random.Random) -> str:
    return " ".join(Passage.of(text).sentence_texts[: chance.randint(1, 3)] * chance.randint(2, 6))


_GARBLERS: tuple[Callable[[str, random.Random], str], ...] = (_shuffle, _list_words, _repeat)
