"""Word's equations (Office Math)."""

from appliance.readers.documents import formulas
from appliance.readers.documents.tree import Element, local_name


def to_text(math: Element) -> str:
    return formulas.finish(_text(math))


def _text(element: Element | None) -> str:
    if element is None or (name := local_name(element)) in ("", "del", "phant") or name.endswith("Pr"):
        return ""

    def part(tag: str) -> str:
        return _text(element.find(f"{{*}}{tag}"))

    def setting(tag: str, default: str) -> str:
        found = element.find(f"{{*}}{name}Pr/{{*}}{tag}")
        return default if found is None else next(iter(found.attrib.values()), "")

    match name:
        case "t":
            return element.text or ""
        case "f" if setting("type", "bar") == "noBar":
            return f"{part('num')}; {part('den')}"
        case "f":
            return formulas.fraction(part("num"), part("den"))
        case "rad":
            return formulas.root(part("e"), part("deg"))
        case "sSup" | "sSub" | "sSubSup":
            return formulas.scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return formulas.scripted("", part("sub"), part("sup")) + part("e")
        case "nary":
            return f"{formulas.scripted(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "limLow":
            return formulas.scripted(part("e"), below=part("lim"))
        case "limUpp":
            return formulas.scripted(part("e"), above=part("lim"))
        case "acc" | "bar":
            return formulas.scripted(part("e"), above=setting("chr", "^" if name == "acc" else "¯"))
        case "func":
            return f" {part('fName')} {part('e')}"
        case "d":
            inside = setting("sepChr", "|").join(map(_text, element.iterfind("{*}e")))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "m":
            return formulas.table([_text(cell) for cell in row] for row in element.iterfind("{*}mr"))
        case "eqArr":
            return formulas.table([_text(line).replace("&", "")] for line in element.iterfind("{*}e"))
    return "".join(map(_text, element))
