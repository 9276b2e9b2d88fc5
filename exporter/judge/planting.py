"""Errors planted by program in students' true sentences, or the judge would learn that their manner is never wrong."""

import random
import re

from appliance.text.lemmas import find_words

_OPPOSITES = (  # noqa: SIM905
    "good/bad top/bottom more/less high/low highest/lowest higher/lower complex/simple single/double quickly/slowly "
    "fast/slow short/long before/after increased/decreased improved/worsened ended/continued end/continue start/stop "
    "joined/left join/leave joining/leaving spoiled/fresh rotten/fresh dirty/clean hide/show remove/add real/fake "
    "pity/anger fear/joy happy/sad rich/poor strong/weak stronger/weaker many/few always/never better/worse "
    "grew/shrank spread/faded loyal/rebellious strict/relaxed sell/destroy sold/destroyed dead/live fortune/misfortune"
).split()
_SWAPS = {one: other for pair in _OPPOSITES for one, other in (pair.split("/"), pair.split("/")[::-1])}
_NUMBERS = ("two", "three", "four", "five", "seven", "ten", "thirty")
_AUXILIARY = re.compile(r"\b(?:was|were|would|should|could|must)\b(?! not|n't)")
_DENIAL = re.compile(r" not\b| never\b")


def plant_error(sentence: str, lesson_words: set[str], chance: random.Random) -> str | None:
    """Only a word that the lesson has too is changed, so that the lesson can show the change to be wrong."""
    changes = [
        (word.span(), _other(word[0], chance))
        for word in re.finditer(r"\w+", sentence)
        if word[0] in lesson_words and (word[0] in _SWAPS or word[0] in _NUMBERS or (word[0].isdigit() and word[0][1:]))
    ]
    if denial := _DENIAL.search(sentence):
        changes.append((denial.span(), ""))
    elif (verb := _AUXILIARY.search(sentence)) and chance.random() < 0.3:
        changes.append((verb.span(), f"{verb[0]} {chance.choice(('not', 'never'))}"))
    if not changes:
        return None
    (start, end), words = chance.choice(changes)
    return sentence[:start] + words + sentence[end:]


def swap_term(sentence: str, text: str, chance: random.Random) -> str | None:
    """One of the text's terms, in place of another. It is often wrong, but not always."""
    own, theirs = ([word for word in find_words(one) if not word.is_stop] for one in (sentence, text))
    own_lemmas, their_lemmas = ({word.lemma for word in words} for words in (own, theirs))
    shared = [word for word in own if word.lemma in their_lemmas]
    others = [text[word.start : word.end] for word in theirs if word.lemma not in own_lemmas]
    if not shared or not others:
        return None
    old = chance.choice(shared)
    alike = [word for word in others if _shape(word) == _shape(sentence[old.start : old.end])]
    return sentence[: old.start] + chance.choice(alike or others) + sentence[old.end :]


def _shape(word: str) -> tuple[bool, bool, str]:
    """Names, numbers, plurals and participles stand in for their own kind."""
    return word[0].isupper(), word[0].isdigit(), word[-1] * (word[-1] in "sdg")


def _other(word: str, chance: random.Random) -> str:
    if word.isdigit():
        return str(int(word) + chance.choice((20, 35, 100)))
    return _SWAPS.get(word) or chance.choice([number for number in _NUMBERS if number != word])
