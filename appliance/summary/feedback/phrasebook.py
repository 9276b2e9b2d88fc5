"""The sentences that students read, kept as data in phrasebook.json."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from appliance.summary.assessment import SentenceNote

_SENTENCES: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_QUOTED_WORDS = 9


def say(name: str, **values: object) -> str:
    return _SENTENCES[name].format(**values)


def opening(text: str) -> str:
    """Enough of a stretch of text for a student to find it."""
    words = text.split()
    start = " ".join(words[:_QUOTED_WORDS])[:80].strip('"“”')
    return f"{start.rstrip('.,;:')}…" if len(words) > _QUOTED_WORDS else start.rstrip(".,;:")


def describe_sentence(note: SentenceNote) -> str:
    return say(f"sentence.{note.role.value}", paragraph=note.paragraph)


def describe_untouched(paragraphs: Sequence[int]) -> str:
    """Neighbours are given as a range: 2, 5–9."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(paragraphs), lambda pair: pair[1] - pair[0]))
    numbers = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return say("untouched.some" if paragraphs[1:] else "untouched.one", numbers=numbers)
