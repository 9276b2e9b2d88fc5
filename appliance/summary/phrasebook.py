"""The sentences that students read, kept as data in phrasebook.json."""

import json
from pathlib import Path

_SENTENCES: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_QUOTED_WORDS = 9


def say(name: str, **values: object) -> str:
    return _SENTENCES[name].format(**values)


def opening(text: str) -> str:
    """Enough of a stretch of text for a student to find it."""
    words = text.split()
    start = " ".join(words[:_QUOTED_WORDS])[:80].strip('"“”')
    return f"{start.rstrip('.,;:')}…" if len(words) > _QUOTED_WORDS else start.rstrip(".,;:")
