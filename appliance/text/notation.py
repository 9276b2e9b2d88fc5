"""Powers, subscripts and symbols: as a lesson shows them, and as a student types them."""

import re
import unicodedata

_LEVEL, _RAISED, _LOWERED = "0123456789+-=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
_RAISE, _LOWER = str.maketrans(f"{_LEVEL}n", f"{_RAISED}ⁿ"), str.maketrans(_LEVEL, _LOWERED)
_MINUS = str.maketrans("−–", "--", " ")
_KEYS = str.maketrans(
    f"{_RAISED}ⁿ{_LOWERED}×−÷\N{FRACTION SLASH}",
    f"{_LEVEL}n{_LEVEL}x-//",
) | str.maketrans({"√": "sqrt ", "≤": "<=", "≥": ">=", "→": "->", "π": "pi"})
_POWER = re.compile(f"(?<=[\\d)])[{_RAISED}ⁿ]")
_FRACTION = re.compile("(\\d?)([¼-¾⅐-⅞])")
_MICRO = re.compile(r"[\N{MICRO SIGN}\N{GREEK SMALL LETTER MU}](?=[A-Za-z])")
_BRACKETED_POWER = re.compile(r"\^[({]([-+]?\w+)[)}]")
_NEEDLESS_MARK = re.compile(r"(?<=[^\W\d_])(?:\^(?=[-+\d])|_(?=\d))")  # m^2, Ca^2+ and CO_2


def raised(text: str) -> str:
    """In superscript characters if there are such, and otherwise after a caret."""
    return _shifted(text, _RAISE, "^")


def lowered(text: str) -> str:
    return _shifted(text, _LOWER, "_")


def typed_form(text: str) -> str:
    """One spelling, on a plain keyboard, for all the ways to write a formula: `3 x 10^8`, `CO2`, `m2`, `1/2`, `um`."""
    if not text.isascii():
        text = _POWER.sub(r"^\g<0>", text)
        text = _FRACTION.sub(lambda found: f"{found[1]} {unicodedata.normalize('NFKC', found[2])}".lstrip(), text)
        text = _MICRO.sub("u", text).translate(_KEYS)
    return _NEEDLESS_MARK.sub("", _BRACKETED_POWER.sub(r"^\1", text)) if "^" in text or "_" in text else text


def _shifted(text: str, table: dict[int, int], mark: str) -> str:
    plain = text.translate(_MINUS)
    if all(ord(character) in table for character in plain):
        return plain.translate(table)
    return f"{mark}{plain}" if plain.isalnum() or len(plain) == 1 else f"{mark}({text.strip()})"
