"""Where to pause in a long stretch of text."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from appliance.text.document import Block, Part

_LEEWAY = 0.35  # of a lesson's length, to either side of an even cut
_NEW_START = re.compile(
    r"(?:(?:The|On the|Early (?:the )?)? ?[Nn]ext (?:day|morning|year)|One (?:\w+ )?(?:day|morning|evening|night)"
    r"|(?:\w+ ){1,3}(?:later|passed|went by)|Meanwhile|At last|That (?:night|evening)|In (?:the morning|\d{4})"
    r"|Now,|We now|Let us|Another |Example|Definition|Theorem)"
)
_FOLLOWS_ON = re.compile(r"[\"“‘'(]|(?:And|But|So|This|These|That|He|She|It|They|Then|Thus|Therefore|However|Proof)\b")


def find_breaks(blocks: Sequence[Block], words: Sequence[int], start: int, stop: int, count: int) -> list[int]:
    """The places that cut `blocks[start:stop]` into `count` lessons. `words` counts those before each block."""
    breaks = [start]
    for left in range(count, 1, -1):
        length = (words[stop] - words[breaks[-1]]) / left
        even = words[breaks[-1]] + length
        first, last = (bisect_left(words, even + side * _LEEWAY * length, breaks[-1] + 1, stop) for side in (-1, 1))
        places = [at for at in range(first, min(last + 1, stop)) if words[breaks[-1]] < words[at] < words[stop]]
        if places:
            breaks.append(
                max(places, key=lambda at: _pause(blocks[at - 1], blocks[at]) - abs(words[at] - even) / length)
            )
    return breaks[1:]


def _pause(before: Block, after: Block) -> float:
    """How far the text comes to rest between the two, in lessons' lengths that it is worth going for."""
    if before.heading_level or after.part is not Part.TEXT:
        return -2
    if after.heading_level:
        return 2 - after.heading_level / 10
    if before.part is Part.BREAK:
        return 1
    if not after.text[0].isupper() or (
        before.part is Part.TEXT and not before.text.rstrip("\"”’')").endswith((*".!?",))
    ):
        return -1
    return 0.25 if _NEW_START.match(after.text) else -0.3 if _FOLLOWS_ON.match(after.text) else 0
