"""Sentences that should be two or more."""

from collections.abc import Iterator

from appliance.proofreading import word_classes as words
from appliance.proofreading.lexicon import is_past, is_plain_verb, is_s_verb, lemmas
from appliance.proofreading.note import Note
from appliance.proofreading.tokens import Sentence, form_at
from appliance.text.lemmas import STOP_WORDS

_LONGEST_STRETCH = 45  # words with no mark among them; the authors of Concepts of Biology stay below it
_SHORTEST_CLAUSE = 5
_STARTERS = words.SUBJECTS | {"there", "this"}
_REPORTING = {"say", "think", "believe", "feel", "know", "mean", "seem", "suppose", "hope", "argue", "write", "see"}
_DEPENDENT = words.SUBORDINATORS | {"only", "matter", "whatever", "more", '"', "“", "(", ":", "—"}


def check_run_ons(sentence: Sentence) -> Iterator[Note]:
    stretch = 0
    for position in range(len(sentence) + 1):
        if position < len(sentence) and sentence[position].is_word:
            continue
        if position - stretch > _LONGEST_STRETCH:
            yield from _breaks(sentence, stretch, position)
        stretch = position + 1
    yield from _comma_splice(sentence)


def _breaks(sentence: Sentence, start: int, end: int) -> Iterator[Note]:
    """One note for each stretch's worth of words, on the word likeliest to end a sentence."""
    for first in range(start, end - _LONGEST_STRETCH, _LONGEST_STRETCH):
        places = range(first + 2 * _SHORTEST_CLAUSE, first + _LONGEST_STRETCH - _SHORTEST_CLAUSE)
        place = max(places, key=lambda place: _likelihood_of_start(sentence, place))
        last, following = sentence[place - 1 : place + 1]
        is_clear = _likelihood_of_start(sentence, place) > 1 and following.form not in words.JOINERS
        suggestions = (f"{last.typed}. {following.typed.capitalize()}",) if is_clear else ()
        yield Note(last.start, following.end, "no-stops", suggestions)


def _likelihood_of_start(sentence: Sentence, place: int) -> int:
    word, before = sentence[place], sentence[place - 1].form
    can_end = before not in STOP_WORDS or before in ("it", "them", "us", "me", "too")
    if not can_end or lemmas(before).get("VERB") in _REPORTING:
        return 0
    if word.typed.istitle() and word.form in STOP_WORDS and word.form != "i":
        return 4
    if _starts_clause(sentence, place) or (word.form in ("also", "then") and _starts_clause(sentence, place + 1)):
        return 3
    return 2 if word.form in words.JOINERS and _starts_clause(sentence, place + 1) else int(word.form in words.JOINERS)


def _starts_clause(sentence: Sentence, place: int) -> bool:
    subject, verb = form_at(sentence, place), form_at(sentence, place + 1)
    if verb in words.ADVERBS:
        verb = form_at(sentence, place + 2)
    if subject in ("there", "this"):
        return verb in words.AUXILIARIES
    is_verb = verb in words.AUXILIARIES or is_plain_verb(verb) or is_s_verb(verb) or is_past(verb)
    return subject in ("it's", "i'm", "they're") or (subject in words.SUBJECTS and is_verb)


def _comma_splice(sentence: Sentence) -> Iterator[Note]:
    """The first comma only, between two clauses that can each stand alone, and that no third makes a list of."""
    forms = [token.form for token in sentence]
    if "," not in forms:
        return
    comma = forms.index(",")
    left, right = forms[:comma], forms[comma + 1 :]
    has_subject = forms[0] in _STARTERS or forms[0] in words.DETERMINERS - {"each", "every"} or forms[0] == "people"
    has_verb = _starts_clause(sentence, 0) or not words.AUXILIARIES.isdisjoint(left[1:5])
    has_verb |= is_past(form_at(sentence, 2)) and form_at(sentence, 3) not in words.PREPOSITIONS
    depends = not _DEPENDENT.isdisjoint(left) or not {"time", "day", "moment", "way", "year"}.isdisjoint(left[:4])
    is_aside = any(lemmas(form).get("VERB") in _REPORTING for form in (*right[1:2], *left[-2:]))
    is_list = "," in right[:-1] and not words.JOINERS.isdisjoint(right[right.index(",") :][:2])
    stands_alone = comma >= _SHORTEST_CLAUSE - 1 and has_subject and has_verb and not depends
    if stands_alone and _starts_clause(sentence, comma + 1) and not is_aside and not is_list:
        following = sentence[comma + 1]
        yield Note(sentence[comma].start, following.end, "comma-splice", (f". {following.typed.capitalize()}",))
