"""Each sentence of an essay, with its role."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec.structs import replace

from appliance.essay import cues
from appliance.essay.front_matter import Roles
from appliance.essay.quoted_question import Asked
from appliance.essay.result import Role, Sentence
from appliance.essay.structure import block_roles
from appliance.text.document import Block, Document
from appliance.text.sentences import find_sentences
from appliance.text.words import WORD

_UNSPLIT = (Role.TITLE, Role.HEADING, Role.CONTENTS, Role.BIBLIOGRAPHY, Role.WORD_COUNT)
_OPENING_SHARE = 0.35  # the most of an essay that an unheaded introduction or conclusion takes
_TOP = 12  # blocks
_HOOK = 100  # characters


def find_roles(document: Document, question: str = "") -> tuple[Sentence, ...]:
    """The sentences of `document.text`, in order."""
    blocks = document.blocks
    asked = Asked(question)
    roles = block_roles(blocks)
    for index, block in enumerate(blocks):
        is_top = None not in roles[:index] if index < _TOP else False
        if roles[index] in (None, Role.TITLE, Role.PREFACE, Role.INTRODUCTION) and asked.is_quoted(block.text, is_top):
            roles[index] = Role.QUESTION
        elif roles[index] is Role.QUESTION and asked.is_answered_in(block.text):
            roles[index] = None
    own = [index for index, role in enumerate(roles) if role is None or role.is_own]
    _mark_argument(blocks, roles, own)
    numbers = list(accumulate(int(not block.heading_level) for block in blocks))
    offsets = accumulate((len(block.text) + 2 for block in blocks), initial=0)
    sentences = [
        Sentence(offset + start, offset + end, role, 0 if block.heading_level else numbers[index])
        for index, (block, offset) in enumerate(zip(blocks, offsets, strict=False))
        for start, end, role in _split(block.text, roles[index] or Role.DISCUSSION, asked)
    ]
    return tuple(_divide_lone_paragraph(sentences, document.text) if len(own) == 1 else sentences)


def _split(text: str, role: Role, asked: Asked) -> Iterator[tuple[int, int, Role]]:
    if role in _UNSPLIT:
        if WORD.search(text):
            yield 0, len(text), role
        return
    spans = find_sentences(text)
    quoted = asked.quoted_among([text[start:end] for start, end in spans]) if role.is_own else set()
    for position, (start, end) in enumerate(spans):
        if cues.WORD_COUNT.fullmatch(text[start:end]):
            yield start, end, Role.WORD_COUNT
        else:
            yield start, end, Role.QUESTION if position in quoted else role


def _mark_argument(blocks: Sequence[Block], roles: Roles, own: list[int]) -> None:
    """Find the introduction and the conclusion where no heading names them."""
    if len(own) < 2:
        return
    allowance = _OPENING_SHARE * sum(len(blocks[index].text) for index in own)

    def within_allowance(order: list[int]) -> list[int]:
        lengths = accumulate(len(blocks[index].text) for index in order)
        return [index for index, length in zip(order, lengths, strict=True) if length <= allowance] or order[:1]

    if Role.INTRODUCTION not in roles:
        for index in _introduction(blocks, roles, within_allowance(own)):
            roles[index] = roles[index] or Role.INTRODUCTION
    if Role.CONCLUSION not in roles:
        for index in _conclusion(blocks, roles, within_allowance(own[::-1]), len(own)):
            roles[index] = roles[index] or Role.CONCLUSION


def _introduction(blocks: Sequence[Block], roles: Roles, first: list[int]) -> list[int]:
    for count, index in enumerate(first, 1):
        if roles[index + 1 : index + 2] == [Role.HEADING] or cues.SIGNPOST.search(blocks[index].text):
            return first[:count]
    return first[: 2 if _is_hook(blocks[first[0]].text) else 1]


def _conclusion(blocks: Sequence[Block], roles: Roles, last: list[int], paragraphs: int) -> list[int]:
    """`last` runs backwards from the end."""
    for count, index in enumerate(last, 1):
        if cues.SUMMING_UP.match(blocks[index].text):
            return last[:count]
        if roles[index - 1] is Role.HEADING:
            break
    if paragraphs < 3 or cues.FURTHER_POINT.match(blocks[last[0]].text):  # a draft that has no ending yet
        return []
    return last[: 2 if _is_hook(blocks[last[0]].text) and roles[last[0] - 1] is None else 1]


def _is_hook(paragraph: str) -> bool:
    """One short sentence, which opens or closes for its neighbour."""
    return len(paragraph) < _HOOK and len(find_sentences(paragraph)) == 1


def _divide_lone_paragraph(sentences: list[Sentence], text: str) -> list[Sentence]:
    own = [position for position, sentence in enumerate(sentences) if sentence.role is Role.DISCUSSION]
    if len(own) < 4:
        return sentences
    endings = (
        at for at in own[len(own) // 2 :] if cues.SUMMING_UP.match(text[sentences[at].start : sentences[at].end])
    )
    ending = next(endings, own[-1])
    changes = {own[0]: Role.INTRODUCTION} | {position: Role.CONCLUSION for position in own if position >= ending}
    return [replace(sentence, role=changes.get(at, sentence.role)) for at, sentence in enumerate(sentences)]
