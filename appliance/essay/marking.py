"""An essay cut into blocks, sentences and key words, for a page or a screen to highlight."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from appliance.essay.result import Essay, Role, Span


class Marked(NamedTuple):
    role: Role
    paragraph: int
    is_key: bool
    parts: list[str]  # plain text and marked words, in turn


def marked_sentences(essay: Essay, spans: Iterable[Span]) -> Iterator[Marked]:
    waiting = sorted(spans, reverse=True)
    for position, sentence in enumerate(essay.sentences):
        parts, cursor = [], sentence.start
        while waiting and waiting[-1][0] < sentence.end:
            start, end = waiting.pop()
            if start >= cursor:
                parts += [essay.text[cursor:start], essay.text[start:end]]
                cursor = end
        parts.append(essay.text[cursor : sentence.end])
        yield Marked(sentence.role, sentence.paragraph, position in essay.key_sentences, parts)


def marked_blocks(essay: Essay) -> list[list[Marked]]:
    """Each heading or paragraph, with its key words marked."""
    blocks: list[list[Marked]] = []
    end = 0
    spans = (span for term in essay.key_lemmas for span in term.spans)
    for sentence, marked in zip(essay.sentences, marked_sentences(essay, spans), strict=True):
        if not blocks or "\n" in essay.text[end : sentence.start]:
            blocks.append([])
        blocks[-1].append(marked)
        end = sentence.end
    return blocks
