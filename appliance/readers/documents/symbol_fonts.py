"""Symbol and Wingdings, whose characters are stored as the Latin letters in their places."""

_SYMBOL_RUNS = {
    0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅",
    0x41: "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾",
    0x61: "αβχδεφγηιϕκλ\N{MICRO SIGN}νοπθρστυϖωξψζ{|}~",
    0xA2: "′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",  # noqa: RUF001
    0xC4: "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",  # noqa: RUF001
    0xF1: "〉∫",
}
_FONTS = {
    "symbol": {start + at: sign for start, run in _SYMBOL_RUNS.items() for at, sign in enumerate(run)},
    "wingdings": {0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓", 0xE7: "←", 0xE8: "→", 0xFB: "✗", 0xFC: "✓"},
}


def is_symbol_font(font: str) -> bool:
    return font.casefold() in _FONTS


def as_shown(text: str, font: str) -> str:
    """Word adds F000 to some of the codes. An ornament that has no place in text becomes a bullet."""
    if (signs := _FONTS.get(font.casefold())) is None:
        return text
    codes = (ord(letter) - 0xF000 * ("\uf000" <= letter <= "\uf0ff") for letter in text)
    return "".join(chr(code) if code > 0xFF or code == 0x20 else signs.get(code, "•") for code in codes)
