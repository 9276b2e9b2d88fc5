"""Where a book is cut into lessons, and what each is called."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from appliance.classroom.lessons.natural_breaks import find_breaks
from appliance.classroom.names import MAX_NAME
from appliance.readers.documents.labels import VOLUMES, is_chapter, label_of, without_labels
from appliance.text.blocks import SHOWN
from appliance.text.document import Document, Part
from appliance.text.words import count_words

# In words.
SHORTEST_LESSON = 100  # twice the shortest summary
SHORT_OPENING = 250  # of a chapter that is cut: it leads into the first lesson
SHORT_SUBSECTION = 400
ONE_SITTING = 2_000
OVERLONG = 3_000  # a chapter a little longer than a sitting is better left whole


class Span(NamedTuple):
    """A stretch of `Document.all_blocks`."""

    start: int
    stop: int
    headings: tuple[str, ...] = ()  # its own last, after those that it stands under
    share: str = ""  # `part 1 of 2`, if no heading divides it from its neighbours


class Cutter:
    def __init__(self, document: Document, title: str) -> None:
        self._blocks, self._title = document.all_blocks, title
        lengths = (count_words(b.text) if b.part in SHOWN and not b.heading_level else 0 for b in self._blocks)
        self._words = [0, *accumulate(lengths)]
        self._headings = [
            at for at, block in enumerate(self._blocks) if block.heading_level and block.part is Part.TEXT
        ]
        self._is_book = any(block.part in (Part.PREFACE, Part.LICENCE) for block in self._blocks)

    def cut(self, level: int | None) -> list[Span]:
        """At every heading down to that level; 0 cuts nowhere, and None where a teacher would."""
        whole = Span(0, len(self._blocks))
        if level is None:
            return self._join_short(self._divide(whole, 0 if self._is_book else ONE_SITTING), SHORT_OPENING)
        return self._join_short(self._at(whole, level), SHORTEST_LESSON)

    def titles(self, spans: list[Span]) -> list[str]:
        """Each names its chapter, and no two are alike."""
        if len(spans) == 1:
            sections = self._children(spans[0]._replace(headings=()))[1]
            is_headed = len(sections) == 2 and not self._length(sections[0]) and without_labels(sections[1].headings[0])
            return [sections[1].headings[0][:MAX_NAME] if is_headed else self._title]
        titles = [_title(span, self._title, _depth(span.headings)) for span in spans]
        for depth in (2, 3):
            counts = Counter(titles)
            titles = [
                _title(span, self._title, max(depth, _depth(span.headings))) if counts[title] > 1 else title
                for span, title in zip(spans, titles, strict=True)
            ]
        seen: Counter[str] = Counter()
        for index, title in enumerate(titles):
            seen[title] += 1
            titles[index] = title if seen[title] == 1 else f"{title[: MAX_NAME - 8]} ({seen[title]})"
        return titles

    def _length(self, span: Span) -> int:
        return self._words[span.stop] - self._words[span.start]

    def _inside(self, span: Span) -> list[int]:
        """The places of its headings, but for its own."""
        first = span.start + bool(span.headings and self._blocks[span.start].text == span.headings[-1])
        return self._headings[bisect_left(self._headings, first) : bisect_left(self._headings, span.stop)]

    def _children(self, span: Span) -> tuple[int, list[Span]]:
        """The level of its highest headings, and its opening lines followed by the sections under those."""
        inside = self._inside(span)
        if not inside:
            return 0, []
        top = min(self._blocks[at].heading_level for at in inside)
        starts = [at for at in inside if self._blocks[at].heading_level == top]
        sections = [
            Span(at, stop, (*span.headings, self._blocks[at].text)) for at, stop in pairwise([*starts, span.stop])
        ]
        return top, [span._replace(stop=starts[0]), *sections]

    def _at(self, span: Span, level: int) -> Iterator[Span]:
        top, children = self._children(span)
        if 0 < top <= level:
            yield from (part for child in children for part in self._at(child, level))
        else:
            yield span

    def _divide(self, span: Span, longest: int) -> Iterator[Span]:
        _, children = self._children(span)
        lengths = [length for length in map(self._length, children) if length >= SHORTEST_LESSON]
        has_chapters = sum(is_chapter(self._blocks[at].text) for at in self._inside(span)) > 1
        if self._length(span) <= longest and not has_chapters:
            yield span
        elif len(children) == 2 and self._length(children[0]) < SHORTEST_LESSON:  # one heading stands over it all
            yield children[0]
            for part in self._divide(children[1], longest):
                is_sole = len(part.headings) > len(children[1].headings) and not span.headings
                yield part._replace(headings=part.headings[1:]) if is_sole else part
        elif lengths and (has_chapters or longest <= ONE_SITTING or median(lengths) >= SHORT_SUBSECTION):
            longest = OVERLONG if has_chapters or median(lengths) <= ONE_SITTING else ONE_SITTING
            yield from (part for child in children for part in self._divide(child, longest))
        else:
            yield from self._at_natural_breaks(span)

    def _at_natural_breaks(self, span: Span) -> Iterator[Span]:
        count = -(-self._length(span) // ONE_SITTING) if self._length(span) > OVERLONG else 1
        edges = [span.start, *find_breaks(self._blocks, self._words, span.start, span.stop, count), span.stop]
        for number, (start, stop) in enumerate(pairwise(edges), 1):
            yield Span(start, stop, span.headings, f"part {number} of {len(edges) - 1}" if len(edges) > 2 else "")

    def _join_short(self, spans: Iterable[Span], shortest_opening: int) -> list[Span]:
        """What is too short to summarise joins the lesson before it in its chapter, or else the next."""
        joined: list[Span] = []
        for span in spans:
            last = joined[-1] if joined else None
            is_sibling = last and len(span.headings) > 1 and last.headings[:-1] == span.headings[:-1]
            is_opening = last and last.headings and last.headings == span.headings[:-1]
            shortest = shortest_opening if is_opening else SHORTEST_LESSON
            if last and (self._length(last) < shortest or (is_sibling and self._length(span) < SHORTEST_LESSON)):
                joined[-1] = max(span, last, key=self._length)._replace(start=last.start, stop=span.stop)
            else:
                joined.append(span)
        if len(joined) > 1 and self._length(joined[-1]) < SHORTEST_LESSON:
            joined[-2:] = [joined[-2]._replace(stop=joined[-1].stop)]
        return joined


def _depth(headings: tuple[str, ...]) -> int:
    """A chapter's heading is enough by itself."""
    above = label_of(headings[-2]) if len(headings) > 1 else None
    is_named_chapter = above and above.kind in VOLUMES and without_labels(headings[-1])
    return 1 if is_named_chapter else 2


def _title(span: Span, book: str, depth: int) -> str:
    headings = span.headings[1:] if span.headings[:1] == (book,) else span.headings
    *above, own = [heading.rstrip(".:") or heading for heading in headings[-depth:]] or [book]
    if above and not is_chapter(own):
        own = without_labels(own) or own
    if above and len(own) + len(above[-1]) > MAX_NAME - 15 and (label := label_of(own)):
        own = own.removesuffix(label.name).rstrip(" .:")
    share = f", {span.share}" if span.share else ""
    own = _shortened(own, MAX_NAME - len(share) - (45 if above else 0)) + share
    return f"{_shortened(': '.join(above), MAX_NAME - len(own) - 2)}: {own}" if above else own


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3].rsplit(" ", 1)[0] + "..."
