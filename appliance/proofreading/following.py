"""Where a text's notes stand in a later draft of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from appliance.proofreading.note import Note

_CONTEXT = 16  # characters
_EDGE = "\0"  # which no editor lets in


def still_standing(notes: Iterable[Note], text: str, draft: str) -> Iterator[Note]:
    """With spans in the draft. A note goes once its words change, or what touches them, or both its surroundings."""
    old, new = (f"{_EDGE}{each.rstrip()}{_EDGE}" for each in (text, draft))
    for note in notes:
        start, end = note.start + 1, note.end + 1
        for before, after in ((_CONTEXT, _CONTEXT), (_CONTEXT, 1), (1, _CONTEXT)):
            first = max(start - before, 0)
            if (moved := _movement(old, new, first, end + after)) is not None:
                yield replace(note, start=note.start + moved, end=note.end + moved)
                break


def _movement(old: str, new: str, start: int, end: int) -> int | None:
    """None of it if the changes all came after, and all the growth if they came before. Otherwise it is looked for."""
    wanted = old[start:end]
    for moved in (0, len(new) - len(old)):
        if start + moved >= 0 and new.startswith(wanted, start + moved):
            return moved
    place = new.find(wanted)
    return place - start if place >= 0 and old.count(wanted) == 1 else None
