"""Labels by which namesakes can be told apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from appliance.store.database import Store

Item = TypeVar("Item")


def told_apart(items: Sequence[Item], name: Callable[[Item], str], *facts: Callable[[Item], str]) -> list[str]:
    """Each name, with those of the facts that differ among its namesakes. A number settles any that are still alike."""
    names = list(map(name, items))
    if len(set(map(str.casefold, names))) == len(names):
        return names
    notes: list[list[str]] = [[] for _ in items]
    for fact in facts:
        namesakes = defaultdict(list)
        for place, label in enumerate(names):
            namesakes[label.casefold(), tuple(notes[place])].append(place)
        for places in (places for places in namesakes.values() if len(places) > 1):
            found = {place: fact(items[place]) for place in places}
            if len(set(found.values())) > 1:
                for place in filter(found.get, places):
                    notes[place].append(found[place])
    labels, uses = [], Counter[str]()
    for plain, note in zip(names, notes, strict=True):
        label = stem = f"{plain} ({', '.join(note)})" if note else plain
        while uses[label.casefold()]:
            uses[stem.casefold()] += 1
            label = f"{stem} {uses[stem.casefold()]}"
        uses[label.casefold()] = 1
        labels.append(label)
    return labels


def box_labels(store: Store) -> dict[str, str]:
    """By uid. Boxes that share a name are told apart by the start of theirs."""
    boxes = store.rows("SELECT uid, name FROM boxes")
    uses = Counter(name for _, name in boxes)
    return {uid: name if uses[name] == 1 else f"{name} {uid[:4].upper()}" for uid, name in boxes}
