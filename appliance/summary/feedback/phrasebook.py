"""The sentences that students read, kept as data in phrasebook.json."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from appliance.summary.assessment import SentenceNote

_SENTENCES: dict[str, str | list[str]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_QUOTED_WORDS = 9


def say(name: str, **values: object) -> str:
    return ways_to_say(name)[0].format(**values)


def ways_to_say(name: str) -> list[str]:
    """The later ones are for a student whom the earlier did not help."""
    ways = _SENTENCES[name]
    return [ways] if isinstance(ways, str) else ways


def opening(text: str) -> str:
    """Enough of a stretch of text for a student to find it."""
    words = text.split()
    start = " ".join(words[:_QUOTED_WORDS])[:80].strip('"“”')
    return f"{start.rstrip('.,;:')}…" if len(words) > _QUOTED_WORDS else start.rstrip(".,;:")


def describe_sentence(note: SentenceNote) -> str:
    return say(f"sentence.{note.role.value}", paragraph=note.paragraph)


def describe_untouched(paragraphs: Sequence[int]) -> str:
    return say("untouched", paragraphs=describe_paragraphs(paragraphs))


def describe_paragraphs(paragraphs: Sequence[int]) -> str:
    """Three or more neighbours are given as a range: paragraphs 2 and 5–9."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(paragraphs), lambda pair: pair[1] - pair[0]))
    *others, last = (part for run in runs for part in ([f"{run[0]}–{run[-1]}"] if run[2:] else map(str, run)))
    numbers = f"{', '.join(others)} and {last}" if others else last
    return f"paragraphs {numbers}" if paragraphs[1:] else f"paragraph {numbers}"
