"""Drafts. One that two seats have changed at once keeps what each of them wrote."""

import re
from collections import defaultdict

from appliance.store.database import Store

_WORDS_AND_GAPS = re.compile(r"\S+|\s")


def read_draft(store: Store, student_id: int, lesson_id: int) -> str:
    return store.value("SELECT text FROM drafts WHERE (student_id, lesson_id) = (?, ?)", student_id, lesson_id) or ""


def merge_drafts(base: str, stored: str, typed: str) -> str:
    """Both began as `base`. What either added is kept, and what either took out stays out."""
    if stored in (base, typed):
        return typed
    if typed == base:
        return stored
    pieces = _WORDS_AND_GAPS.findall(base)
    (first, cut_first), (second, cut_second) = _edits(pieces, stored), _edits(pieces, typed)
    merged: list[str] = []
    for place, piece in enumerate([*pieces, ""]):
        kept = "" if place in cut_first or place in cut_second else piece
        for part in filter(None, [*dict.fromkeys((first[place], second[place])), kept]):
            runs_on = merged and not (merged[-1][-1].isspace() or part[0].isspace())
            merged.append(f" {part}" if runs_on else part)
    return "".join(merged)


def _edits(pieces: list[str], text: str) -> tuple[dict[int, str], set[int]]:
    """What the text adds before each of the pieces, and which of them it lacks."""
    from rapidfuzz.distance import Indel  # only now, as it adds to a seat's memory

    own, added, cut = _WORDS_AND_GAPS.findall(text), defaultdict[int, str](str), set()
    for edit in Indel.editops(pieces, own):
        if edit.tag == "insert":
            added[edit.src_pos] += own[edit.dest_pos]
        else:
            cut.add(edit.src_pos)
    return added, cut
