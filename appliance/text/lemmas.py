"""English words with their dictionary forms."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import simplemma

from appliance.text.notation import typed_form
from appliance.text.words import INVISIBLE, WORD

STOP_WORDS = frozenset(Path(__file__).with_name("stop_words.txt").read_text(encoding="utf-8").split())
_PLAIN = str.maketrans("’", "'", INVISIBLE)
_TIMES = re.compile(r"x(?:(?<=\d x)(?= \d)|(?:(?<=\dx)|(?<=\d x))(?= ?10\^))")  # a sign, not a word
# The dictionary takes these plurals for verbs, or for singulars. In lessons they are nearly always the nouns.
_NOUNS = {
    **{f"{stem}ves": f"{stem}f" for stem in ("cal", "hal", "hoo", "lea", "loa", "sel", "shea", "shel", "thie")},
    "lives": "life",
    "wives": "wife",
    "datum": "data",
    "testes": "testis",
    "axes": "axis",
    "bacteria": "bacterium",
    "bacterium": "bacterium",
}


class Word(NamedTuple):
    form: str  # lower case, without a possessive ending
    lemma: str
    is_stop: bool
    start: int
    end: int


def find_words(text: str) -> list[Word]:
    return [Word(*_look_up(match[0]), *match.span()) for match in WORD.finditer(_TIMES.sub("×", text))]


@lru_cache(maxsize=50_000)
def is_english(form: str) -> bool:
    return form in STOP_WORDS or simplemma.is_known(form, lang="en")


@lru_cache(maxsize=50_000)
def _look_up(typed: str) -> tuple[str, str, bool]:
    # Lower case first, so that a missing capital never changes a lemma.
    form = unicodedata.normalize("NFKC", typed_form(typed)).lower().translate(_PLAIN).removesuffix("'s")
    if form in STOP_WORDS:
        return form, form, True
    if len(form) < 3:  # an abbreviation: the dictionary takes "AI" for the start of "ain't"
        return form, form, False
    if form in _NOUNS:
        return form, _NOUNS[form], False
    lemma = simplemma.lemmatize(form, lang="en")
    if lemma == form:  # the dictionary knows some plurals only with their capital: Egyptians
        lemma = simplemma.lemmatize(form.capitalize(), lang="en")
    return form, lemma.lower(), False
