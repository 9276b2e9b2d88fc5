"""Misspelt words, and what was probably meant."""

import math
import re
from collections.abc import Container, Iterator, Sequence, Set
from functools import cache, lru_cache
from itertools import islice
from string import ascii_lowercase

from rapidfuzz.distance import OSA, LCSseq
from rapidfuzz.process import extract

from appliance.proofreading.lexicon import inflect, is_name, lemmas, rank, ranks
from appliance.proofreading.note import Note
from appliance.proofreading.tokens import Sentence, Token
from appliance.text.lemmas import STOP_WORDS, is_english
from appliance.text.offensive import find_offensive
from appliance.text.spelling import american
from appliance.text.words import by_initial

_EVERYDAY, _COMMON, _SUGGESTED = 3_000, 12_000, 30_000  # ranks
_PREFIX = re.compile(r"non|anti|multi|micro|macro|semi|sub|super|inter|intra|over|under|pre|post|re|un|co|bio|eco")
_SOUNDS = str.maketrans("ckqzy", "ssssi")
_CHAT = {"u": "you", "ur": "your", "cuz": "because", "coz": "because", "bcoz": "because", "im": "I'm", "ive": "I've"}
_CHAT |= {"gonna": "going to", "wanna": "want to", "bc": "because", "ppl": "people", "thru": "through"}


class Spelling:
    """Checks the words of one text. `terms` are the lesson's words, and `classmates` the class's names, in lower case.

    A classmate's name is accepted but never suggested, as a note would keep it after they are erased.
    """

    def __init__(self, terms: frozenset[str], classmates: Set[str], names: Container[str]) -> None:
        self._terms, self._accepted, self._names = terms, terms | classmates, names

    def check(self, sentence: Sentence) -> Iterator[Note]:
        for position, token in enumerate(sentence):
            following = sentence[position + 1 : position + 2]
            opens = position == 0 and token.typed.istitle() and not (following and following[0].typed.istitle())
            if token.typed.islower() or (opens and token.form not in self._names):
                yield from filter(None, map(self._note, _parts(token)))

    def _note(self, token: Token) -> Note | None:
        word = token.form
        if not self._accepted.isdisjoint((word, word.removesuffix("s"), f"{word}s")):
            return None
        if word in _CHAT:
            return token.note("apostrophe" if "'" in _CHAT[word] else "spelling", _CHAT[word])
        if rank(word) < _COMMON or (word in ranks() and not is_name(word)):
            return None
        if not (word.isascii() and word.isalpha() and 2 < len(word) < 30):
            return None
        if (contraction := _contractions().get(word)) and word not in STOP_WORDS:
            return token.note("apostrophe", contraction)
        if irregular := _irregular(word):
            return token.note("irregular", irregular)
        if _is_rare_word(word):
            return None
        meant = _meant(word, self._terms)
        if token.typed.istitle():  # it may be a name, so it must be very near a common word
            meant = [each for each in meant if _is_near_enough_for_a_capital(word, each)]
            if not meant:
                return None
        if meant and (meant[0] in self._terms or _is_sure(word, meant[0])):
            return token.note("two-words" if " " in meant[0] else "spelling", *meant)
        return token.note("unknown-word", *meant)


def _parts(token: Token) -> Iterator[Token]:
    """Each side of a hyphen, without a possessive ending."""
    start = token.start
    parts = token.typed.split("-")
    for part in parts:
        typed = re.sub(r"['’]s$", "", part)
        if len(parts) == 1 or len(typed) > 4:  # shorter ones are often prefixes
            form = token.form.removesuffix("'s") if len(parts) == 1 else typed.lower()
            yield Token(typed, form, start, start + len(typed))
        start += len(part) + 1


@cache
def _contractions() -> dict[str, str]:
    return {word.replace("'", ""): word for word in ranks() if "'" in word}


def _irregular(word: str) -> str | None:
    """What `goed` or `childs` should be."""
    if word.endswith("ys") and (plural := inflect(word[:-1], "NNS")).endswith("ies"):
        return plural
    for ending, tag in (("ed", "VBD"), ("d", "VBD"), ("s", "NNS")):
        stem = word.removesuffix(ending)
        right = inflect(stem, tag) if stem != word and rank(stem) < _COMMON and ending + stem[-1] != "dd" else ""
        if right and not right.endswith(("ed", "s")) and right != stem and (ending != "d" or stem.endswith("e")):
            return right
    return None


def _is_rare_word(word: str) -> bool:
    """The larger dictionary also has old spellings such as `develope`, which are far likelier to be slips."""
    if lemmas(word):
        return True
    if is_english(word) or word in ranks():
        common = (each for each in _neighbours(word, 1) if rank(each) < (_EVERYDAY if word in ranks() else _COMMON))
        slipped = [each for each in common if each != word and _is_usual_slip(word, each)]
        return not slipped or any(american(each) == american(word) for each in slipped)
    if american(word) in ranks():
        return True
    prefix = _PREFIX.match(word)
    rest = word[prefix.end() :] if prefix else ""
    return len(rest) > 4 and rest in ranks() and not any(rank(each) < _COMMON for each in _neighbours(word, 1))


def _is_usual_slip(word: str, meant: str) -> bool:
    return _skeleton(word) == _skeleton(meant) or (len(meant) > len(word) > 8 and word[-2:] == meant[-2:])


def _is_sure(word: str, meant: str) -> bool:
    slips = OSA.distance(word, meant)
    if slips == 1:
        return " " in meant or rank(meant) < _COMMON or len(word) > 6
    return (
        slips == 2 and len(word) > 5 and rank(meant) < (_COMMON if _skeleton(word) == _skeleton(meant) else _EVERYDAY)
    )


def _is_near_enough_for_a_capital(word: str, meant: str) -> bool:
    if " " in meant:
        return meant.split()[0] in ("in", "for", "at", "of", "the") and rank(meant.split()[1]) < _EVERYDAY
    slips = OSA.distance(word, meant)
    is_near = (slips == 1 and len(word) > 5) or (slips == 2 and len(word) > 8 and rank(meant) < _EVERYDAY)
    return is_near and rank(meant) < _COMMON and not word.endswith(("a", "i", "o", "u"))


def _meant(word: str, terms: frozenset[str]) -> list[str]:
    """The likeliest first: few slips, the same consonants, a common word or one of the lesson's."""
    slips = 1 if len(word) < 4 else 2 if len(word) < 8 else 3
    own = _near(word, _by_initial(terms).get(word[0], ()), min(slips, 2))

    def cost(other: str) -> float:
        rarity = math.log(min(rank(other), 300 if other in terms else _SUGGESTED) + 50)
        unlike = OSA.distance(_skeleton(word), _skeleton(other))
        # A letter left out is far commoner than a letter too many, unless it would be an ending.
        is_left_out = LCSseq.similarity(word, other) == len(word) and other not in (f"{word}y", f"{word}s")
        return OSA.distance(word, other) + 0.6 * unlike + 0.2 * rarity - 0.5 * is_left_out

    costs = {
        other: cost(other)
        for other in (*own, *_neighbours(word, slips))
        if other != word and _is_plausible(word, other, terms)
    }
    costs |= {
        f"{first} {second}": 2.8 + 0.1 * math.log(rank(first) * rank(second)) / 2 for first, second in _splits(word)
    }
    least = min(costs.values(), default=0)
    likely = (other for other in sorted(costs, key=costs.__getitem__) if costs[other] < least + 0.5)
    return list(islice((other for other in likely if not find_offensive(other, terms)), 3))


def _is_plausible(word: str, other: str, terms: Container[str]) -> bool:
    """A word that is far from every common one is more likely a term of science, or of the student's own language."""
    if other in terms:
        return True
    slips, unlike = OSA.distance(word, other), OSA.distance(_skeleton(word), _skeleton(other))
    if slips == 1:
        return not is_name(other) or (len(other) > 4 and rank(other) < _EVERYDAY)
    is_close = unlike == 0 or (len(word) > 5 and slips + unlike <= (4 if rank(other) < _EVERYDAY else 3))
    return is_close and rank(other) < (_COMMON if unlike else _SUGGESTED) and not is_name(other)


def _splits(word: str) -> Iterator[tuple[str, str]]:
    for cut in range(1, len(word) - 1):
        rarer, commoner = sorted((rank(word[:cut]), rank(word[cut:])), reverse=True)
        is_pair = word[:cut] in STOP_WORDS or word[cut:] in STOP_WORDS or min(cut, len(word) - cut) > 2
        if is_pair and commoner < 500 and rarer < _EVERYDAY and word[:cut] not in ("i", "re", "de", "co", "non"):
            yield word[:cut], word[cut:]


@lru_cache(maxsize=5_000)
def _neighbours(word: str, slips: int) -> list[str]:
    first_letter = (letter + rest for rest in (word, word[1:]) for letter in ("", *ascii_lowercase))
    others = [other for other in (*first_letter, word[1] + word[0] + word[2:]) if rank(other) < _EVERYDAY]
    return [*_near(word, _suggestible().get(word[0], ()), slips), *others]


def _near(word: str, words: Sequence[str], slips: int) -> list[str]:
    return [found[0] for found in extract(word, words, scorer=OSA.distance, score_cutoff=slips, limit=40)]


@cache
def _suggestible() -> dict[str, list[str]]:
    return by_initial([*islice(ranks(), _SUGGESTED), "cannot"])


@lru_cache(maxsize=16)  # a whole class writes on one lesson
def _by_initial(terms: frozenset[str]) -> dict[str, list[str]]:
    return by_initial(sorted(terms))


def _skeleton(word: str) -> str:
    """Its consonants, roughly as they sound: learners mostly mistake vowels and doubled letters."""
    sounds = word.replace("ph", "f").replace("wh", "w").translate(_SOUNDS)
    return re.sub(r"(.)\1+", r"\1", sounds[0] + re.sub("[aeiou]", "", sounds[1:]))
