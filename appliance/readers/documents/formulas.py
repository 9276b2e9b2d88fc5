"""The shapes of mathematics, written on one line. MathML and Word's equations share them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from appliance.readers.documents.superscripts import FRACTION_START
from appliance.text.notation import lowered, raised

_RELATIONS = "=≠<>≤≥≈≡→←↔⇒⇐⇔⇌∈∉⊂⊆∝"
_SPACED = re.compile(rf"[{_RELATIONS}]|(?<=[\w)\]}}|!⁺⁻⁾…⋯]) *[-+−×÷±·⋅∩\N{{UNION}}](?! *(?:[)\]]|$))")
_ONE_TERM = re.compile(r"[√∛∜]?(?:[\d.]+|[^\W\d_]|[^\W\d_]{3,}|\([^()]*\)|\[[^\[\]]*\])[⁰-₎²³¹!]*")
_COMMON_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_ACCENTS = {"¯": "\u0304", "‾": "\u0304", "―": "\u0304", "^": "\u0302", "~": "\u0303", "→": "\u20d7", "˙": "\u0307"}
_INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ff\N{PLANCK CONSTANT}]")


def fraction(above: str, below: str) -> str:
    text = f"{_grouped(above)}/{_grouped(below)}"
    return _COMMON_FRACTIONS.get(text) or f"{FRACTION_START}{text} "


def root(base: str, degree: str = "") -> str:
    return f"{_ROOTS.get(degree.strip()) or raised(degree) + '√'}{_grouped(base)} "


def scripted(base: str, below: str = "", above: str = "") -> str:
    below, above = (finish(script).replace(FRACTION_START, "") for script in (below, above))
    base = _grouped(base) if FRACTION_START in base else base.rstrip()
    if above in _ACCENTS or (len(above) == 1 and unicodedata.combining(above)):
        base, above = base + _ACCENTS.get(above, above), ""
    text = base + (below and lowered(below)) + (above if above in "\N{PRIME}″*°∘" else raised(above))
    return text + " " * (text[-1:].isalnum() and text[-1:].isascii() and text != base)


def table(rows: Iterable[Sequence[str]]) -> str:
    """A matrix has commas between its cells. Equations that are only lined up have none."""
    lines = []
    for row in rows:
        cells = [cell for cell in map(str.strip, row) if cell]
        lined_up = any(cell[0] in _RELATIONS or cell[-1] in _RELATIONS for cell in cells)
        lines += [(" " if lined_up else ", ").join(cells)] * bool(cells)
    return re.sub(rf"; (?=[{_RELATIONS}])", " ", "; ".join(lines))


@lru_cache(maxsize=1_000)  # a book has the same few scripts all through
def finish(text: str) -> str:
    text = _STYLED_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text.translate(_INVISIBLE))
    text = " ".join(_SPACED.sub(lambda sign: f" {sign[0].strip()} ", text).split())
    return re.sub(r" (?=[)\]},;.])|(?<=[(\[{]) ", "", text)


def _grouped(text: str) -> str:
    text = finish(text).replace(FRACTION_START, "")
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
