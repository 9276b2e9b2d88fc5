"""Giving a book's study aids to its lessons, when one summary or glossary covers several."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from appliance.text.blocks import STUDY_AIDS, Block, Part
from appliance.text.document import Document
from appliance.text.lemmas import Word
from appliance.text.passage import Passage
from appliance.text.study_aids import Term, questions_in

_KINDS = {part: part for part in STUDY_AIDS} | {Part.OPTIONS: Part.QUESTIONS, Part.ANSWERS: Part.QUESTIONS}
_OWN_LESSON = 1.2  # the advantage of the lesson that an aid stands in


class _Run(NamedTuple):
    kind: Part
    blocks: list[Block]
    section: int  # the place of the heading that it stands under
    place: int


def share_aids(document: Document, starts: Sequence[int], words: Sequence[Sequence[Word]]) -> list[list[Block]]:
    """For the lessons that start at those places in `all_blocks`, and that have those words."""
    lemmas = [{word.lemma for word in lesson} for lesson in words]
    counts = Counter(lemma for lesson in lemmas for lemma in lesson)
    shared: list[list[Block]] = [[] for _ in starts]
    runs = [run for run in _runs(document) if run.kind is not Part.GLOSSARY]
    for kind in (Part.OBJECTIVES, Part.SUMMARY, Part.QUESTIONS):
        own = [run for run in runs if run.kind is kind]
        holders = [-1, *(bisect_right(starts, run.place) - 1 for run in own), len(starts)]
        for run, before, holder, after in zip(own, holders, holders[1:], holders[2:], strict=False):
            if kind is Part.OBJECTIVES:
                last = bisect_right(starts, _end_of(document.all_blocks, run.section) - 1)
                covered = range(holder, max(holder + 1, min(after, last)))
            else:
                covered = range(min(holder, max(before + 1, bisect_right(starts, run.section) - 1)), holder + 1)
            for text, blocks in _items(run, divide=len(covered) > 1):
                used = {word.lemma for word in Passage.of(text).content_words} if len(covered) > 1 else set()
                fits = {
                    at: math.fsum(math.log(1 + len(starts) / counts[x]) for x in used & lemmas[at]) for at in covered
                }
                fits[holder] = fits[holder] * _OWN_LESSON + 0.01
                shared[max(fits, key=fits.__getitem__)] += blocks
    terms = {term: _lemmas_of(term) for term in document.glossary}
    for aids, lesson in zip(shared, lemmas, strict=True):
        aids += (
            block for term, needed in terms.items() if len(starts) == 1 or needed <= lesson for block in term.blocks
        )
    return shared


def _lemmas_of(term: Term) -> set[str]:
    """Without an abbreviation in brackets."""
    return {word.lemma for word in Passage.of(term.word.partition(" (")[0]).words}


def _runs(document: Document) -> Iterator[_Run]:
    above: list[tuple[int, int]] = []  # the level and place of each heading that is still open
    in_use = (
        placed for placed in enumerate(document.all_blocks) if placed[1].part in _KINDS or placed[1].part is Part.TEXT
    )
    for kind, group in groupby(in_use, key=lambda placed: _KINDS.get(placed[1].part)):
        run = list(group)
        if kind:
            level = run[0][1].heading_level or 99
            section = next((at for rank, at in reversed(above) if rank < level), 0)
            yield _Run(kind, [block for _, block in run if not block.heading_level], section, run[0][0])
        for at, block in () if kind else run:
            if block.heading_level and block.text != document.title:
                above = [*(heading for heading in above if heading[0] < block.heading_level), (block.heading_level, at)]


def _end_of(blocks: Sequence[Block], start: int) -> int:
    level = blocks[start].heading_level if start else 0
    ends = (at for at in range(start + 1, len(blocks)) if 0 < blocks[at].heading_level <= level)
    return next(ends, len(blocks))


def _items(run: _Run, *, divide: bool) -> Iterator[tuple[str, tuple[Block, ...]]]:
    """What can go to a lesson by itself: its words, and its blocks."""
    if run.kind is Part.QUESTIONS:
        yield from ((f"{question.text} {question.answer}", question.blocks) for question in questions_in(run.blocks))
        return
    for block in run.blocks:
        for text in Passage.of(block.text).sentence_texts if divide and run.kind is Part.SUMMARY else [block.text]:
            yield text, (Block(text, part=run.kind),)
