"""Unmarked pairs for the large model to score: passages of a textbook, with summaries of every quality put together."""

import random
from collections.abc import Iterator, Sequence

from appliance.text.document import Block, Document
from appliance.text.passage import Passage
from exporter.data.corpus import Section
from exporter.data.pairs import Pair
from exporter.data.rewriting import in_plain_english

PASSAGE_WORDS = 500  # about as long as the marked sources
_ABOUT_THE_PASSAGE = 0.6  # the share of an author's sentence's terms that the passage has


def generate_pairs(sections: Sequence[Section], count: int, seed: int) -> Iterator[Pair]:
    """Each summary mixes the author's own sentences with the passage's, copied or cut down."""
    chance = random.Random(seed)
    passages = [(section, _passage(section.document, chance)) for section in sections for _ in range(3)]
    for section, passage in chance.choices(passages, k=count):
        given = Passage.of(passage.text)
        lemmas = {word.lemma for word in given.content_words}
        own = [
            text for text in Passage.of(section.summary).sentence_texts if _share(text, lemmas) >= _ABOUT_THE_PASSAGE
        ]
        length, honesty = chance.randint(1, 8), chance.random()
        sentences = chance.sample(own, min(round(length * honesty), len(own)))
        for text in chance.sample(given.sentence_texts, min(length - len(sentences), len(given.sentences))):
            sentences.append(_cut_down(text, chance) if chance.random() < honesty else text)
        yield Pair(passage, " ".join(chance.sample(sentences, len(sentences))))


def _passage(document: Document, chance: random.Random) -> Document:
    paragraphs = document.paragraphs
    blocks: list[Block] = []
    for text in paragraphs[chance.randrange(max(len(paragraphs) - 5, 1)) :]:
        if sum(len(block.text.split()) for block in blocks) < PASSAGE_WORDS:
            blocks.append(Block(text))
    return Document(document.name, tuple(blocks))


def _share(text: str, lemmas: set[str]) -> float:
    terms = Passage.of(text).content_words
    return sum(word.lemma in lemmas for word in terms) / max(len(terms), 1)


def _cut_down(text: str, chance: random.Random) -> str:
    clause = max(text.split(", "), key=len).rstrip(".")
    return chance.choice(("", "Also ", "It says that ", "So ")) + in_plain_english(clause, chance) + "."
