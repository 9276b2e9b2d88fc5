"""Nouns whose number does not match the words before them."""

from collections.abc import Iterator

from appliance.proofreading import word_classes as words
from appliance.proofreading.lexicon import inflect, is_past, is_plural, is_singular, lemmas, rank
from appliance.proofreading.note import Note
from appliance.proofreading.tokens import Sentence, form_at
from appliance.text.lemmas import STOP_WORDS

_AFTER_A_NOUN = words.PREPOSITIONS | words.AUXILIARIES | words.RELATIVES | {"", ".", "?", "!", ";", "to"}
_AFTER_A_NOUN |= {"because", "such", "than", "like", "here", "ago", "later"}
_PLURAL_IN_FORM_ONLY = {"people", "means", "series", "species", "crossroads", "headquarters", "works", "savings"}


def check_nouns(sentence: Sentence) -> Iterator[Note]:
    for position, token in enumerate(sentence):
        if token.form.endswith("s") and token.form[:-1] in words.UNCOUNTED:
            yield token.note("uncountable", token.form[:-1])
        is_many = token.form == "there" and form_at(sentence, position + 2) in ("many", "several")
        if is_many and (verb := {"is": "are", "was": "were"}.get(form_at(sentence, position + 1))):
            yield sentence[position + 1].note("agreement", verb)
        yield from _after_of(sentence, position)
        if (place := _noun_after(sentence, position)) is None:
            continue
        noun = sentence[place]
        # "These help" and "this works" are a subject and its verb, except after a preposition.
        is_object = form_at(sentence, position - 1) in {*words.PREPOSITIONS, *words.BE, *words.HAVE, "all", "so", "too"}
        follows_article = token.form in ("a", "an", "every") and place == position + 1
        if "VERB" in lemmas(noun.form) and not follows_article and (not is_object or token.form in ("a", "an")):
            continue
        if token.form in words.MANY and _lacks_plural(sentence, position, place):
            yield noun.note("plural", inflect(noun.form, "NNS"))
        elif is_plural(noun.form) and noun.form not in _PLURAL_IN_FORM_ONLY and not noun.form.endswith("ics"):
            if token.form == "this" and ("VERB" not in lemmas(noun.form) or form_at(sentence, place + 1) != "that"):
                yield token.note("these", "these")
            elif token.form in ("a", "an", "each", "every", "another") and (token.typed.islower() or not position):
                yield noun.note("singular", lemmas(noun.form)["NOUN"])


def _after_of(sentence: Sentence, position: int) -> Iterator[Note]:
    """As in "one of my friend" and "a lot of car"."""
    amount = form_at(sentence, position - 1)
    if sentence[position].form != "of" or amount not in ("one", "many", "lot", "lots", "number"):
        return
    place = position + 1
    if amount in ("one", "many"):
        if form_at(sentence, place) not in words.DETERMINERS:
            return
        place += 1 + (form_at(sentence, place + 1) == "most")
    noun = form_at(sentence, place := _past_adjective(sentence, place))
    plural = inflect(noun, "NNS")
    # "A lot of" also goes with what is not counted, so the noun must be one that mostly is.
    is_counted = is_singular(noun) and (amount == "one" or rank(plural) < 1.2 * rank(noun))
    if is_counted and noun not in words.GROUPS | words.MANY and _ends_phrase(sentence, place):
        yield sentence[place].note("plural", plural)


def _past_adjective(sentence: Sentence, place: int) -> int:
    word = form_at(sentence, place)
    return place + ("ADJ" in lemmas(word) and "NOUN" in lemmas(form_at(sentence, place + 1)) and word not in words.MANY)


def _ends_phrase(sentence: Sentence, place: int) -> bool:
    """Unlike `school` in "many school rules", or in "many school, home and club rules"."""
    noun, after = sentence[place], form_at(sentence, place + 1)
    is_noun = noun.typed.islower() and (noun.form not in STOP_WORDS or noun.form.startswith("thing"))
    ends_clause = after == "," and form_at(sentence, place + 2) in STOP_WORDS
    is_verb = lemmas(after).keys() == {"VERB"} and not after.endswith("ing") and not is_past(after)
    return is_noun and (after in _AFTER_A_NOUN or after in words.SUBJECTS or ends_clause or is_verb)


def _noun_after(sentence: Sentence, position: int) -> int | None:
    if sentence[position].form not in words.MANY and sentence[position].form not in ("another", *words.DETERMINERS):
        return None
    place = _past_adjective(sentence, position + 1)
    is_amount = place > position + 1 and form_at(sentence, position + 1) in words.GROUPS | STOP_WORDS  # a few days
    return (
        place
        if "NOUN" in lemmas(form_at(sentence, place)) and _ends_phrase(sentence, place) and not is_amount
        else None
    )


def _lacks_plural(sentence: Sentence, position: int, place: int) -> bool:
    noun, before = sentence[place].form, form_at(sentence, position - 1)
    is_label = before not in STOP_WORDS and is_singular(before) and "VERB" not in lemmas(before)  # "day two class"
    return (
        is_singular(noun)
        and noun not in words.GROUPS - {"company", "family", "group"}
        and not (is_label or is_past(noun))
    )
