"""Ways to cut, pad and garble a summary."""

import random
from collections.abc import Callable

from appliance.text.passage import Passage
from appliance.text.words import count_words


def excerpt(text: str, chance: random.Random, most: int = 6) -> str:
    sentences = Passage.of(text).sentence_texts
    length = min(chance.randint(2, most), len(sentences))
    start = chance.randint(0, len(sentences) - length)
    return " ".join(sentences[start : start + length])


def pad(text: str, padding: str, chance: random.Random) -> str:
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
    """Exactly, or with a few words left out each time."""
    words = " ".join(Passage.of(text).sentence_texts[: chance.randint(1, 3)]).split()
    kept = chance.choice((1, 1, 0.9))
    again = (word for word in words * chance.randint(1, 5) if word.endswith(".") or chance.random() < kept)
    return " ".join([*words, *again])


GARBLERS: tuple[Callable[[str, random.Random], str], ...] = (_shuffle, _list_words, _repeat)
