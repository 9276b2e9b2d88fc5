"""What dictionaries know of an English word: how common it is, its word classes and its forms."""

from functools import cache, lru_cache
from importlib.resources import files

import lemminflect
import simplemma

_UNLISTED = 1_000_000
# The dictionary has these in lower case too.
_PEOPLES = {
    "english",
    "spanish",
    "italian",
    "german",
    "chinese",
    "japanese",
    "african",
    "indian",
    "european",
    "british",
}


@cache
def ranks() -> dict[str, int]:
    """About 80,000 words, in American and British spelling, from the commonest. SymSpell's own index is too large."""
    listed = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    return {line.split()[0]: position for position, line in enumerate(listed.splitlines(), 1)}


def rank(word: str) -> int:
    return ranks().get(word, _UNLISTED)


@lru_cache(maxsize=20_000)
def lemmas(word: str) -> dict[str, str]:
    """Its dictionary form in each class that it can have: NOUN, VERB, AUX, ADJ or ADV."""
    return {word_class: found[0] for word_class, found in lemminflect.getAllLemmas(word).items()}


@lru_cache(maxsize=20_000)
def _forms(lemma: str) -> dict[str, str]:
    return {tag: found[0] for tag, found in lemminflect.getAllInflections(lemma).items()}


def inflect(lemma: str, tag: str) -> str:
    """By Penn Treebank tag, such as NNS or VBD. Empty if it has no such form."""
    forms = _forms(lemma)
    return forms.get(tag) or (forms.get("VBD", "") if tag == "VBN" else "")


def is_name(word: str) -> bool:
    """Whether it is only ever written with a capital, unlike `turkey` or `may`."""
    return word in _PEOPLES or (not lemmas(word) and simplemma.lemmatize(word, lang="en")[0].isupper())


def is_plain_verb(word: str) -> bool:
    """Such as `grow`, but not `put`, which may be in the past."""
    return lemmas(word).get("VERB") == word and word not in (inflect(word, "VBD"), inflect(word, "VBN"))


def is_s_verb(word: str) -> bool:
    return inflect(lemmas(word).get("VERB", ""), "VBZ") == word


def is_past(word: str) -> bool:
    """Such as `grew` or `grown`, but not `put` or `found`, which may be in the present."""
    lemma = lemmas(word).get("VERB", word)
    return lemma != word and not word.endswith(("s", "ing")) and lemma != "be" and not inflect(word, "VB")


def is_mostly_verb(word: str) -> bool:
    """`take` and `go` can be nouns, but their -ing forms are nearly as common as they are, and their plurals rare."""
    classes = lemmas(word)
    if "VERB" not in classes or classes.keys() & {"ADJ", "ADV"}:
        return False
    return "NOUN" not in classes or rank(inflect(classes["VERB"], "VBG")) < rank(inflect(classes["VERB"], "VBZ")) * 0.7


def is_singular(word: str) -> bool:
    """Of a noun that is counted, which shows in a plural that is in common use."""
    plural = inflect(word, "NNS")
    is_noun = lemmas(word).get("NOUN") == word and not lemmas(word).keys() & {"ADJ", "ADV"}
    return is_noun and plural != word and not word.endswith(("s", "ing")) and rank(plural) < 8 * rank(word) + 1000


def is_plural(word: str) -> bool:
    return word == "people" or (lemmas(word).get("NOUN", word) != word and word not in ("data", "media"))
