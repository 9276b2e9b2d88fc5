"""Raised and lowered text. A reader marks it; once its paragraph is whole, a power can be told from a note mark."""

import re

from appliance.text.notation import lowered, raised

RAISED, LOWERED, _END = "\ufdd0", "\ufdd1", "\ufdd2"  # noncharacters, which Unicode reserves for a program's own use
FRACTION_START = "\ufdd3"  # where 2 and 3/7 need a space between them
_MARKED = re.compile(f"([{RAISED}{LOWERED}])([^{RAISED}{LOWERED}{_END}]*){_END}")
_LEFT_OVER = dict.fromkeys(map(ord, RAISED + LOWERED + _END + FRACTION_START))
_KEPT_LEVEL = re.compile(r"st|nd|rd|th|e|er|[°º®™]|TM|\D{12,}", re.I)
_NOTE_SIGN = re.compile(r"(?:\[[^\]]{1,30}\] ?)+|[*†‡§]+")
_NOTE_NUMBERS = re.compile(r"\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z]|\(\d{1,3}\)")
_BEFORE_NOTE = re.compile(
    r"(?:[.,;:!?\"'”’]|\b(?:[Ii]n|[Bb]y|from|until|since) \d{4}|[a-z]{4}\)?|[A-Z][a-z]{2,3}|\b(?:sea|sun|air|war|it))$"
)
_QUANTITIES = "metre|meter|second|mile|inch|feet|unit|radius|diameter|side|base|length|distance|time|speed|velocity"
_BEFORE_POWER = re.compile(rf"(?:\d [a-z]+|[=×+/] ?[a-z]+|(?:{_QUANTITIES})e?s?)$")


def mark(text: str, position: str) -> str:
    return f"{position}{text.translate(_LEFT_OVER)}{_END}" if position and text.strip() else text


def resolve_marks(text: str) -> str:
    if RAISED not in text and LOWERED not in text and FRACTION_START not in text:
        return text
    parts = _MARKED.split(re.sub(rf"(?<=\d){FRACTION_START}", " ", text))
    resolved, script = [parts[0]], ""
    for index in range(1, len(parts), 3):
        position, following = parts[index], parts[index + 2]
        script += parts[index + 1]
        if following or parts[index + 3 : index + 4] != [position]:  # a word processor may cut `-12` into two runs
            shown = _shown(script.strip(), position, before=resolved[-1][-30:], after=following[:1])
            resolved += [shown, " " * script.endswith(" ") + following]
            script = ""
    return "".join(resolved).translate(_LEFT_OVER)


def _shown(script: str, position: str, before: str, after: str) -> str:
    if position == LOWERED:
        return lowered(script)
    if _KEPT_LEVEL.fullmatch(script) and (len(script) > 2 or before[-1:].isdigit() or not script.isalpha()):
        return script
    follows_prose = _BEFORE_NOTE.search(before) and not _BEFORE_POWER.search(before) and not after.isalpha()
    return "" if _NOTE_SIGN.fullmatch(script) or (follows_prose and _NOTE_NUMBERS.fullmatch(script)) else raised(script)
