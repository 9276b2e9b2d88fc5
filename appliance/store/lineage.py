"""Which entries of a history were written knowing of which. Each names, in `follows`, the latest that it knew of."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from sqlite3 import Row


def latest(entries: Sequence[Row]) -> list[Row]:
    """Those that no other follows. There is one, unless copies that had diverged have been merged."""
    followed = {uid for entry in entries for uid in entry["follows"].split()}
    return [entry for entry in entries if entry["uid"] not in followed]


def follows(entries: Sequence[Row]) -> str:
    """For the entry that is about to join those."""
    return " ".join(sorted(entry["uid"] for entry in latest(entries)))


def known_to(entries: Iterable[Row]) -> dict[str, set[str]]:
    """For each entry's uid: itself, and all that it was written knowing of. The entries come oldest first."""
    known: dict[str, set[str]] = {}
    for entry in entries:
        known[entry["uid"]] = {entry["uid"]}.union(*(known.get(uid, ()) for uid in entry["follows"].split()))
    return known


def unreconciled(entries: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    """The pairs that nobody has yet had before them together."""
    if len(tips := latest(entries)) > 1:
        known = known_to(entries)
        for one, other in combinations(entries, 2):
            if not any({one["uid"], other["uid"]} <= known[tip["uid"]] for tip in tips):
                yield one, other
