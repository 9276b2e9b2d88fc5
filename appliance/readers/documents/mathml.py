"""MathML, as web pages, EPUB and OpenDocument hold it."""

from functools import lru_cache
from itertools import zip_longest

from appliance.readers.documents import formulas
from appliance.readers.documents.tree import Element, local_name

_UNSEEN = {"", "annotation", "annotation-xml", "mphantom", "none", "mprescripts"}


def to_text(math: Element) -> str:
    return formulas.finish(_text(math)) if len(math) else math.text or math.get("alttext", "")


def _text(element: Element) -> str:
    name = local_name(element)
    if name in _UNSEEN:
        return ""
    if not len(element):
        return _token(name, element.text or "")
    if name == "mtable":
        return formulas.table([_text(cell) for cell in row] for row in element if local_name(row))
    parts = [_text(child) for child in element if isinstance(child.tag, str)]
    match name, parts:
        case "mfrac", [above, below]:
            is_stacked = element.get("linethickness", "").startswith("0")  # a binomial coefficient has no bar
            return f"{above}; {below}" if is_stacked else formulas.fraction(above, below)
        case "msqrt", _:
            return formulas.root("".join(parts))
        case "mroot", [base, degree]:
            return formulas.root(base, degree)
        case "msup" | "mover", [base, above]:
            return formulas.scripted(base, above=above)
        case "msub" | "munder", [base, below]:
            return formulas.scripted(base, below)
        case "msubsup" | "munderover", [base, below, above]:
            return formulas.scripted(base, below, above)
        case "mmultiscripts", [base, *_]:
            split = next((at for at, child in enumerate(element) if local_name(child) == "mprescripts"), len(parts))
            return formulas.scripted("", *parts[split + 1 :][:2]) + formulas.scripted(base, *parts[1:split][:2])
        case "mfenced", _:
            separators = element.get("separators", ",").replace(" ", "")
            between = [_token("mo", separators[at : at + 1] or separators[-1:]) for at in range(len(parts) - 1)]
            inside = "".join(part + gap for part, gap in zip_longest(parts, between, fillvalue=""))
            return f"{element.get('open', '(')}{inside}{element.get('close', ')')}"
    return "".join(parts)


@lru_cache(maxsize=1_000)
def _token(name: str, text: str) -> str:
    if name == "mspace":
        return " "
    if name == "mtext":
        return text
    text = text.strip()
    is_function = name in ("mi", "mo") and len(text) > 1 and text.islower()
    return f" {text} " if is_function else f"{text} " if name == "mo" and text in (",", ";") else text
