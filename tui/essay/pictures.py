"""The word cloud and the keyword graph, drawn in characters."""

import cmath
import math
from collections.abc import Sequence

from textual.content import Content
from textual.style import Style

from tui.essay.canvas import Canvas
from tui.essay.view import CHOSEN, Study
from tui.look import plain

_LONGEST = 18  # characters of a word that are drawn
_HUGE, _LARGE = 0.15, 0.5  # shares of the key words
_GOLDEN_ANGLE, _AIR = 2.39996, 8  # the second keeps a small cloud from the edges
# A trunk's character, by whether it goes on up and down, and branches to the outside and the inside. For the right.
_JOINTS = {"ud": "│", "udo": "├", "udi": "┤", "udoi": "┼", "do": "┌", "uo": "└", "doi": "┬", "uoi": "┴", "oi": "─"}
_MIRRORED = str.maketrans("├┤┌└", "┤├┐┘")


def draw_cloud(canvas: Canvas, study: Study, chosen: str) -> None:
    """A terminal has one size of type, so size is shown by capitals, and by spacing them."""
    terms = study.essay.key_lemmas
    for rank, term in enumerate(terms):
        word = term.word[:_LONGEST]
        if rank < _LARGE * len(terms):
            word = " ".join(word.upper()) if rank < _HUGE * len(terms) else word.upper()
        # A sunflower's spiral, which spreads any number of words evenly.
        reach = cmath.rect(math.sqrt(rank / (len(terms) + _AIR)), rank * _GOLDEN_ANGLE)
        aim = round(canvas.width * (0.5 + 0.45 * reach.real)), round((canvas.height - 1) * (0.5 + 0.6 * reach.imag))
        canvas.settle(aim, _label(study, term.lemma, word, chosen, bold=rank < _LARGE * len(terms)), term.lemma, gap=1)


def draw_graph(canvas: Canvas, study: Study, chosen: str) -> None:
    """All the lines at once would be a blot: the chosen word's are solid, and the strongest others are dotted."""
    essay, places = study.essay, study.draft.places
    columns = _stretch([x for x, _ in places.values()], 5, canvas.width - 6)
    rows = _stretch([y for _, y in places.values()], 0, canvas.height - 1)
    for lemma, x, y in zip(places, columns, rows, strict=True):
        canvas.settle((x, y), _label(study, lemma, essay.terms[lemma].word[:_LONGEST], chosen), lemma, gap=1)
    spots = canvas.spots
    links = [(link.first, link.second) for link in essay.links_among(spots)]
    strongest = [next((link for link in links if lemma in link), None) for lemma in spots]
    for first, second in dict.fromkeys([*links[: len(spots)], *filter(None, strongest)]):
        if chosen not in (first, second):
            canvas.join(spots[first], spots[second], "$quiet", dotted=True)
    for first, second in links:
        if chosen in (first, second):
            canvas.join(spots[first], spots[second], "$focus")


def draw_neighbours(canvas: Canvas, study: Study, chosen: str, centre: str) -> None:
    """One word, branching to its neighbours, each with the words that it leads on to."""
    essay, middle = study.essay, (canvas.height - 1) // 2
    label = _label(study, centre, essay.terms[centre].word[:_LONGEST].upper(), chosen, bold=True)
    left = (canvas.width - label.cell_length) // 2
    canvas.write(left, middle, label, centre)
    neighbours = list(essay.neighbours(centre).items())[: 2 * canvas.height]
    for side, edge, branches in ((1, left + label.cell_length, neighbours[::2]), (-1, left, neighbours[1::2])):
        step = 2 if 2 * len(branches) - 1 <= canvas.height else 1
        top = middle - step * (len(branches) - 1) // 2
        rows = {top + step * index: branch for index, branch in enumerate(branches)}
        for y in range(top, max(rows, default=top - 1) + 1):
            ways = "u" * (y > top) + "d" * (y < max(rows)) + "o" * (y in rows) + "i" * (y == middle)
            joint = _JOINTS[ways] if side > 0 else _JOINTS[ways].translate(_MIRRORED)
            parts = [(plain("──" if y == middle else "  ", "$focus"), ""), (plain(joint, "$focus"), "")]
            if y in rows:
                lemma, count = rows[y]
                parts.append((plain(f"{count if count > 1 else '':─^4}", "$focus"), ""))
                parts.append((_label(study, lemma, essay.terms[lemma].word[:_LONGEST], chosen), lemma))
                onward = [essay.terms[other].word for other in essay.neighbours(lemma) if other != centre][:3]
                parts += [(plain(f"· {word} " if side > 0 else f" {word} ·", "$quiet"), "") for word in onward]
            x = edge
            for text, lemma in parts:  # outwards; the canvas drops what passes its edge
                canvas.write(x if side > 0 else x - text.cell_length, y, text, lemma)
                x += side * text.cell_length


def _label(study: Study, lemma: str, word: str, chosen: str, *, bold: bool = False) -> Content:
    label = (
        plain(f"[{word}]", CHOSEN) if lemma == chosen else plain(f" {word} ", "bold " * bold + study.style_of(lemma))
    )
    return label.stylize(Style.from_meta({"lemma": lemma}))


def _stretch(values: Sequence[float], first: int, last: int) -> list[int]:
    low, high = min(values, default=0), max(values, default=0)
    return [round(first + (last - first) * ((value - low) / (high - low) if high > low else 0.5)) for value in values]
