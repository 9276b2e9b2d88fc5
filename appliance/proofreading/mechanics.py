"""Capitals, full stops, and the spaces around marks."""

import re
from collections.abc import Iterator
from itertools import pairwise

from appliance.proofreading import word_classes as words
from appliance.proofreading.lexicon import is_name, rank
from appliance.proofreading.note import Note
from appliance.proofreading.tokens import Paragraph, Sentence, Token, form_at
from appliance.text.lemmas import STOP_WORDS

_KNOWN_NAMES = 9_000  # the rank below which the dictionary's names are surely not also rare words
_SHORTENED = {
    "etc",
    "approx",
    "vs",
    "al",
    "cf",
    "ca",
    "esp",
    "incl",
    "inc",
    "ltd",
    "co",
    "st",
    "jr",
    "ft",
    "lb",
    "oz",
    "sp",
}
_LIST_ITEM = re.compile(r" *([-*•#|]|\d+[.)]|[a-z]\))")
_FEWEST_WORDS, _LONGEST_HEADING = 4, 14


def check_paragraph(text: str, paragraph: Paragraph, *, is_whole_text: bool) -> Iterator[Note]:
    tokens = [token for sentence in paragraph for token in sentence]
    last = tokens[-1]
    is_prose = len(paragraph) > 1 or is_whole_text or len(tokens) > _LONGEST_HEADING
    is_listed = _LIST_ITEM.match(text, max(text.rfind("\n", 0, last.start) + 1, tokens[0].start))
    if is_prose and not is_listed and len(paragraph[-1]) >= _FEWEST_WORDS and last.form.isalpha():
        yield Note(last.start, last.end, "last-stop", (f"{last.typed}.",))
    before: Sentence = ()
    for sentence in paragraph:
        if is_prose or not last.is_word:
            yield from _first_capital(before, sentence)
        yield from _other_capitals(sentence)
        before = sentence
    yield from _spacing(text, tokens)


def _first_capital(before: Sentence, sentence: Sentence) -> Iterator[Note]:
    first = sentence[0]
    # A quotation or an abbreviation can end in a full stop in the middle of a sentence.
    last_word = form_at(before, len(before) - 2)
    is_new = not before or (before[-1].form == "." and len(last_word) > 1 and last_word not in _SHORTENED)
    is_word = first.form.replace("'", "").isalpha() and (len(first.form) > 1 or first.form == "a")
    if is_new and is_word and first.typed.islower() and len(sentence) > 2 and sentence[1].form != ")":
        yield Note(first.start, first.end, "capital-start", (first.typed.capitalize(),))


def _other_capitals(sentence: Sentence) -> Iterator[Note]:
    for position, token in enumerate(sentence):
        before, after = form_at(sentence, position - 1), form_at(sentence, position + 1)
        capital = (token.typed.capitalize(),)
        if token.form in ("i", "i'm", "i've", "i'll", "i'd") and token.typed.islower():
            if after[:1].isalpha() or (before in ("and", "am", "do") and after in ".?!"):
                yield Note(token.start, token.end, "capital-i", capital)
        elif token.typed.islower() and len(token.form) > 3 and rank(token.form) < _KNOWN_NAMES and is_name(token.form):
            yield Note(token.start, token.end, "capital-name", capital)
        elif before == "," and position < 5 and _is_stray_capital(sentence, position):
            yield Note(token.start, token.end, "stray-capital", (token.typed.lower(),))


def _is_stray_capital(sentence: Sentence, position: int) -> bool:
    token, following = sentence[position], sentence[position + 1 : position + 2]
    is_small_word = token.form in {*words.SUBJECTS, *words.SUBORDINATORS, "the", "there", "this"} - {"i"}
    starts_title = not following or (not following[0].typed.islower() and following[0].form != "i")
    is_greeting = sentence[0].form not in STOP_WORDS or sentence[position - 2].form in ("says", "said", "states")
    return is_small_word and token.typed.istitle() and not starts_title and not is_greeting


def _spacing(text: str, tokens: list[Token]) -> Iterator[Note]:
    for position, (word, mark) in enumerate(pairwise(tokens), 2):
        if mark.form not in (",", ".") or not word.form.isalpha() or len(word.form) < 2:
            continue
        after = form_at(tokens, position)
        is_glued = after.isalpha() and tokens[position].start == mark.end and rank(after) < 20_000 and after != "com"
        if is_glued and (mark.form == "," or (len(word.form) > 2 and rank(word.form) < 20_000)):
            following = tokens[position].typed
            mended = f"{word.typed}{mark.form} {following.capitalize() if mark.form == '.' else following}"
            yield Note(word.start, tokens[position].end, "spacing", (mended,))
        elif text[word.end : mark.start] == " " and after != "." and not after.isdigit():
            yield Note(word.start, mark.end, "spacing", (word.typed + mark.form,))
